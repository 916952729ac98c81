// Sends Python the user's events, and asks it for frames. All times are in milliseconds.
//
// A reply takes a while to come, so several requests are in flight at once: enough to fill the
// delay, and no more, since any others would only queue up in front of the user's next event.

const SHORTEST_FRAME = 25;
const MOST_IN_FLIGHT = 16;
// After this long with no reply, the user is told.
const PATIENCE = 3000;
// How much of each new measurement goes into the running mean of Python's work.
const SMOOTHING = 0.3;

class Connection {
  constructor(model, onStall) {
    this.model = model;
    this.onStall = onStall;
    this.name = Math.random().toString(36).slice(2);
    this.events = [];
    this.requestCount = 0;
    this.inFlight = [];
    this.lastSent = -Infinity;
    // Python's time for a frame, and the time that a message spends on its way there and back.
    this.work = 0;
    this.delay = 0;
    this.ticking = false;
    this.visible = false;
    this.sendTimer = null;
    this.stallTimer = null;
    this.stalled = false;
  }

  add(event) {
    const last = this.events.at(-1);
    const outdatesLast = last?.type === event.type && ["move", "size"].includes(event.type);
    if (outdatesLast) {
      this.events.pop();
    }
    this.events.push(event);
    if (this.stalled && event.type !== "move") {
      // The requests may have been lost, so the user's next try does not wait for them.
      this.inFlight = [];
    }
    this.sendWhenDue();
  }

  setVisible(visible) {
    this.visible = visible;
    this.sendWhenDue();
  }

  noteReply(reply) {
    this.ticking = reply.ticking;
    this.stalled = false;
    if (reply.view === this.name) {
      this.measure(reply);
      this.inFlight = this.inFlight.filter((request) => request.number > reply.number);
    }
    this.watchForStall();
    this.sendWhenDue();
  }

  close() {
    clearTimeout(this.sendTimer);
    clearTimeout(this.stallTimer);
    this.model.send({ view: this.name, number: 0, events: [{ type: "closed" }] });
  }

  measure(reply) {
    const request = this.inFlight.find((each) => each.number === reply.number);
    if (!request) {
      return;
    }
    this.work += SMOOTHING * (reply.work - this.work);
    const delay = performance.now() - request.time - reply.work;
    // A request that followed others may have waited behind them.
    this.delay = request.alone ? delay : Math.min(delay, this.delay);
  }

  sendWhenDue() {
    clearTimeout(this.sendTimer);
    // Waiting to hear that a key has begun a glide would freeze its start for the whole delay.
    const mayMove = this.ticking || this.inFlight.some((request) => request.mayStartMotion);
    const wanted = this.events.length > 0 || (mayMove && this.visible);
    const interval = Math.max(SHORTEST_FRAME, this.work);
    const room = Math.min(Math.ceil(this.delay / interval) + 2, MOST_IN_FLIGHT);
    if (!wanted || this.inFlight.length >= room) {
      return;
    }
    const wait = this.lastSent + interval - performance.now();
    if (wait > 0) {
      this.sendTimer = setTimeout(() => this.send(), wait);
    } else {
      this.send();
    }
  }

  send() {
    const alone = this.inFlight.length === 0;
    const events = this.events;
    this.events = [];
    this.requestCount += 1;
    this.lastSent = performance.now();
    const mayStartMotion = events.some((event) => ["key", "release"].includes(event.type));
    this.inFlight.push({ number: this.requestCount, time: this.lastSent, alone, mayStartMotion });
    if (alone) {
      this.watchForStall();
    }
    this.model.send({ view: this.name, number: this.requestCount, events });
    this.sendWhenDue();
  }

  watchForStall() {
    clearTimeout(this.stallTimer);
    if (this.inFlight.length > 0) {
      this.stallTimer = setTimeout(() => {
        this.stalled = true;
        this.onStall();
      }, PATIENCE);
    }
  }
}
