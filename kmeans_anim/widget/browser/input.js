// Turns the keyboard, the mouse and fingers into events for Python, which gives them meaning.

// The keys that are not characters, as matplotlib names them.
const KEY_NAMES = {
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "up",
  ArrowDown: "down",
  PageUp: "pageup",
  PageDown: "pagedown",
  Home: "home",
  End: "end",
  Backspace: "backspace",
  Enter: "enter",
  Escape: "escape",
  F1: "f1",
  F5: "f5",
};
const LEFT_BUTTON = 0;
const RIGHT_BUTTON = 2;
// A second press this soon and this near is half of a double click.
const DOUBLE_CLICK_MS = 400;
const DOUBLE_CLICK_PIXELS = 4;
// By the time a finger has gone this far, the browser has decided whether it scrolls.
const SWIPE_PIXELS = 30;
// Going sideways it never scrolls, which this much is enough to tell.
const SIDEWAYS_PIXELS = 10;
const PIXELS_PER_NOTCH = 50;

// Null for a key that stays the notebook's, such as Tab, Shift-Enter and Ctrl-S.
function keyName(event) {
  // Windows reports AltGr, with which many layouts type [ and ], as Ctrl and Alt.
  const command = (event.ctrlKey && !event.altKey) || event.metaKey;
  if (command) {
    const letter = event.key.toLowerCase();
    if (letter === "z" && event.shiftKey) {
      return "ctrl+y";
    }
    return ["z", "y"].includes(letter) ? `ctrl+${letter}` : null;
  }
  if (event.key.length === 1) {
    return event.key;
  }
  if (event.altKey || (event.shiftKey && event.key === "Enter")) {
    return null;
  }
  return KEY_NAMES[event.key] ?? null;
}

function listenToKeys(canvas, send, signal) {
  function onKey(event) {
    const key = keyName(event);
    if (key === null || event.composedPath()[0] !== canvas) {
      return;
    }
    event.preventDefault();
    event.stopImmediatePropagation();
    send({ type: "key", key });
  }
  // The window hears a key before the notebook does, where "d d" would delete the cell.
  window.addEventListener("keydown", onKey, { capture: true, signal });
}

function distance(first, second) {
  return Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY);
}

// Whether a touch that has moved is drawing, and not scrolling the page.
function isStroke(start, now) {
  const across = Math.abs(now.clientX - start.clientX);
  const down = Math.abs(now.clientY - start.clientY);
  const goesSideways = across > down && across > SIDEWAYS_PIXELS;
  return goesSideways || distance(start, now) > SWIPE_PIXELS;
}

class Pointer {
  constructor(canvas, send, signal) {
    this.canvas = canvas;
    this.send = send;
    // What a finger does. The touch bar sets it.
    this.tool = "plain";
    // The press that is under way, and the one before it.
    this.pressed = null;
    this.lastPress = null;
    // A touch that may yet turn out to scroll the page.
    this.undecided = null;

    const listen = (name, handler) => {
      canvas.addEventListener(name, handler.bind(this), { signal, passive: false });
    };
    listen("pointerdown", this.onDown);
    listen("pointermove", this.onMove);
    listen("pointerup", this.onUp);
    listen("pointercancel", this.onCancel);
    listen("pointerleave", this.onLeave);
    listen("touchmove", this.onTouchMove);
    listen("wheel", this.onWheel);
    listen("contextmenu", (event) => {
      event.preventDefault();
      event.stopPropagation();
    });
  }

  get hasFocus() {
    return this.canvas.getRootNode().activeElement === this.canvas;
  }

  onDown(event) {
    if (!event.isPrimary || ![LEFT_BUTTON, RIGHT_BUTTON].includes(event.button)) {
      return;
    }
    if (event.pointerType !== "mouse" && !this.hasFocus) {
      this.undecided = event;
    } else {
      this.press(event);
    }
  }

  onMove(event) {
    if (!event.isPrimary) {
      return;
    }
    if (this.undecided && isStroke(this.undecided, event)) {
      this.press(this.undecided);
    }
    if (!this.undecided) {
      this.report("move", event);
    }
  }

  onUp(event) {
    if (!event.isPrimary) {
      return;
    }
    if (this.undecided) {
      this.press(this.undecided);
    }
    if (this.pressed) {
      this.pressed = null;
      this.report("release", event);
    }
  }

  onCancel() {
    this.undecided = null;
    if (this.pressed) {
      this.pressed = null;
      this.send({ type: "cancel" });
    }
  }

  onLeave(event) {
    if (event.pointerType === "mouse" && !this.pressed) {
      // Or the last point's distances would stay on the picture.
      this.send({ type: "move", x: -1, y: -1 });
    }
  }

  // Chromium would take a quick stroke for a fling, and spend the next tap on stopping it.
  onTouchMove(event) {
    if (this.pressed && event.cancelable && event.touches.length === 1) {
      event.preventDefault();
    }
  }

  onWheel(event) {
    if (!this.hasFocus || event.ctrlKey) {
      return;
    }
    event.preventDefault();
    const inPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
    const notches = inPixels ? event.deltaY / PIXELS_PER_NOTCH : event.deltaY;
    this.report("wheel", event, { step: -notches });
  }

  press(event) {
    this.undecided = null;
    this.canvas.focus({ preventScroll: true });
    const tool = event.pointerType === "mouse" ? "plain" : this.tool;
    if (tool === "hover") {
      this.report("move", event);
      return;
    }
    if (event.pointerType === "mouse") {
      // A drag goes on beyond the picture's edge. A finger's does so by itself.
      this.canvas.setPointerCapture(event.pointerId);
    }
    this.report("press", event, {
      // On a Mac, Ctrl makes a right click.
      right: event.button === RIGHT_BUTTON || event.ctrlKey || tool === "right",
      shift: event.shiftKey || tool === "shift",
      double: this.isDouble(event),
    });
    this.pressed = event;
    this.lastPress = event;
  }

  isDouble(event) {
    const last = this.lastPress;
    if (!last || event.timeStamp - last.timeStamp > DOUBLE_CLICK_MS) {
      return false;
    }
    return event.button === last.button && distance(event, last) < DOUBLE_CLICK_PIXELS;
  }

  report(type, event, details = {}) {
    const box = this.canvas.getBoundingClientRect();
    const x = (event.clientX - box.left) / box.width;
    const y = (event.clientY - box.top) / box.height;
    this.send({ type, x, y, finger: event.pointerType === "touch", ...details });
  }
}
