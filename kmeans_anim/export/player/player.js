// Playback: which frame is wanted, as the clock, the keys and the buttons have it.
const SPEEDS = [0.25, 0.5, 1, 1.5, 2, 4, 8];
// A pointer that travels this many pixels is dragging, not clicking.
const DRAG = 6;
const scrubber = element("scrubber");
const playButton = element("play");
const lastFrame = frames.length - 1;
// The frame at which each step is at rest.
const rests = frames.flatMap((frame, index) => (frame.rest ? [index] : []));
const restsWhere = (flag) => rests.filter((_, step) => steps[step][flag]);
const [stops, waits] = [restsWhere("stop"), restsWhere("wait")];
const after = (list, index) => list.find((each) => each > index) ?? lastFrame;

let here = 0;
let speed = 1;
let motion = null; // { until, playing } while the clock moves `here`

function go(index) {
  here = index;
  const { step } = frames[index];
  scrubber.value = step;
  scrubber.setAttribute("aria-valuetext", steps[step].lines[0]);
  show(index);
}

function setMotion(next) {
  motion = next;
  const playing = Boolean(next?.playing);
  playButton.classList.toggle("playing", playing);
  playButton.title = playButton.dataset[playing ? "pause" : "play"];
  playButton.setAttribute("aria-label", playButton.title);
  // Announcing every step at full speed would drown a screen reader.
  caption.setAttribute("aria-live", playing ? "off" : "polite");
}

function move(from, until, playing) {
  const mine = { until, playing };
  let [position, then] = [frames[from].start, performance.now()];
  setMotion(mine);
  go(from);
  const tick = () => {
    if (motion !== mine) return;
    // No time passes behind the blank screen, and little in a hidden tab.
    const now = performance.now();
    if (element("blank").hidden) position += (Math.min(now - then, 250) * fps * speed) / 1000;
    then = now;
    let index = here;
    while (index < until && frames[index + 1].start <= position) index += 1;
    if (index === until) setMotion(null);
    else requestAnimationFrame(tick);
    go(index);
  };
  tick();
}

function rest(index) {
  setMotion(null);
  go(index);
}

// A step's words are true only once its centers have arrived, so its glide always finishes.
const pause = () => move(here, rests[frames[here].step], false);
const playFrom = (index) => move(index, after(waits, index - 1), true);

function changeSpeed(notches) {
  speed = SPEEDS[SPEEDS.indexOf(speed) + notches] ?? speed;
  element("speed").textContent = speed === 1 ? "" : `${speed.toLocaleString(page.lang)}×`;
}

// Past either end, a clicker's key belongs to the reveal.js deck around the page.
function leave(method) {
  if (parent === window || location.href === "about:srcdoc") return;
  parent.postMessage(JSON.stringify({ method, args: [] }), "*");
  parent.focus();
}

const actions = {
  first: () => rest(0),
  last: () => rest(lastFrame),
  back: () => rest(stops.findLast((each) => each < here) ?? 0),
  forward() {
    // A second press does not wait for the first one's glide.
    const goal = motion && !motion.playing ? motion.until : here;
    if (frames[goal].step > frames[here].step || goal === lastFrame) rest(goal);
    else move(goal + 1, after(stops, goal), false);
  },
  play() {
    if (motion?.playing) pause();
    else playFrom(here === lastFrame ? 0 : here + waits.includes(here));
  },
  fullscreen() {
    if (document.fullscreenElement) document.exitFullscreen();
    else if (document.fullscreenEnabled) page.requestFullscreen();
  },
  faster: () => changeSpeed(1),
  slower: () => changeSpeed(-1),
  blank: () => (element("blank").hidden = false),
};
// The window's keys, with what a Russian layout sends from them.
const keys = {
  " ": "play", arrowright: "forward", pagedown: "forward", arrowleft: "back", pageup: "back",
  home: "first", end: "last", f: "fullscreen", а: "fullscreen", f5: "fullscreen",
  "+": "faster", "=": "faster", "-": "slower", _: "slower", b: "blank", и: "blank",
  ".": "blank", ю: "blank",
};

addEventListener("keydown", (event) => {
  const name = keys[event.key.toLowerCase()];
  if (event.ctrlKey || event.altKey || event.metaKey) return;
  const blanked = !element("blank").hidden;
  const pressesButton = name === "play" && event.target instanceof HTMLButtonElement;
  if (!blanked && (!name || pressesButton)) return;
  event.preventDefault();
  // Only steps repeat while a key is held.
  if (event.repeat && name !== "forward" && name !== "back") return;
  const beyond = { forward: here === lastFrame && "next", back: here === 0 && "prev" }[name];
  // As in a slide show, the first key only brings the picture back.
  if (blanked) element("blank").hidden = true;
  else if (beyond && !event.repeat) leave(beyond);
  else actions[name]();
});
element("blank").addEventListener("click", () => (element("blank").hidden = true));

for (const button of document.querySelectorAll("button")) {
  button.addEventListener("click", (event) => {
    actions[button.id]();
    // After a mouse click, Space should play, not press this button again.
    if (event.detail) button.blur();
  });
}
element("fullscreen").hidden = !document.fullscreenEnabled;

let pressed = null;
canvas.addEventListener("pointerdown", (event) => (pressed = event));
canvas.addEventListener("pointermove", ({ x, y }) => {
  if (pressed && Math.hypot(x - pressed.x, y - pressed.y) > DRAG) pressed = null;
});
canvas.addEventListener("click", () => pressed && actions.forward());

scrubber.max = rests.length - 1;
// Holding it stops the clock, which would otherwise pull it from under the finger.
for (const type of ["pointerdown", "input"]) {
  scrubber.addEventListener(type, () => rest(rests[scrubber.value]));
}

const autoplays =
  location.hash !== "#paused" && !matchMedia("(prefers-reduced-motion: reduce)").matches;
// reveal.js sends these to an iframe as its slide comes and goes.
addEventListener("message", ({ data }) => {
  if (data === "slide:stop") rest(rests[frames[here].step]);
  if (data === "slide:start" && autoplays) playFrom(0);
});
if (autoplays) playFrom(0);
else rest(0);
