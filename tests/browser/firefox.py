"""Drive an ordinary Firefox through WebDriver BiDi. playwright can drive only a build of its own."""

import base64
import json
import subprocess
import time
from contextlib import contextmanager

import websocket

PATIENCE = 120  # seconds
# Firefox looks up no name, so it can reach only this machine.
PREFERENCES = {"network.dns.disabled": True}


class Firefox:
    def __init__(self, socket):
        self.socket, self.count = socket, 0
        self.version = self.call("session.new", capabilities={})["capabilities"]["browserVersion"]
        self.new_tab()

    def new_tab(self):
        self.tab = self.call("browsingContext.create", type="tab")["context"]
        self.call("browsingContext.setViewport", context=self.tab, viewport={"width": 1200, "height": 1000})

    def replace_tab(self):
        self.call("browsingContext.close", context=self.tab)
        self.new_tab()

    def call(self, method, **params):
        self.count += 1
        self.socket.send(json.dumps({"id": self.count, "method": method, "params": params}))
        while (reply := json.loads(self.socket.recv())).get("id") != self.count:
            pass
        assert reply["type"] == "success", reply
        return reply["result"]

    def goto(self, url):
        self.call("browsingContext.navigate", context=self.tab, url=url, wait="complete")
        self.call("browsingContext.activate", context=self.tab)

    def evaluate(self, script):
        script = f"(async () => JSON.stringify((await ({script})) ?? null))()"
        reply = self.call(
            "script.evaluate", expression=script, target={"context": self.tab}, awaitPromise=True
        )
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def wait_for(self, script):
        deadline = time.monotonic() + PATIENCE
        while not (value := self.evaluate(script)):
            assert time.monotonic() < deadline, script
            time.sleep(0.2)
        return value

    def drag(self, selector, across=0, down=0):
        """With no distance, this is a click."""
        x, y = self.evaluate(
            f"""(element => {{
                element.scrollIntoView({{block: "center"}});
                const box = element.getBoundingClientRect();
                return [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
            }})(document.querySelector({selector!r}))"""
        )
        to, on = ({"type": "pointerMove", "x": x + share * across, "y": y + share * down} for share in (0, 1))
        self._perform(
            "pointer", to, {"type": "pointerDown", "button": 0}, on, {"type": "pointerUp", "button": 0}
        )

    def press(self, *keys):
        """Hold the keys together, as WebDriver names them, and let go."""
        self._perform("key", *({"type": way, "value": key} for way in ("keyDown", "keyUp") for key in keys))

    def type(self, text):
        self._perform("key", *({"type": way, "value": key} for key in text for way in ("keyDown", "keyUp")))

    def screenshot(self):
        return base64.b64decode(self.call("browsingContext.captureScreenshot", context=self.tab)["data"])

    def _perform(self, kind, *actions):
        self.call(
            "input.performActions", context=self.tab, actions=[{"type": kind, "id": kind, "actions": actions}]
        )


@contextmanager
def firefox(program, profile):
    lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in PREFERENCES.items()]
    (profile / "user.js").write_text("\n".join(lines))
    (address := profile / "WebDriverBiDiServer.json").unlink(missing_ok=True)
    command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            deadline = time.monotonic() + PATIENCE
            while not (address.exists() and address.stat().st_size):
                assert process.poll() is None and time.monotonic() < deadline, "Firefox did not start"
                time.sleep(0.2)
            url = "ws://127.0.0.1:{ws_port}/session".format(**json.loads(address.read_text()))
            yield (
                browser := Firefox(websocket.create_connection(url, timeout=PATIENCE, suppress_origin=True))
            )
            browser.call("browser.close")  # as a person would, so that it writes its storage
            process.wait(PATIENCE)
        finally:
            process.terminate()
