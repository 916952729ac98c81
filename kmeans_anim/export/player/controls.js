// The keys, the buttons and the mouse.

// A pointer that travels this many pixels is dragging, not clicking.
const DRAG_PIXELS = 6;
const CONTROLS_SHOWN_MS = 2000;
const player = element("player");
const scrubber = element("scrubber");
const blank = element("blank");

// Actions

function isInThisAct(other) {
  return other.act === steps[step].act;
}

function skipActs(count) {
  const act = steps[step].act + count;
  const target = steps.findIndex((each) => each.act === act);
  if (target !== -1) restAt(target);
  else say(count > 0 ? phrases.noLater : phrases.noEarlier);
}

function goToSlide(number) {
  const target = story.slideSteps[number];
  if (target === undefined) {
    say(`${phrases.noSlide} ${number}`);
  } else {
    say("");
    jumpTo(target);
  }
}

function openContents() {
  const entries = [...document.querySelectorAll("nav button")];
  const current = entries.findLast((entry) => Number(entry.dataset.step) <= step);
  for (const entry of entries) entry.setAttribute("aria-current", entry === current);
  element("contents-dialog").showModal();
  current.focus();
}

function toggleNotes() {
  const isPressed = element("notes").getAttribute("aria-pressed") === "true";
  element("notes").setAttribute("aria-pressed", !isPressed);
  showNotesIfAsked(step);
  element("notes-text").scrollIntoView({ block: "nearest" });
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else if (document.fullscreenEnabled) player.requestFullscreen();
}

// A button does the action that its id names.
const actions = {
  play: playOrPause,
  forward,
  back: () => restAt(previousStop()),
  first: () => restAt(steps.findIndex(isInThisAct)),
  last: () => restAt(steps.findLastIndex(isInThisAct)),
  earlier: () => skipActs(-1),
  later: () => skipActs(1),
  faster: () => changeSpeed(1),
  slower: () => changeSpeed(-1),
  contents: openContents,
  notes: toggleNotes,
  help: () => element("help-dialog").showModal(),
  fullscreen: toggleFullScreen,
  blank: () => (blank.hidden = false),
};

// Keys

// The window's keys. The Cyrillic letters are what a Russian layout sends from the same keys.
const KEYS = {
  play: [" "],
  forward: ["arrowright", "pagedown"],
  back: ["arrowleft", "pageup"],
  first: ["home"],
  last: ["end"],
  earlier: ["[", "х"],
  later: ["]", "ъ"],
  faster: ["+", "="],
  slower: ["-", "_"],
  contents: ["m", "ь"],
  help: ["?", "f1", ","],
  fullscreen: ["f", "f5", "а"],
  blank: ["b", ".", "и", "ю"],
};
let typedDigits = "";

function actionOf(key) {
  return Object.keys(KEYS).find((name) => KEYS[name].includes(key.toLowerCase()));
}

// Many layouts type "[" and "]" with AltGr or Option, and Windows reports AltGr as Ctrl and Alt.
function isBrowserShortcut(event) {
  if (event.metaKey) return true;
  if (event.altKey && "[]".includes(event.key)) return false;
  return event.ctrlKey || event.altKey;
}

function pressesControl(event) {
  return [" ", "Enter"].includes(event.key) && event.target.matches("button, summary");
}

// Someone who has scrolled down to the slides' text wants the keys to scroll it.
function isReadingTranscript() {
  return player.getBoundingClientRect().bottom < innerHeight / 2;
}

// Collects a slide's number, and goes there on Enter. Returns whether it took the key.
function typeSlideNumber(key) {
  // A number lasts only as long as the message that shows it.
  const prompt = () => `${phrases.goTo} ${typedDigits}`;
  if (element("message").textContent !== prompt()) typedDigits = "";

  if (/^\d$/.test(key)) {
    typedDigits += key;
  } else if (!typedDigits || key === "Shift") {
    return false;
  } else if (key === "Backspace") {
    typedDigits = typedDigits.slice(0, -1);
  } else if (key === "Enter") {
    goToSlide(Number(typedDigits));
    return true;
  } else {
    say("");
    return false;
  }
  say(typedDigits ? prompt() : "");
  return true;
}

