"""The system's Firefox, which Playwright cannot drive, through WebDriver BiDi."""

import itertools
import json
import shutil
import subprocess
import time
from base64 import b64decode
from contextlib import contextmanager, suppress

import pytest

NAMES = ("firefox-esr", "firefox")
PATIENCE = 60
# WebDriver's codes for keys, which can be mixed with text.
ENTER, TAB, ESCAPE = "\ue006", "\ue004", "\ue00c"


class FirefoxError(Exception):
    pass


def until(condition, wanted):
    """The condition's first true value. A page that is still loading may refuse to be asked."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(FirefoxError):
            if value := condition():
                return value
        time.sleep(0.05)
    pytest.fail(f"Waited in vain for {wanted}.")


class Firefox:
    """One tab, worked by real mouse and key events. `faults` holds its pages' uncaught errors."""

    def __init__(self, socket, downloads):
        self._socket, self._ids = socket, itertools.count(1)
        self.downloads, self.faults = downloads, []
        self.send("session.new", capabilities={"alwaysMatch": {"unhandledPromptBehavior": "accept"}})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.context = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        id = next(self._ids)
        self._socket.send(json.dumps({"id": id, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(PATIENCE))).get("id") != id:
            entry = message.get("params", {})
            if entry.get("type") == "javascript" and entry["level"] == "error":
                self.faults.append(entry["text"])
        if message["type"] == "error":
            raise FirefoxError(message["message"])
        return message["result"]

    def goto(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def evaluate(self, expression):
        """The value of a JavaScript expression, as JSON would carry it."""
        script = f"(async () => JSON.stringify((await ({expression})) ?? null))()"
        outcome = self.send(
            "script.evaluate", expression=script, target={"context": self.context}, awaitPromise=True
        )
        if outcome["type"] == "exception":
            raise FirefoxError(outcome["exceptionDetails"]["text"])
        return json.loads(outcome["result"]["value"])

    def wait_for(self, selector, words=""):
        """Scrolls to the first visible match whose text or value holds the words, and gives its middle."""
        script = f"""[...document.querySelectorAll({json.dumps(selector)})]
            .filter((each) => document.readyState === "complete" && each.checkVisibility())
            .filter((each) => `${{each.innerText}} ${{each.value ?? ""}}`.includes({json.dumps(words)}))
            .slice(0, 1)
            .map((each) => (each.scrollIntoView({{block: "center"}}), each.getClientRects()[0]))
            .map(({{x, y, width, height}}) => [x + width / 2, y + height / 2])[0]"""
        return until(lambda: self.evaluate(script), f"{selector} {words}")

    def click(self, selector, words=""):
        self.click_at(*self.wait_for(selector, words))

    def click_at(self, x, y):
        presses = [{"type": type, "button": 0} for type in ("pointerDown", "pointerUp")]
        self._perform("pointer", [{"type": "pointerMove", "x": round(x), "y": round(y)}, *presses])
        # The next click would otherwise count as the second of a double click.
        self.send("input.releaseActions", context=self.context)

    def type(self, keys):
        self._perform("key", [{"type": type, "value": key} for key in keys for type in ("keyDown", "keyUp")])

    def screenshot(self, path):
        path.write_bytes(
            b64decode(self.send("browsingContext.captureScreenshot", context=self.context)["data"])
        )

    def _perform(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self.send("input.performActions", context=self.context, actions=[source])


@contextmanager
def _running(profile, downloads):
    """Gives the address at which a new Firefox takes commands."""
    program = next(filter(None, map(shutil.which, NAMES)), None)
    if program is None:
        pytest.fail("These tests need Firefox on PATH. `make test` installs it.")
    preferences = {
        # Tests use 127.0.0.1, and Firefox would otherwise look up its own services.
        "network.dns.disabled": True,
        "browser.download.folderList": 2,
        "browser.download.dir": str(downloads),
    }
    lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in preferences.items()]
    (profile / "user.js").write_text("\n".join(lines), encoding="utf-8")
    command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            note = profile / "WebDriverBiDiServer.json"
            address = json.loads(until(lambda: note.exists() and note.read_bytes(), "its address"))
            yield f"ws://127.0.0.1:{address['ws_port']}/session"
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    from websockets.sync.client import connect

    profile, downloads = map(tmp_path_factory.mktemp, ("firefox", "downloads"))
    with _running(profile, downloads) as address, connect(address, proxy=None, max_size=None) as socket:
        yield Firefox(socket, downloads)
