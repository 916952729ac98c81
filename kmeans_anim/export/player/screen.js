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

function present() {
  const { title, lines, pieces } = steps[frames[drawn].step];
  const [width, height, placed] =
    phone.matches && pieces.length ? stacked(pieces) : [whole.width, whole.height, [[0, 0]]];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d");
  context.clearRect(0, 0, width, height);
  for (const place of placed) context.drawImage(whole, ...place);
  canvas.dataset.frame = drawn;

  const text = lines.join("\n");
  if (caption.textContent === text) return;
  [element("title").textContent, caption.textContent] = [title, text];
  // The picture under a phone's caption should not jump with every change of its length.
  if (frames[drawn].step === 0 || steps[frames[drawn].step - 1].wait) caption.style.minHeight = "";
  else if (phone.matches) caption.style.minHeight = `${caption.offsetHeight}px`;
}

phone.addEventListener("change", () => drawn >= 0 && present());
