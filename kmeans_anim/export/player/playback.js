// Playback: which step and frame are wanted, as the clock has it.

const SPEEDS = [0.25, 0.5, 1, 1.5, 2, 4, 8];
// A hidden tab gets no frames, and should not leap ahead when it is seen again.
const LONGEST_FRAME_MS = 250;
const AT_REST = Infinity;
const lastStep = steps.length - 1;

let step = story.opening;
// Ticks of the frame rate since this step began. Each frame of its glide takes one.
let ticks = AT_REST;
let speed = 1;
// While the clock runs: the step that it runs `until`, and its `cause`: "play", "forward" or "pause".
let motion = null;

// The first step after `from` that has this flag: "stop" or "wait".
function nextStep(flag, from) {
  const found = steps.findIndex((each, index) => index > from && each[flag]);
  return found === -1 ? lastStep : found;
}

function previousStop() {
  const found = steps.findLastIndex((each, index) => index < step && each.stop);
  return found === -1 ? 0 : found;
}

function isPlaying() {
  return motion !== null && motion.cause !== "pause";
}

function glideTicks() {
  return recordings[step].frames.length - 1;
}

function setMotion(next) {
  motion = next;
  const button = element("play");
  button.classList.toggle("playing", isPlaying());
  button.title = isPlaying() ? button.dataset.pause : button.dataset.play;
  // Announcing every step at full speed would drown a screen reader.
  element("caption").setAttribute("aria-live", motion?.cause === "play" ? "off" : "polite");
}

function showStep() {
  show(step, Math.floor(ticks));
  keepInAddress(step);
}

function restAt(target) {
  setMotion(null);
  step = target;
  ticks = AT_REST;
  showStep();
}

// Runs the clock from the start of step `from`, or from where we are if that is this step.
function move(from, until, cause) {
  if (from !== step) {
    step = from;
    ticks = 0;
  }
  const thisMotion = { until, cause };
  let then = performance.now();

  function onFrame() {
    if (motion !== thisMotion) return;
    const now = performance.now();
    // No time passes behind the blank screen.
    if (element("blank").hidden) advance(Math.min(now - then, LONGEST_FRAME_MS));
    then = now;
    showStep();
    requestAnimationFrame(onFrame);
  }

  setMotion(thisMotion);
  onFrame();
}

// The clock waits for a step that has not come yet.
function advance(milliseconds) {
  if (!recordings[step]) return;
  if (ticks === AT_REST) ticks = glideTicks();
  ticks += (milliseconds / 1000) * story.fps * speed;
  while (step < motion.until && ticks >= recordings[step].ticks) {
    ticks -= recordings[step].ticks;
    step += 1;
    if (!recordings[step]) return;
  }
  if (step === motion.until && ticks >= glideTicks()) restAt(step);
}

function playFrom(from) {
  move(from, nextStep("wait", from - 1), "play");
}

function playOrPause() {
  // A step's words are true only once its centers have arrived, so its glide always finishes.
  if (isPlaying()) move(step, step, "pause");
  else if (step === lastStep) playFrom(0);
  else if (steps[step].wait) playFrom(step + 1);
  else playFrom(step);
}

// A second press does not wait for the first one's glide.
function forward() {
  const goal = motion?.cause === "forward" ? motion.until : step;
  if (goal > step || goal === lastStep) restAt(goal);
  else move(step + 1, nextStep("stop", step), "forward");
}

function changeSpeed(notches) {
  speed = SPEEDS[SPEEDS.indexOf(speed) + notches] ?? speed;
  const written = speed.toLocaleString(document.documentElement.lang);
  element("speed").textContent = speed === 1 ? "" : `${written}×`;
}
