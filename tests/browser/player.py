"""Plays as a person would, with keys, clicks and touches, in any browser or in the window."""

import math
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from chromium import ChromiumTab
from driver import Driver, Point, Tab, Widget
from playwright.sync_api import Page
from programs import until

# A keyboard that composes text reports every key like this.
COMPOSING_KEY = {"key": "Unidentified", "windowsVirtualKeyCode": 229}
# How long a player waits for a click's effect before clicking again.
RETRY_SECONDS = 5


class Player:
    def __init__(self, driver: Driver) -> None:
        self.driver = driver
        self.last_click: tuple[Point, float] = (0, 0), 0

    @property
    def tab(self) -> Tab:
        assert isinstance(self.driver, Tab), "only a browser can do this"
        return self.driver

    @property
    def page(self) -> Page:
        """Playwright's page. Whatever uses it runs in Chromium only."""
        assert isinstance(self.driver, ChromiumTab), "only Chromium can do this"
        return self.driver.page

    def opens(self, path: str = "/") -> "Player":
        self.tab.open(path)
        return self

    def reloads(self) -> None:
        self.tab.reload()

    @property
    def path(self) -> str:
        return str(self.tab.evaluate("location.pathname"))

    def text(self, part: str) -> str | None:
        return next((name for name in self.driver.names() if part in name), None)

    def sees(self, part: str) -> str:
        return until(repr(part), lambda: self.text(part))

    def reads_a_number(self, before: str) -> int:
        """Gives the number that follows `before` at the start of a widget's name."""
        pattern = re.compile(re.escape(before) + r"(\d+)")
        matches = until(
            repr(before), lambda: [*filter(None, map(pattern.match, self.driver.names()))]
        )
        return int(matches[0][1])

    def sees_no_more(self, part: str) -> None:
        until(f"{part!r} to go", lambda: not self.text(part))

    def widget(self, name: str) -> Widget | None:
        """Picks the tallest, since a button is larger than a key's hint of the same name."""
        named = sorted(self.driver.widgets(name), key=lambda widget: widget.height)
        return named[-1] if named else None

    def finds(self, name: str) -> Widget:
        """Waits until the widget stands still, since a new dialog first finds its size."""
        last: Widget | None = None

        def settled() -> Widget | None:
            nonlocal last
            self.waits_for_a_frame()
            before, last = last, self.widget(name)
            return last if last == before else None

        return until(repr(name), settled)

    def waits_for_a_frame(self) -> None:
        self.driver.wait_for_a_frame()

    def has_fetched(self, name: str) -> bool:
        """`name` is the part of a file's name before its hash."""
        self.waits_for_a_frame()
        return any(f"/{name}-" in url for url in self.tab.requests())

    def clicks(self, name: str) -> None:
        widget = self.finds(name)
        self.avoids_a_double_click(widget.centre)
        self.driver.click(widget)
        self.waits_for_a_frame()

    def clicks_if_shown(self, name: str) -> bool:
        widget = self.widget(name)
        if widget:
            self.driver.click(widget)
        return widget is not None

    def clicks_until(self, name: str, has_worked: Callable[[], object]) -> None:
        """For a click that can be lost, as under the "Connection lost" of a stalled machine."""
        self.clicks(name)
        clicked_at = time.monotonic()

        def tries() -> bool:
            nonlocal clicked_at
            if has_worked():
                return True
            if time.monotonic() - clicked_at > RETRY_SECONDS and self.clicks_if_shown(name):
                clicked_at = time.monotonic()
            return False

        until(f"{name!r} to work", tries)

    def clicks_to_see(self, name: str, part: str) -> None:
        self.clicks_until(name, lambda: self.text(part))

    def clicks_away(self, name: str) -> None:
        self.clicks_until(name, lambda: name not in self.driver.names())

    def avoids_a_double_click(self, spot: Point) -> None:
        last_spot, last_time = self.last_click
        if math.dist(spot, last_spot) < 10:
            until("a pause between two clicks", lambda: time.monotonic() - last_time > 1)
        self.last_click = spot, time.monotonic()

    def presses(self, key: str) -> None:
        self.driver.press(key)

    def has_a_keyboard_up(self) -> bool:
        """A phone shows its keyboard while a text field of the page has the focus."""
        return bool(self.tab.evaluate("document.activeElement.matches('input[type=text]')"))

    def types(self, field: str, text: str) -> None:
        self.clicks(field)
        until("the keyboard", self.has_a_keyboard_up)
        self.tab.type(text)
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

    @contextmanager
    def asleep(self) -> Iterator[None]:
        """Freezes the page's scripts, as a phone does to a tab that is out of sight."""
        debugger = self.page.context.new_cdp_session(self.page)
        debugger.send("Debugger.enable")
        debugger.send("Debugger.pause")
        try:
            yield
        finally:
            debugger.detach()

    def follows(self, *controls: str) -> None:
        for control in controls:
            self.clicks(control)

    def takes_the_name(self, name: str) -> None:
        """On the first screen."""
        self.clicks("Change your name")
        self.types("Your name", name)
        self.clicks("Save")
        self.sees_no_more("What name")

    def removes_the_edges(self) -> None:
        """Without edges the snake lives, however slow the machine."""
        self.follows("Options and more", "Edges: Wrap", "Back")

    def starts_classic(self) -> None:
        self.clicks("Speed: Slow")
        self.clicks("Start game")
        self.sees("to start")

    def sees_the_clock_run(self) -> None:
        """The countdown is over then."""
        until("the clock to run", lambda: self.text("Time: ") not in (None, "Time: 0:00"))

    def opens_a_room(self, game: str = "Arena") -> str:
        """Gives the code of a new public room."""
        self.follows(game, "With friends", "Quick join")
        return self.sees("Room code ").removeprefix("Room code ")

    def invites_friends(self, game: str) -> str:
        """Gives the code of a new private room."""
        self.follows(game, "With friends", "Invite friends")
        return self.sees("Room code ").removeprefix("Room code ")

    def sends_the_bots_away(self) -> None:
        """As the host, in the lobby."""
        self.clicks_to_see("Manage", "Manage room")
        while bots := self.reads_a_number("Bots: "):
            self.clicks_until("Bots: previous", lambda: self.reads_a_number("Bots: ") < bots)
        self.clicks_away("Done")

    def joins(self, code: str, name: str) -> "Player":
        self.opens(f"/room/{code}").types("Your name", name)
        self.clicks("Join")
        self.sees(f"Room code {code}")
        return self
