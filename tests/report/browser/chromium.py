"""Drives a headless Chromium through its DevTools pipe, so no port is opened."""

import base64
import fcntl
import json
import os
import signal
from pathlib import Path
from typing import Any

Message = dict[str, Any]

FLAGS = [
    "--headless", "--remote-debugging-pipe", "--disable-gpu", "--hide-scrollbars", "--no-first-run",
    "--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic",
    "--disable-extensions", "--disable-dev-shm-usage", "--host-resolver-rules=MAP * ~NOTFOUND",
]


class Chromium:
    """One tab. `events` has what the browser reported since the last page was opened."""

    def __init__(self, program: str, profile: Path) -> None:
        # Chromium reads descriptor 3 and writes 4.
        its_input, our_output = os.pipe()
        our_input, its_output = os.pipe()
        its_ends = [fcntl.fcntl(end, fcntl.F_DUPFD_CLOEXEC, 5) for end in (its_input, its_output)]
        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        self._pid = os.posix_spawn(
            program, [program, *FLAGS, *as_root, f"--user-data-dir={profile}", "about:blank"], os.environ,
            file_actions=[(os.POSIX_SPAWN_DUP2, its_ends[0], 3), (os.POSIX_SPAWN_DUP2, its_ends[1], 4),
                          (os.POSIX_SPAWN_OPEN, 2, os.devnull, os.O_WRONLY, 0)])
        for end in (its_input, its_output, *its_ends):
            os.close(end)
        self._input = open(our_input, "rb", buffering=0)
        self._output = open(our_output, "wb")
        self._unread = b""
        self._calls = 0
        self._session: Message = {}
        self.events: list[Message] = []
        tab = self.call("Target.createTarget", url="about:blank")["targetId"]
        self._session = self.call("Target.attachToTarget", targetId=tab, flatten=True)
        for domain in ("Page", "Log", "Runtime", "Network"):
            self.call(f"{domain}.enable")

    def close(self) -> None:
        self._input.close()
        self._output.close()
        os.kill(self._pid, signal.SIGTERM)
        os.waitpid(self._pid, 0)

    def call(self, method: str, **params: Any) -> Message:
        self._calls += 1
        request = {"id": self._calls, "method": method, "params": params, **self._session}
        self._output.write(json.dumps(request).encode() + b"\0")
        self._output.flush()
        while (message := self._receive()).get("id") != self._calls:
            self.events.append(message)
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']}")
        return dict(message["result"])

    def open(self, page: Path) -> None:
        self.events = []
        self.call("Page.navigate", url=page.as_uri())
        while not any(event.get("method") == "Page.loadEventFired" for event in self.events):
            self.events.append(self._receive())

    def resize(self, width: int) -> None:
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=800, deviceScaleFactor=1,
                  mobile=False)

    def evaluate(self, expression: str) -> Any:
        reply = self.call("Runtime.evaluate", expression=expression, returnByValue=True)
        if "exceptionDetails" in reply:
            raise RuntimeError(reply["exceptionDetails"])
        return reply["result"].get("value")

    def screenshot(self, path: Path) -> None:
        size = self.call("Page.getLayoutMetrics")["cssContentSize"]
        clip = {**size, "height": min(size["height"], 12000), "scale": 1}
        picture = self.call("Page.captureScreenshot", captureBeyondViewport=True, clip=clip)
        path.write_bytes(base64.b64decode(picture["data"]))

    def _receive(self) -> Message:
        while b"\0" not in self._unread:
            if not (more := self._input.read(1 << 20)):
                raise RuntimeError("Chromium has ended")
            self._unread += more
        text, self._unread = self._unread.split(b"\0", 1)
        return dict(json.loads(text))
