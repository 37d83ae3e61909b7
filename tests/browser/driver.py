"""What a player needs from the program that shows the game: a browser's tab or the window."""

import json
from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Point = tuple[float, float]


@dataclass(frozen=True)
class Widget:
    name: str
    edges: tuple[float, float, float, float]

    @property
    def height(self) -> float:
        return self.edges[3] - self.edges[1]

    @property
    def centre(self) -> Point:
        left, top, right, bottom = self.edges
        return (left + right) / 2, (top + bottom) / 2


class Driver(ABC):
    """No method waits for a widget to appear: `Player` does that."""

    @abstractmethod
    def names(self) -> list[str]:
        """The accessible names of all widgets."""

    @abstractmethod
    def widgets(self, name: str) -> list[Widget]:
        """The widgets with exactly this name."""

    @abstractmethod
    def click(self, widget: Widget) -> None: ...

    @abstractmethod
    def press(self, key: str) -> None:
        """`key` is a letter, or a name such as `ArrowUp`, `Enter`, `Escape` or `Space`."""

    @abstractmethod
    def wait_for_a_frame(self) -> None: ...

    @abstractmethod
    def save_picture(self, file: Path) -> None: ...

    def faults(self) -> list[str]:
        """What has gone wrong so far, beyond what the screen shows."""
        return []


class Tab(Driver):
    """The page in any browser. It lists its widgets in `snakepitWidgets()`."""

    def __init__(self, origin: str) -> None:
        self.origin = origin

    @abstractmethod
    def open(self, path: str) -> None: ...

    @abstractmethod
    def reload(self) -> None: ...

    @abstractmethod
    def type(self, text: str) -> None: ...

    @abstractmethod
    def evaluate(self, expression: str) -> Any:  # noqa: ANN401
        """Gives the value of a JavaScript expression, and awaits it if it is a promise."""

    @abstractmethod
    def requests(self) -> list[str]:
        """The URLs that the tab has asked for."""

    @abstractmethod
    def errors(self) -> list[str]:
        """Uncaught errors, and violations of the page's Content Security Policy."""

    def faults(self) -> list[str]:
        foreign = [url for url in self.requests() if not url.startswith(f"{self.origin}/")]
        return self.errors() + [f"a request to {url}" for url in foreign]

    def all_widgets(self) -> list[Widget]:
        listed = json.loads(self.evaluate("globalThis.snakepitWidgets?.() ?? '[]'"))
        return [Widget(widget["name"], tuple(widget["edges"])) for widget in listed]

    def names(self) -> list[str]:
        return [widget.name for widget in self.all_widgets()]

    def widgets(self, name: str) -> list[Widget]:
        return [widget for widget in self.all_widgets() if widget.name == name]

    def wait_for_a_frame(self) -> None:
        self.evaluate(
            "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
        )
