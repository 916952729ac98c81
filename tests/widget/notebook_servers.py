"""Real JupyterLab and marimo servers on loopback, and a Chromium that may reach nothing else."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import sync_playwright

HOST = "127.0.0.1"
CANVAS = ".kmeans-anim canvas"
PATIENCE_SECONDS = 120
# Counts each canvas's drawings, and notes when each came.
COUNT_FRAMES = """
const drawImage = CanvasRenderingContext2D.prototype.drawImage;
CanvasRenderingContext2D.prototype.drawImage = function (...parts) {
  (this.canvas.drawnAt ??= []).push(performance.now());
  drawImage.apply(this, parts);
};
"""


def _free_port():
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        return probe.getsockname()[1]


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


@contextmanager
def _server(folder, port, *arguments):
    """It keeps its settings and secrets in `folder`, and reads none of the user's."""
    home = folder / "home"
    home.mkdir(exist_ok=True)
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "MPLBACKEND")
    env = {name: value for name, value in os.environ.items() if name not in hidden}
    own = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR", "XDG_STATE_HOME")
    env |= dict.fromkeys(own, str(home))
    env |= {"MARIMO_SKIP_UPDATE_CHECK": "1", "PYTHONPATH": str(Path(__file__).parents[2])}
    log = folder / "server.log"
    command = [sys.executable, "-m", *arguments]
    with log.open("w") as file:
        process = subprocess.Popen(
            command, cwd=folder, env=env, stdin=subprocess.DEVNULL, stdout=file, stderr=file
        )
    try:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not _is_listening(port):
            assert process.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        yield
    finally:
        process.terminate()
        process.wait(PATIENCE_SECONDS)


class JupyterLab:
    def __init__(self, folder, port, token):
        self.folder = folder
        self.address = f"http://{HOST}:{port}"
        self.token = token

    def write(self, name, *sources):
        cells = [nbformat.v4.new_code_cell(source) for source in sources]
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
        nbformat.write(notebook, self.folder / name)

    def open(self, page, name):
        page.goto(f"{self.address}/doc/tree/{name}?reset&token={self.token}")
        page.locator(".jp-Notebook .jp-Cell").first.wait_for()
        page.evaluate("jupyterapp.restored.then(() => jupyterapp.shell.collapseLeft())")
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.ready")

    def run(self, page, index):
        """Run one cell, and return its outputs."""
        page.evaluate(f"jupyterapp.shell.currentWidget.content.activeCellIndex = {index}")
        self.command(page, "notebook:run-cell")
        return page.locator(".jp-Cell").nth(index).locator(".jp-OutputArea")

    def command(self, page, name):
        page.evaluate("name => jupyterapp.commands.execute(name).then(() => null)", name)


@contextmanager
def jupyterlab(folder):
    port = _free_port()
    token = secrets.token_hex()
    options = [
        f"--ip={HOST}",
        f"--port={port}",
        f"--IdentityProvider.token={token}",
        "--ServerApp.port_retries=0",
        "--no-browser",
        "--allow-root",
        "--expose-app-in-browser",
        # These would otherwise ask the internet for news, updates and extensions.
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    settings = folder / "home/lab/user-settings/@jupyterlab/apputils-extension"
    settings.mkdir(parents=True)
    (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
    with _server(folder, port, "jupyterlab", *options):
        yield JupyterLab(folder, port, token)


@contextmanager
def marimo(folder, *sources):
    """Serves these cells, each of which has `ka`, in marimo's editor, and gives the address."""
    lines = ["import marimo", "app = marimo.App(width='full')"]
    for source in ("import kmeans_anim as ka", *sources):
        lines += ["@app.cell", "def _():", *(f"    {line}" for line in source.splitlines())]
    (folder / "notebook.py").write_text("\n".join(lines) + "\n")
    (folder / ".marimo.toml").write_text("[runtime]\nauto_instantiate = true\n")
    port = _free_port()
    token = secrets.token_hex()
    options = ["--headless", "--host", HOST, "--port", str(port), "--token-password", token]
    with _server(folder, port, "marimo", "edit", "notebook.py", *options):
        yield f"http://{HOST}:{port}/?access_token={token}"


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            args=[f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {HOST}"],
        )
        yield browser
        browser.close()


def new_page(browser, width=1200, height=900, **options):
    page = browser.new_page(viewport={"width": width, "height": height}, **options)
    page.set_default_timeout(1000 * PATIENCE_SECONDS)
    page.add_init_script(COUNT_FRAMES)
    return page


def painted_canvas(place):
    """The widget's canvas, once Python has painted it."""
    canvas = place.locator(f"{CANVAS}[aria-label]")
    canvas.scroll_into_view_if_needed()
    canvas.page.wait_for_function("canvas => canvas.drawnAt", arg=canvas.element_handle())
    return canvas


def spot(canvas, x, y):
    """Where on the page these shares of the canvas's width and height are."""
    box = canvas.bounding_box()
    return box["x"] + x * box["width"], box["y"] + y * box["height"]
