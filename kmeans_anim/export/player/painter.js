// The painter: carries out a recorded layer's commands on a canvas. recorder.py writes them.

// Every recorded entry, by its number.
const library = [];
// As in recorder.py.
const OUTLINE_GRID = 1000;
const outlines = new Map();
const images = new Map();

function* pairs(numbers) {
  for (let index = 0; index < numbers.length; index += 2) {
    yield [numbers[index], numbers[index + 1]];
  }
}

function outlineAt(number) {
  if (!outlines.has(number)) {
    const { contours, places } = library[number];
    const outline = new Path2D();
    [...pairs(places)].forEach(([x, y], index) => {
      outline.addPath(new Path2D(library[contours[index]]), { e: x, f: y });
    });
    outlines.set(number, outline);
  }
  return outlines.get(number);
}

function loadImage(number) {
  return new Promise((resolve) => {
    const image = new Image();
    image.onload = resolve;
    image.onerror = resolve;
    image.src = library[number];
    images.set(number, image);
  });
}

// Loads the images that these layers need, and lets all others go.
async function loadImagesOf(layers) {
  const commands = layers.flatMap((layer) => library[layer]);
  const needed = commands.filter(([kind]) => kind === "image").map(([, , number]) => number);
  for (const number of images.keys()) {
    if (!needed.includes(number)) images.delete(number);
  }
  await Promise.all(needed.filter((number) => !images.has(number)).map(loadImage));
}

function paintPath(context, style, path) {
  if (style.fill) context.fill(path);
  if (style.stroke) context.stroke(path);
}

const painters = {
  lines(context, style, lines) {
    // One by one: a browser is slow to stroke a single path of many lines that cross.
    for (const line of lines) {
      const path = new Path2D();
      for (const [x, y] of pairs(line)) path.lineTo(x, y);
      paintPath(context, style, path);
    }
  },

  stamps(context, style, outline, matrix, places) {
    const sized = new Path2D();
    sized.addPath(outlineAt(outline), new DOMMatrix([...matrix, 0, 0]).scale(1 / OUTLINE_GRID));
    const unmoved = context.getTransform();
    for (const [x, y] of pairs(places)) {
      context.translate(x, y);
      paintPath(context, style, sized);
      context.setTransform(unmoved);
    }
  },

  image(context, style, number, box) {
    context.imageSmoothingQuality = "high";
    context.drawImage(images.get(number), ...box);
  },
};

function applyStyle(context, style) {
  if (style.clip) {
    context.beginPath();
    context.rect(...style.clip);
    context.clip();
  }
  if (style.fill) context.fillStyle = style.fill;
  if (style.stroke) {
    context.strokeStyle = style.stroke;
    context.lineWidth = style.width;
    context.lineCap = "round";
    context.lineJoin = "round";
    context.setLineDash(style.dashes);
  }
}

// `box` is the part of the picture that the canvas shows.
function paintLayer(canvas, layer, [left, top, width, height]) {
  const context = canvas.getContext("2d");
  context.resetTransform();
  context.clearRect(0, 0, canvas.width, canvas.height);
  context.scale(canvas.width / width, canvas.height / height);
  context.translate(-left, -top);
  for (const [kind, styleNumber, ...details] of library[layer]) {
    const style = library[styleNumber];
    context.save();
    applyStyle(context, style);
    painters[kind](context, style, ...details);
    context.restore();
  }
}
