// The screen: puts a frame on the canvas, and its words in the caption.
const element = (id) => document.getElementById(id);
const { fps, steps } = JSON.parse(element("story").textContent);
const frames = JSON.parse(element("frames").textContent);
const page = document.documentElement;
const [canvas, caption] = [element("picture"), element("caption")];
const phone = matchMedia("(max-width: 600px) and (orientation: portrait)");
// The whole frame, of which a phone shows pieces.
const whole = canvas.cloneNode();

let wanted = 0;
let drawn = -1;
let drawing = false;

function show(index) {
  wanted = index;
  draw();
}

function decoded(frame) {
  return new Promise((resolve) => {
    const image = new Image();
    image.onload = image.onerror = () => resolve(image);
    image.src = `data:image/png;base64,${frame.png}`;
  });
}

// Frames are patches over the one before, so catch up from the last drawn or from a key frame.
async function draw() {
  if (drawing) return;
  drawing = true;
  while (drawn !== wanted) {
    const target = wanted;
    let from = target;
    while (!frames[from].key && from !== drawn + 1) from -= 1;
    const patches = frames.slice(from, target + 1).filter((frame) => frame.png);
    const images = await Promise.all(patches.map(decoded));
    patches.forEach(({ x, y }, index) => whole.getContext("2d").drawImage(images[index], x, y));
    drawn = target;
    present();
  }
  drawing = false;
}

// Each piece as wide as the phone, one under another; many plots go two to a row.
function stacked(pieces) {
  const width = Math.max(...pieces.map(([, , width]) => width), whole.width / 2);
  let [x, y, bottom] = [0, 0, 0];
  const placed = pieces.map(([left, top, ownWidth, ownHeight, share]) => {
    if (x + width * share > width) [x, y] = [0, bottom];
    const height = (ownHeight * width * share) / ownWidth;
    const place = [left, top, ownWidth, ownHeight, x, y, width * share, height];
    [x, bottom] = [x + width * share, y + height];
    return place;
  });
  return [width, Math.ceil(bottom), placed];
}

// The last pieces are left out where they would make the rest much narrower than the phone.
function fitted(pieces, needed) {
  const room = innerHeight - caption.parentNode.offsetHeight - element("controls").offsetHeight;
  const [width, height, placed] = stacked(pieces);
  const cramped = (room * width) / (innerWidth * height) < 0.8 && pieces.length > needed;
  return cramped ? fitted(pieces.slice(0, -1), needed) : [width, height, placed];
}

function present() {
  const { step } = frames[drawn];
  const { title, lines, pieces, needed } = steps[step];
  if (caption.textContent !== lines.join("\n")) {
    [element("title").textContent, caption.textContent] = [title, lines.join("\n")];
    // The picture under a phone's caption should not jump with every change of its length.
    const fresh = !phone.matches || step === 0 || steps[step - 1].wait;
    caption.style.minHeight = fresh ? "" : `${caption.offsetHeight}px`;
  }
  const [width, height, placed] =
    phone.matches && pieces ? fitted(pieces, needed) : [whole.width, whole.height, [[0, 0]]];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d");
  context.clearRect(0, 0, width, height);
  for (const place of placed) context.drawImage(whole, ...place);
  canvas.dataset.frame = drawn;
}

addEventListener("resize", () => drawn >= 0 && present());
