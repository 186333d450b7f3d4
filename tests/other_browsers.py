"""Firefox and WebKit as Debian ships them, which Playwright cannot drive. Both take WebDriver's commands."""

import json
import os
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import httpx

PATIENCE = 90
ENTER, CONTROL = "\ue007", "\ue009"
FIREFOX_SETTINGS = {
    "marionette.port": 0,
    "network.dns.disabled": True,
    "dom.ipc.processPrelaunch.enabled": False,
}


def eventually(probe, what):
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(OSError, httpx.TransportError):
            if found := probe():
                return found
        time.sleep(0.05)
    raise AssertionError(f"never saw {what}")


class Window:
    """`send` takes "go", "run" or "act", and that command's parameters."""

    def __init__(self, send):
        self._send = send

    def visit(self, link):
        self._send("go", {"url": link})
        self.wait_for("body[data-live]")

    def leave(self):
        """Hang up, so that the server need not wait for the page when it stops."""
        self._send("go", {"url": "about:blank"})

    def run(self, script, *arguments):
        return self._send("run", {"script": script, "args": arguments})

    def wait_for(self, selector):
        eventually(lambda: self.run("return !!document.querySelector(arguments[0])", selector), selector)

    def click(self, selector, *, again_after=None):
        """Click once nothing covers it, and perhaps on the same spot again some milliseconds later."""
        spot = """const target = document.querySelector(arguments[0]);
            target?.scrollIntoView({block: "center"});
            const box = target?.getBoundingClientRect();
            const [x, y] = box ? [box.x + box.width / 2, box.y + box.height / 2].map(Math.round) : [];
            return box && target.contains(document.elementFromPoint(x, y)) ? {x, y} : null;"""
        click = [{"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
        move = {
            "type": "pointerMove",
            "duration": 0,
            **eventually(lambda: self.run(spot, selector), selector),
        }
        again = [{"type": "pause", "duration": again_after}, *click] if again_after else []
        self._act("pointer", [move, *click, *again])

    def type(self, text):
        self._act("key", [{"type": way, "value": key} for key in text for way in ("keyDown", "keyUp")])

    def pasted(self):
        """What is on the clipboard."""
        self.run("document.body.prepend(Object.assign(document.createElement('textarea'), {id: 'paste'}))")
        self.click("#paste")
        presses = [("keyDown", CONTROL), ("keyDown", "v"), ("keyUp", "v"), ("keyUp", CONTROL)]
        self._act("key", [{"type": way, "value": key} for way, key in presses])
        return eventually(
            lambda: self.run("return document.getElementById('paste').value"), "anything pasted"
        )

    def _act(self, device, actions):
        self._send("act", {"actions": [{"type": device, "id": device, "actions": actions}]})


@contextmanager
def _running(command, home):
    """A program with a home of its own. It is ended with all that it started."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    settings = {"PATH": os.environ["PATH"], "HOME": str(home), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    with subprocess.Popen(command, env=settings, start_new_session=True, **quiet) as process:
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def firefox(home):
    """Through Marionette, which is built in, as Debian has no geckodriver."""
    settings = (
        f"user_pref({json.dumps(key)}, {json.dumps(each)});\n" for key, each in FIREFOX_SETTINGS.items()
    )
    (home / "user.js").write_text("".join(settings))
    names = {"start": "NewSession", "go": "Navigate", "run": "ExecuteScript", "act": "PerformActions"}
    with _running(["firefox-esr", "--headless", "--marionette", "--profile", home], home):
        port = eventually((home / "MarionetteActivePort").read_text, "Firefox start")
        with (
            socket.create_connection(("127.0.0.1", int(port)), PATIENCE) as line,
            line.makefile("rb") as replies,
        ):

            def receive():
                length = b"".join(iter(lambda: replies.read(1) or b":", b":"))
                return json.loads(replies.read(int(length)))

            def send(command, parameters):
                message = json.dumps([0, 1, f"WebDriver:{names[command]}", parameters]).encode()
                line.sendall(b"%d:%b" % (len(message), message))
                _, _, error, result = receive()
                assert not error, error
                return result.get("value")

            receive()
            send("start", {})
            yield Window(send)


@contextmanager
def webkit(home):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    paths = {"go": "url", "run": "execute/sync", "act": "actions"}
    with (
        _running(
            ["xvfb-run", "-a", "-s", "-screen 0 1280x1024x24", "WebKitWebDriver", f"--port={port}"], home
        ),
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=PATIENCE) as driver,
    ):

        def post(path, parameters):
            response = driver.post(path, json=parameters)
            assert response.is_success, response.text
            return response.json()["value"]

        eventually(lambda: driver.get("/status").is_success, "WebKit's driver start")
        session = f"/session/{post('/session', {'capabilities': {}})['sessionId']}"
        yield Window(lambda command, parameters: post(f"{session}/{paths[command]}", parameters))
        driver.delete(session)
