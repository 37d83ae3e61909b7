"""The desktop client's real window, read and clicked through AT-SPI as a screen reader does."""

import json
import subprocess
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from driver import Driver, Widget
from programs import PROGRAMS, Desktop, until

ATSPI = "org.a11y.atspi"
# A bit in AT-SPI's set of states.
ENABLED = 1 << 8
# The keys that X names differently from a browser.
KEYS = {"Enter": "Return", "Space": "space"}


@dataclass(frozen=True)
class Node:
    path: str
    name: str
    states: int


@dataclass(frozen=True)
class WindowWidget(Widget):
    path: str


class Window(Driver):
    def __init__(self, desktop: Desktop, port: int, name: str) -> None:
        self.desktop = desktop
        self.bus = desktop.start_session_bus()
        launcher = ["org.a11y.Bus", "/org/a11y/bus"]
        self.busctl("set-property", *launcher, "org.a11y.Status", "IsEnabled", "b", "true")
        [self.bus] = self.call(*launcher, "org.a11y.Bus", "GetAddress")

        (desktop.home / "snakepit").mkdir()
        (desktop.home / "snakepit/settings.toml").write_text("version = 1\nvolume = 0\n")
        flags = [f"--server=127.0.0.1:{port}", f"--name={name}"]
        self.process = desktop.start(str(PROGRAMS / "snakepit-client"), *flags)
        self.xdotool("search", "--sync", "--onlyvisible", "--name", "Snakepit", "windowfocus")
        self.application = until("the window's widgets", self.find_application)

    def busctl(self, *arguments: str) -> str:
        return self.desktop.run("busctl", f"--address={self.bus}", "--json=short", *arguments)

    def call(self, *arguments: str) -> list[Any]:
        return list(json.loads(self.busctl("call", *arguments))["data"])

    def xdotool(self, *arguments: str) -> None:
        self.desktop.run("xdotool", *arguments)

    def find_application(self) -> str | None:
        """Gives the client's name on the bus, once it has registered and serves its widgets."""
        root = [f"{ATSPI}.Registry", "/org/a11y/atspi/accessible/root"]
        [children] = self.call(*root, f"{ATSPI}.Accessible", "GetChildren")
        for application, _ in children:
            if "/org/a11y/atspi/cache" in self.busctl("tree", "--list", application):
                return str(application)
        return None

    def nodes(self) -> list[Node]:
        [items] = self.call(self.application, "/org/a11y/atspi/cache", f"{ATSPI}.Cache", "GetItems")
        return [Node(path=item[0][1], name=item[6], states=item[9][0]) for item in items]

    def names(self) -> list[str]:
        return [node.name for node in self.nodes()]

    def widgets(self, name: str) -> list[Widget]:
        """Leaves out disabled widgets, such as those of a dialog that is still finding its size."""
        nodes = [node for node in self.nodes() if node.name == name and node.states & ENABLED]
        try:
            return [self.measure(node) for node in nodes]
        except subprocess.CalledProcessError:
            # The widget has just gone, or is not on the bus yet.
            return []

    def measure(self, node: Node) -> Widget:
        in_window = ["u", "1"]
        [[x, y, width, height]] = self.call(
            self.application, node.path, f"{ATSPI}.Component", "GetExtents", *in_window
        )
        return WindowWidget(node.name, (x, y, x + width, y + height), node.path)

    def click(self, widget: Widget) -> None:
        """Unlike the pointer, an action can't miss a widget that has moved since it was found."""
        assert isinstance(widget, WindowWidget)
        # A click on a widget that has just gone is lost, as in a browser.
        with suppress(subprocess.CalledProcessError):
            self.call(self.application, widget.path, f"{ATSPI}.Action", "DoAction", "i", "0")

    def press(self, key: str) -> None:
        self.xdotool("key", KEYS.get(key, key.removeprefix("Arrow")))

    def wait_for_a_frame(self) -> None:
        """The window does not tell of its frames, so a test waits for each click's effect."""

    def save_picture(self, file: Path) -> None:
        self.desktop.save_picture(file)

    def faults(self) -> list[str]:
        status = self.process.poll()
        return [] if status is None else [f"the window has ended with status {status}"]
