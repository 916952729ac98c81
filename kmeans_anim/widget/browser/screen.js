// The canvas: it tells Python its size, and lays each reply's pictures over what it has.

// Python paints no more pixels than a 4K screen has.
const MOST_PIXELS = 3840 * 2160;
const DROPPED = "1,1";

class Screen {
  constructor(canvas, connection) {
    this.canvas = canvas;
    this.connection = connection;
    this.serial = null;
    // The size that was last asked for, and the one that Python last painted.
    this.asked = "";
    this.painted = "";
    this.drawing = Promise.resolve();
  }

  // In the screen's own pixels, so that the picture is sharp on a dense one.
  get size() {
    const box = this.canvas.getBoundingClientRect();
    const density = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (box.width * box.height)));
    const width = Math.round(box.width * density);
    const height = Math.round(box.height * density);
    return { width, height, density };
  }

  // Python answers a size with the whole picture.
  askForPicture() {
    const size = this.size;
    if (size.width > 0 && size.height > 0) {
      this.asked = `${size.width},${size.height}`;
      this.connection.add({ type: "size", ...size });
    }
  }

  fit() {
    const { width, height } = this.size;
    if (this.asked !== `${width},${height}`) {
      this.askForPicture();
    }
  }

  show(reply, buffers) {
    const missedOne = this.serial !== null && reply.serial !== this.serial + 1;
    this.serial = reply.serial;
    const painted = String(reply.size);
    if (painted !== this.painted && reply.view !== this.connection.name) {
      // Another view has set the size. This one takes it back when it is next used.
      this.asked = painted;
    }
    this.painted = painted;
    // A reply holds only changes, and Python drops its pixels when any view is closed.
    if (missedOne || painted === DROPPED) {
      this.askForPicture();
    }

    // Pictures are decoded side by side, and drawn in the order in which they came.
    const decoding = Promise.all(buffers.map((png) => createImageBitmap(new Blob([png]))));
    this.drawing = this.drawing
      .then(() => decoding)
      .then((pictures) => this.draw(reply, pictures))
      .catch(console.error);
  }

  draw(reply, pictures) {
    const [width, height] = reply.size;
    if (this.canvas.width !== width || this.canvas.height !== height) {
      this.canvas.width = width;
      this.canvas.height = height;
    }
    const context = this.canvas.getContext("2d");
    for (const [index, picture] of pictures.entries()) {
      context.drawImage(picture, ...reply.corners[index]);
      picture.close();
    }
  }
}
