"""Chromium and Firefox behind one small interface, on local files only."""

import base64
import json
import shutil
import socket
import subprocess
from contextlib import contextmanager

from playwright.sync_api import sync_playwright
from support import wait_for

# WebDriver's codes for the keys that are not characters.
KEYS = {"PageUp": "\ue00e", "PageDown": "\ue00f", "End": "\ue010", "Home": "\ue011"}
KEYS |= {"ArrowLeft": "\ue012", "ArrowRight": "\ue014", "F5": "\ue035"}
KEYS |= {"Enter": "\ue006", "Escape": "\ue00c", "ArrowDown": "\ue015", "Backspace": "\ue003"}
OFFLINE = {
    "marionette.port": 0,
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "ui.prefersReducedMotion": 0,
}


class Chromium:
    def __init__(self, tab):
        self.tab = tab
        self.open = tab.goto
        self.reload = tab.reload
        self.value = tab.evaluate
        self.screenshot = tab.screenshot

    def key(self, name, moves=("down", "up")):
        for move in moves:
            getattr(self.tab.keyboard, move)(name)

    def mouse(self, *moves):
        """Each move is "down", "up" or a place."""
        for move in moves:
            getattr(self.tab.mouse, move)() if isinstance(move, str) else self.tab.mouse.move(*move)

    def resize(self, width, height):
        self.tab.set_viewport_size({"width": width, "height": height})


class Firefox:
    """Playwright cannot drive a stock Firefox, but its own protocol, Marionette, is plain JSON."""

    def __init__(self, stream):
        self.stream = stream
        self._read()
        self._send("NewSession")

    def _read(self):
        length = b"".join(iter(lambda: self.stream.read(1) or b":", b":"))
        return json.loads(self.stream.read(int(length)))

    def _send(self, command, **arguments):
        message = json.dumps([0, 0, f"WebDriver:{command}", arguments]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self._read()
        assert not error, error
        return result

    def open(self, url):
        self._send("Navigate", url=url)

    def reload(self):
        self._send("Refresh")

    def screenshot(self):
        return base64.b64decode(self._send("TakeScreenshot", full=False)["value"])

    def value(self, script):
        return self._send("ExecuteScript", script=f"return {script}", args=[])["value"]

    def key(self, name, moves=("down", "up")):
        actions = [{"type": f"key{move.title()}", "value": KEYS.get(name, name)} for move in moves]
        self._send("PerformActions", actions=[{"type": "key", "id": "keys", "actions": actions}])

    def mouse(self, *moves):
        actions = [
            {"type": f"pointer{move.title()}", "button": 0}
            if isinstance(move, str)
            else {"type": "pointerMove", "x": round(move[0]), "y": round(move[1])}
            for move in moves
        ]
        self._send("PerformActions", actions=[{"type": "pointer", "id": "m", "actions": actions}])

    def resize(self, width, height):
        """Its window is never narrower than about 500 pixels."""
        self._send("SetWindowRect", width=width, height=height + 85)


@contextmanager
def chromium(profile):
    """A script error or a request to the network is a failure."""
    faults = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tab = browser.new_page()
        tab.on("pageerror", lambda error: faults.append(error))
        tab.on("request", lambda r: r.url.startswith(("file:", "data:")) or faults.append(r.url))
        yield Chromium(tab)
        browser.close()
    assert not faults


@contextmanager
def firefox(profile):
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(to)});" for name, to in OFFLINE.items())
    (profile / "user.js").write_text("\n".join(lines))
    command = ["firefox-esr", "--headless", "--offline", "--marionette", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            announced = profile / "MarionetteActivePort"
            port = int(wait_for(lambda: announced.exists() and announced.read_text(), 60))
            with socket.create_connection(("127.0.0.1", port), 60) as link:
                yield Firefox(link.makefile("rwb"))
        finally:
            process.terminate()
