"""One headless Chromium for all tests, driven through its DevTools pipe."""

import json
import os
import select
import shutil
import subprocess
from pathlib import Path

import pytest


def find_chromium():
    """Ubuntu's `chromium-browser` may be only a script that says to install the snap."""
    for name in ("chromium", "chromium-browser", "google-chrome"):
        program = shutil.which(name)
        if program and subprocess.run([program, "--version"], capture_output=True).returncode == 0:
            return program
    pytest.skip("Chromium is not installed")


def pytest_configure():
    """A snap has a /tmp of its own, so the tests work in a folder that it can see."""
    if Path("/snap/bin/chromium").exists():
        folder = Path.home() / "snap/chromium/common"
        folder.mkdir(parents=True, exist_ok=True)
        os.environ["PYTEST_DEBUG_TEMPROOT"] = str(folder)


class Browser:
    def __init__(self, profile):
        program = find_chromium()
        its_input, self.commands = os.pipe()
        self.replies, its_output = os.pipe()
        # Chromium wants the pipes as descriptors 3 and 4. Its sandbox cannot start as root.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", program]
            + ["--headless", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage"]
            + ["--disable-background-networking", "--disable-component-update"]
            + ["--remote-debugging-pipe", f"--user-data-dir={profile}"],
            stdin=its_input,
            stdout=its_output,
        )
        os.close(its_input)
        os.close(its_output)
        self.unread = b""
        self.events = []
        self.calls = 0
        self.session = {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Network", "Log"):
            self.call(f"{domain}.enable")

    def receive(self):
        while b"\0" not in self.unread:
            assert select.select([self.replies], [], [], 120)[0], "Chromium does not answer"
            more = os.read(self.replies, 1 << 20)
            assert more, "Chromium has exited"
            self.unread += more
        text, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(text)
        if "method" in message:
            self.events.append(message)
        return message

    def call(self, method, **params):
        self.calls += 1
        message = {"id": self.calls, "method": method, "params": params, **self.session}
        os.write(self.commands, json.dumps(message).encode() + b"\0")
        while (reply := self.receive()).get("id") != self.calls:
            pass
        assert "error" not in reply, reply
        return reply["result"]

    def seen(self, *methods):
        return [event["params"] for event in self.events if event["method"] in methods]

    def open(self, file):
        self.events.clear()
        self.url = file.as_uri()
        self.call("Page.navigate", url=self.url)
        while not self.seen("Page.loadEventFired"):
            self.receive()
        self.evaluate("null")

    def evaluate(self, script):
        """The script's value, once every chart is drawn with no complaint and no request."""
        reply = self.call(
            "Runtime.evaluate",
            expression=f"Promise.all(drawings).then(async () => {{ const value = await ({script});"
            "await Promise.all(drawings); return value; })",
            awaitPromise=True,
            returnByValue=True,
        )
        assert not self.seen(
            "Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded"
        )
        assert "exceptionDetails" not in reply, reply
        requests = {sent["request"]["url"] for sent in self.seen("Network.requestWillBeSent")}
        assert requests - {"data:,"} == {self.url}
        return reply["result"].get("value")

    def close(self):
        os.close(self.commands)
        self.process.wait(timeout=60)
        os.close(self.replies)


@pytest.fixture(scope="session")
def browser(tmp_path_factory):
    opened = Browser(tmp_path_factory.mktemp("chromium"))
    yield opened
    opened.close()