function onKeyInDialog(event, dialog) {
  const entry = document.activeElement;
  if (actionOf(event.key) === "contents" || actionOf(event.key) === "help") dialog.close();
  else if (["ArrowDown", "PageDown"].includes(event.key)) entry.nextElementSibling?.focus();
  else if (["ArrowUp", "PageUp"].includes(event.key)) entry.previousElementSibling?.focus();
  else return;
  event.preventDefault();
}

// Past either end, a clicker's key belongs to the reveal.js deck around the page.
function leaveForDeck(method) {
  if (!isEmbedded || location.href === "about:srcdoc") return;
  parent.postMessage(JSON.stringify({ method, args: [] }), "*");
  parent.focus();
}

function onActionKey(name, isHeld) {
  if (isHeld) {
    // Only steps repeat while a key is held.
    if (name === "forward" || name === "back") actions[name]();
  } else if (name === "forward" && step === lastStep && !motion) {
    leaveForDeck("next");
  } else if (name === "back" && step === 0 && !motion) {
    leaveForDeck("prev");
  } else {
    actions[name]();
  }
}

addEventListener("keydown", (event) => {
  if (isBrowserShortcut(event)) return;
  hideControls();
  const dialog = document.querySelector("dialog[open]");
  if (dialog) {
    onKeyInDialog(event, dialog);
    return;
  }
  if (!blank.hidden) {
    // As in a slide show, the first key only brings the picture back.
    event.preventDefault();
    if (!event.repeat) blank.hidden = true;
    return;
  }
  const wasTyped = typeSlideNumber(event.key);
  if (wasTyped) {
    event.preventDefault();
    return;
  }
  const name = actionOf(event.key);
  if (!name || pressesControl(event) || isReadingTranscript()) return;
  event.preventDefault();
  onActionKey(name, event.repeat);
});

// Buttons and lists

for (const button of document.querySelectorAll("#controls button")) {
  button.addEventListener("click", (event) => {
    // After a mouse click, Space should play, not press this button again.
    const isByMouse = event.detail > 0;
    if (isByMouse) button.blur();
    actions[button.id]();
  });
}

// A click on an entry of the contents, or on a slide's text, goes there.
addEventListener("click", (event) => {
  const entry = event.target.closest("[data-step]");
  const isSelecting = entry?.matches("div") && !getSelection().isCollapsed;
  if (!entry || isSelecting) return;
  entry.blur();
  element("contents-dialog").close();
  jumpTo(Number(entry.dataset.step));
});

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("click", () => dialog.close());
}
blank.addEventListener("click", () => (blank.hidden = true));

// Holding the scrubber stops the clock, which would otherwise pull it from under the finger.
for (const type of ["pointerdown", "input"]) {
  scrubber.addEventListener(type, () => restAt(Number(scrubber.value)));
}
// With the focus, it would keep the controls over the picture in full screen.
scrubber.addEventListener("click", () => scrubber.blur());

// The mouse on the picture

let press = null;
let controlsTimer = null;

picture.addEventListener("pointerdown", (event) => (press = event));
picture.addEventListener("pointermove", (event) => {
  if (!press || !event.buttons) return;
  const across = Math.abs(event.x - press.x);
  const down = Math.abs(event.y - press.y);
  if (Math.hypot(across, down) <= DRAG_PIXELS) return;
  press = null;
  const isScrolling = event.pointerType === "touch" && down > across;
  if (!isScrolling) say(phrases.isRecording);
});
picture.addEventListener("click", () => {
  if (press) forward();
  press = null;
});

function hideControls() {
  player.classList.remove("pointing");
}

player.addEventListener("pointermove", () => {
  player.classList.add("pointing");
  clearTimeout(controlsTimer);
  controlsTimer = setTimeout(hideControls, CONTROLS_SHOWN_MS);
});

// Opening

document.documentElement.classList.toggle("embedded", isEmbedded);
scrubber.max = lastStep;
element("fullscreen").hidden = !document.fullscreenEnabled;
element("contents").hidden = steps[lastStep].act === 0;
element("notes").hidden = !steps.some((each) => each.notes);

const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)").matches;
const playsByItself = location.hash !== "#paused" && stepOfAddress() === null && !prefersStillness;
restAt(stepInAddress);
if (playsByItself) playFrom(step);

// reveal.js sends these to an iframe as its slide comes and goes.
addEventListener("message", ({ data }) => {
  if (data === "slide:stop") restAt(step);
  if (data === "slide:start" && playsByItself) playFrom(story.opening);
});
