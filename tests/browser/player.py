"""Drives the page as a person would, with keys, clicks and touches."""

import json
import math
import time
from dataclasses import dataclass

from playwright.sync_api import ConsoleMessage, Page
from programs import until

Point = tuple[float, float]
# A keyboard that composes text reports every key like this.
COMPOSING_KEY = {"key": "Unidentified", "windowsVirtualKeyCode": 229}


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


class Player:
    def __init__(self, page: Page, origin: str, has_touch: bool) -> None:
        self.page = page
        self.origin = origin
        self.has_touch = has_touch
        self.requests: list[str] = []
        self.faults: list[str] = []
        self.last_click: tuple[Point, float] = (0, 0), 0
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", self.note_violation)

    def note_violation(self, message: ConsoleMessage) -> None:
        # eframe styles its holders for embedded views inline, and the client has no such views.
        if "Content Security Policy" in message.text and "inline style" not in message.text:
            self.faults.append(message.text)

    def opens(self, path: str = "/") -> "Player":
        self.page.goto(self.origin + path)
        return self

    @property
    def path(self) -> str:
        return str(self.page.evaluate("location.pathname"))

    def widgets(self) -> list[Widget]:
        listed = json.loads(self.page.evaluate("globalThis.snakepitWidgets?.() ?? '[]'"))
        return [Widget(widget["name"], tuple(widget["edges"])) for widget in listed]

    def text(self, part: str) -> str | None:
        return next((widget.name for widget in self.widgets() if part in widget.name), None)

    def sees(self, part: str) -> str:
        return until(repr(part), lambda: self.text(part))

    def sees_no_more(self, part: str) -> None:
        until(f"{part!r} to go", lambda: not self.text(part))

    def finds(self, name: str) -> Widget:
        """Waits until the widget stands still, since a new dialog first finds its size."""
        last: list[Widget] = []

        def settled() -> Widget | None:
            nonlocal last
            self.waits_for_a_frame()
            named = [widget for widget in self.widgets() if widget.name == name]
            # A button is larger than a key's hint of the same name.
            before, last = last, sorted(named, key=lambda widget: widget.height)
            return last[-1] if last and last == before else None

        return until(repr(name), settled)

    def waits_for_a_frame(self) -> None:
        self.page.evaluate(
            "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
        )

    def has_fetched(self, name: str) -> bool:
        """`name` is the part of a file's name before its hash."""
        self.waits_for_a_frame()
        return any(f"/{name}-" in url for url in self.requests)

    def clicks(self, name: str) -> None:
        x, y = self.finds(name).centre
        self.avoids_a_double_click((x, y))
        if self.has_touch:
            self.page.touchscreen.tap(x, y)
        else:
            self.page.mouse.click(x, y)
        self.waits_for_a_frame()

    def avoids_a_double_click(self, spot: Point) -> None:
        last_spot, last_time = self.last_click
        if math.dist(spot, last_spot) < 10:
            until("a pause between two clicks", lambda: time.monotonic() - last_time > 1)
        self.last_click = spot, time.monotonic()

    def presses(self, key: str) -> None:
        self.page.keyboard.press(key)

    def has_a_keyboard_up(self) -> bool:
        """A phone shows its keyboard while a text field of the page has the focus."""
        return bool(self.page.evaluate("document.activeElement.matches('input[type=text]')"))

    def types(self, field: str, text: str) -> None:
        self.clicks(field)
        until("the keyboard", self.has_a_keyboard_up)
        self.page.keyboard.insert_text(text)
        self.waits_for_a_frame()

    def composes(self, word: str, commits: bool = True) -> None:
        """Types as Android's keyboards do: the word is a composition until it is committed."""
        keyboard = self.page.context.new_cdp_session(self.page)
        for end in range(1, len(word) + 1):
            keyboard.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", **COMPOSING_KEY})
            composition = {"text": word[:end], "selectionStart": end, "selectionEnd": end}
            keyboard.send("Input.imeSetComposition", composition)
            keyboard.send("Input.dispatchKeyEvent", {"type": "keyUp", **COMPOSING_KEY})
            self.waits_for_a_frame()
        if commits:
            keyboard.send("Input.insertText", {"text": word})
        self.waits_for_a_frame()
        keyboard.detach()

    def deletes_by_composing_keyboard(self) -> None:
        keyboard = self.page.context.new_cdp_session(self.page)
        press = {"type": "rawKeyDown", "commands": ["deleteBackward"], **COMPOSING_KEY}
        keyboard.send("Input.dispatchKeyEvent", press)
        keyboard.send("Input.dispatchKeyEvent", {"type": "keyUp", **COMPOSING_KEY})
        self.waits_for_a_frame()
        keyboard.detach()

    def clicks_within_a_frame(self, name: str) -> None:
        """A quick tap on a touchpad: the page paints nothing between the press and the release."""
        x, y = self.finds(name).centre
        self.page.evaluate(
            """() => {
                const request = requestAnimationFrame;
                const held = [];
                globalThis.requestAnimationFrame = (frame) => held.push(frame);
                globalThis.releaseFrames = () => {
                    globalThis.requestAnimationFrame = request;
                    for (const frame of held) request(frame);
                };
                return new Promise((done) => request(() => request(done)));
            }"""
        )
        self.page.mouse.click(x, y)
        self.page.evaluate("releaseFrames()")
        self.waits_for_a_frame()

    def swipes(self, right: float, down: float) -> None:
        x, y = self.finds("Playing field").centre
        touch = self.page.context.new_cdp_session(self.page)
        for kind, share in [("touchStart", 0.0), ("touchMove", 0.5), ("touchMove", 1.0)]:
            finger = {"x": x + right * share, "y": y + down * share}
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        touch.detach()

    def hides_the_tab(self, hidden: bool) -> None:
        """A headless tab is always visible, so this fakes the visibility change."""
        self.page.evaluate(
            """(value) => {
                Object.defineProperty(document, "hidden", { value, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    def follows(self, *controls: str) -> None:
        for control in controls:
            self.clicks(control)

    def takes_the_name(self, name: str) -> None:
        """On the first screen."""
        self.clicks("Change your name")
        self.types("Your name", name)
        self.clicks("Save")

    def removes_the_edges(self) -> None:
        """Without edges the snake lives, however slow the machine."""
        self.follows("Options and more", "Edges: Wrap", "Back")

    def starts_classic(self) -> None:
        self.clicks("Speed: Slow")
        self.clicks("Start game")
        self.sees("to start")

    def opens_a_room(self, game: str = "Arena") -> str:
        """Gives the code of a new public room."""
        self.follows(game, "With friends", "Quick join")
        return self.sees("Room code ").removeprefix("Room code ")

    def joins(self, code: str, name: str) -> "Player":
        self.opens(f"/room/{code}").types("Your name", name)
        self.clicks("Join")
        self.sees(f"Room code {code}")
        return self
