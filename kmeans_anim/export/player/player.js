"use strict";
(() => {
  const element = (id) => document.getElementById(id);
  const { fps, steps } = JSON.parse(element("story").textContent);
  const frames = JSON.parse(element("frames").textContent);
  const canvas = element("picture");
  const context = canvas.getContext("2d");
  const scrubber = element("scrubber");
  const playButton = element("play");
  const lastFrame = frames.length - 1;
  // The frame at which each step is at rest.
  const rests = frames.flatMap((frame, index) => (frame.rest ? [index] : []));

  let wanted = 0; // the frame that should be on the canvas
  let drawn = -1; // the frame that is
  let drawing = false;
  let motion = null; // { until, playing } while the clock moves `wanted`

  async function decoded(frame) {
    const image = new Image();
    await new Promise((resolve) => {
      image.onload = image.onerror = resolve;
      image.src = `data:image/png;base64,${frame.png}`;
    });
    return image;
  }

  // Frames are patches over the one before, so catch up from the canvas or from a key frame.
  async function draw() {
    if (drawing) return;
    drawing = true;
    while (drawn !== wanted) {
      const target = wanted;
      let from = target;
      while (!frames[from].key && from !== drawn + 1) from -= 1;
      const patches = frames.slice(from, target + 1).filter((frame) => frame.png);
      const images = await Promise.all(patches.map(decoded));
      patches.forEach((patch, index) => context.drawImage(images[index], patch.x, patch.y));
      drawn = target;
      canvas.dataset.frame = drawn;
    }
    drawing = false;
  }

  function show(index) {
    wanted = index;
    const { step } = frames[index];
    const caption = steps[step].join(". ");
    if (element("caption").textContent !== caption) element("caption").textContent = caption;
    scrubber.value = step;
    scrubber.setAttribute("aria-valuetext", steps[step][0]);
    draw();
  }

  function setMotion(next) {
    motion = next;
    const playing = Boolean(next?.playing);
    playButton.classList.toggle("playing", playing);
    playButton.title = playButton.dataset[playing ? "pause" : "play"];
    playButton.setAttribute("aria-label", playButton.title);
    // Announcing every step at full speed would drown a screen reader.
    element("caption").setAttribute("aria-live", playing ? "off" : "polite");
  }

  function move(from, until, playing) {
    const mine = { until, playing };
    const began = performance.now();
    setMotion(mine);
    show(from);
    const tick = () => {
      if (motion !== mine) return;
      const now = frames[from].start + ((performance.now() - began) * fps) / 1000;
      let index = wanted;
      while (index < until && frames[index + 1].start <= now) index += 1;
      if (index === until) setMotion(null);
      else requestAnimationFrame(tick);
      show(index);
    };
    tick();
  }

  function seek(step) {
    setMotion(null);
    show(rests[Math.min(Math.max(step, 0), rests.length - 1)]);
  }

  const actions = {
    first: () => seek(0),
    last: () => seek(rests.length - 1),
    back: () => seek(frames[wanted].step - 1),
    forward() {
      // A second press does not wait for the first one's glide.
      const here = motion && !motion.playing ? motion.until : wanted;
      const from = Math.min(here + 1, lastFrame);
      move(from, rests[frames[from].step], false);
    },
    play() {
      if (motion?.playing) setMotion(null);
      else move(wanted === lastFrame ? 0 : wanted, lastFrame, true);
    },
  };
  const keys = {
    " ": "play", ArrowRight: "forward", PageDown: "forward", ArrowLeft: "back", PageUp: "back",
    Home: "first", End: "last",
  };

  for (const [name, action] of Object.entries(actions)) {
    element(name).addEventListener("click", (event) => {
      action();
      // After a mouse click, Space should play, not press this button again.
      if (event.detail) element(name).blur();
    });
  }
  canvas.addEventListener("click", actions.forward);
  scrubber.max = rests.length - 1;
  scrubber.addEventListener("input", () => seek(Number(scrubber.value)));
  addEventListener("keydown", (event) => {
    const pressesButton = event.key === " " && event.target instanceof HTMLButtonElement;
    if (!keys[event.key] || pressesButton || event.ctrlKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    actions[keys[event.key]]();
  });
  // reveal.js sends these to an iframe as its slide comes and goes.
  addEventListener("message", (event) => {
    if (event.data === "slide:stop") setMotion(null);
    if (event.data === "slide:start" && autoplays) move(0, lastFrame, true);
  });

  const autoplays =
    location.hash !== "#paused" && !matchMedia("(prefers-reduced-motion: reduce)").matches;
  if (autoplays) move(0, lastFrame, true);
  else seek(0);
})();
