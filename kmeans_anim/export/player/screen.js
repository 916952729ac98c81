// The screen: shows one frame of one step, with that step's words.

const MESSAGE_MS = 3000;
const element = (id) => document.getElementById(id);
const story = JSON.parse(element("story").textContent);
const steps = story.steps;
const picture = element("picture");
const phrases = element("message").dataset;
// Each step's frames, once they have come.
const recordings = [];

let wanted = null;
let isDrawing = false;
let messageTimer = null;

// The rest of the file calls this, once for each step.
window.receive = (step, recording, entries) => {
  for (const entry of entries) library.push(entry);
  recordings[step] = recording;
  if (step === wanted.step) draw();
};

function say(message) {
  element("message").textContent = message;
  clearTimeout(messageTimer);
  messageTimer = setTimeout(() => (element("message").textContent = ""), MESSAGE_MS);
}

// A `frame` past the step's last means the step at rest.
function show(step, frame) {
  if (step !== wanted?.step) showWords(step);
  // On a phone, the last act may have been far taller than this one.
  if (wanted && steps[step].act !== steps[wanted.step].act) scrollTo(0, 0);
  wanted = { step, frame };
  draw();
}

function showWords(step) {
  const { title, lines, extracted, formulas, notes, slide } = steps[step];
  element("words").classList.toggle("extracted", extracted);
  element("title").textContent = title;
  element("caption").textContent = lines.join("\n");
  picture.setAttribute("aria-label", [title || document.title, ...formulas].join("\n"));
  element("notes-text").textContent = notes;
  element("slide-number").textContent = `${slide} / ${steps.at(-1).slide}`;
  element("corner-number").textContent = slide;
  element("scrubber").value = step;
  element("scrubber").setAttribute("aria-valuetext", `${slide} ${lines[0] ?? ""}`);
  showNotesIfAsked(step);
}

function showNotesIfAsked(step) {
  const isAsked = element("notes").getAttribute("aria-pressed") === "true";
  element("notes").disabled = !steps[step].notes;
  element("notes-text").hidden = !(isAsked && steps[step].notes);
}

// Images take a moment to load. If another frame is wanted by then, that one is drawn next.
async function draw() {
  if (isDrawing) return;
  isDrawing = true;
  let drawn = null;
  while (drawn !== wanted && recordings[wanted.step]) {
    drawn = wanted;
    await drawFrame(drawn.step, drawn.frame);
  }
  isDrawing = false;
  element("loading").hidden = Boolean(recordings[wanted.step]);
}

async function drawFrame(step, frame) {
  const { frames, paper } = recordings[step];
  const index = Math.min(frame, frames.length - 1);
  const parts = frames[index].map((number) => library[number]);
  await loadImagesOf(parts.flatMap((part) => part.layers));
  picture.style.background = paper;
  const holders = childrenOf(picture, "div", parts.length);
  // A phone's parts push each other down, so all are placed before any is measured.
  parts.forEach((part, place) => placePart(holders[place], part));
  parts.forEach((part, place) => paintPart(holders[place], part));
  picture.dataset.shown = `${step} ${index}`;
}

// Adds or removes children until there are `count` of them.
function childrenOf(parent, tag, count) {
  while (parent.children.length > count) parent.lastChild.remove();
  while (parent.children.length < count) parent.append(document.createElement(tag));
  return parent.children;
}

function placePart(holder, part) {
  const [left, top, width, height] = part.box;
  const [fullWidth, fullHeight] = story.size;
  holder.className = part.isWords ? "part words" : "part";
  holder.style.cssText = `
    --left: ${(100 * left) / fullWidth}%;
    --top: ${(100 * top) / fullHeight}%;
    --width: ${(100 * width) / fullWidth}%;
    --height: ${(100 * height) / fullHeight}%;
    --shape: ${width} / ${height}`;
}

// How many of the screen's own pixels lie between two edges.
function devicePixels(start, end) {
  return Math.round(end * devicePixelRatio) - Math.round(start * devicePixelRatio);
}

// Each layer has a canvas of its own, so a moving center repaints nothing under it.
function paintPart(holder, part) {
  const { left, right, top, bottom } = holder.getBoundingClientRect();
  const width = devicePixels(left, right);
  const height = devicePixels(top, bottom);
  const canvases = childrenOf(holder, "canvas", part.layers.length);
  part.layers.forEach((layer, depth) => {
    const canvas = canvases[depth];
    const content = `${layer} ${part.box} ${width} ${height}`;
    if (canvas.dataset.content === content) return;
    canvas.dataset.content = content;
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
    paintLayer(canvas, layer, part.box);
  });
}

// Zooming the browser may leave the picture's size as it was, but not its pixels.
new ResizeObserver(() => requestAnimationFrame(draw)).observe(picture);
addEventListener("resize", draw);
