// One place on the page where the widget is shown.

class View {
  constructor(model, place) {
    const setup = model.get("_setup");
    this.model = model;
    this.closing = new AbortController();
    const signal = this.closing.signal;
    // Whether Python takes the picture to fill the screen.
    this.fullscreen = false;

    this.canvas = element("canvas");
    this.canvas.tabIndex = 0;
    this.canvas.setAttribute("role", "application");
    this.canvas.style.setProperty("--shape", setup.shape);
    this.problem = element("p", "kmeans-anim-problem");
    this.problem.setAttribute("role", "alert");
    this.printed = element("pre", "kmeans-anim-printed");

    this.connection = new Connection(model, () => (this.problem.textContent = setup.waiting));
    this.screen = new Screen(this.canvas, this.connection);
    const pointer = new Pointer(this.canvas, (event) => this.send(event), signal);
    listenToKeys(this.canvas, (event) => this.send(event), signal);
    const bar = touchBar(
      setup,
      (key) => this.pressButton(key),
      (tool) => {
        pointer.tool = tool;
        this.canvas.focus({ preventScroll: true });
      },
    );

    this.stage = element("div", "kmeans-anim-stage");
    this.stage.append(this.canvas, bar);
    this.root = element("div", "kmeans-anim kmeans-anim-unpainted");
    const hint = element("p", "kmeans-anim-hint", setup.hint);
    this.root.append(this.stage, hint, this.problem, this.printed);
    place.append(this.root);
    // The still picture is for readers who have no Python. It goes once Python has answered.
    this.stillHider = element("style", "", `.${setup.still} {display: none}`);

    this.onReply = this.onReply.bind(this);
    model.on("msg:custom", this.onReply);
    this.watchThePage(signal);
  }

  watchThePage(signal) {
    this.resizes = new ResizeObserver(() => this.screen.fit());
    this.resizes.observe(this.canvas);
    // Frames that nobody can see are not asked for.
    this.sightings = new IntersectionObserver((entries) => {
      this.connection.setVisible(entries.at(-1).isIntersecting);
    });
    this.sightings.observe(this.canvas);
    // Zooming changes the density of pixels, and perhaps not the canvas's size.
    window.addEventListener("resize", () => this.screen.fit(), { signal });
    this.stage.addEventListener("fullscreenchange", () => this.reportFullscreen(), { signal });
  }

  close() {
    this.closing.abort();
    this.resizes.disconnect();
    this.sightings.disconnect();
    this.connection.close();
    this.model.off("msg:custom", this.onReply);
  }

  send(event) {
    if (event.type !== "move") {
      this.problem.textContent = "";
    }
    this.screen.fit();
    this.connection.add(event);
  }

  pressButton(key) {
    this.canvas.focus({ preventScroll: true });
    this.send({ type: "key", key });
  }

  onReply(reply, buffers) {
    if (reply.error || this.connection.stalled) {
      this.problem.textContent = reply.error;
    }
    this.connection.noteReply(reply);
    this.screen.show(reply, buffers ?? []);
    this.canvas.setAttribute("aria-label", reply.description);
    if (reply.printed) {
      this.printed.textContent = reply.printed;
    }
    if (!this.stillHider.parentNode) {
      this.root.append(this.stillHider);
      this.root.classList.remove("kmeans-anim-unpainted");
    }
    if (reply.view === this.connection.name) {
      this.followFullscreen(reply.fullscreen);
      if (reply.quit) {
        this.canvas.blur();
      }
    }
  }

  get fillsScreen() {
    return this.stage.matches(":fullscreen");
  }

  async followFullscreen(wanted) {
    if (wanted === this.fullscreen) {
      return;
    }
    this.fullscreen = wanted;
    try {
      if (wanted) {
        await this.stage.requestFullscreen();
      } else if (this.fillsScreen) {
        await document.exitFullscreen();
      }
    } catch {
      // Not every page that holds a notebook allows it.
      this.reportFullscreen();
    }
  }

  // The browser leaves full screen on Escape, and keeps that key to itself.
  reportFullscreen() {
    if (this.fullscreen && !this.fillsScreen) {
      this.send({ type: "left-fullscreen" });
    }
  }
}

function render({ model, el }) {
  const view = new View(model, el);
  return () => view.close();
}

export default { render };
