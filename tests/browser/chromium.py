"""Chromium, through Playwright."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from driver import Tab, Widget
from playwright.sync_api import Browser, ConsoleMessage, Page, sync_playwright
from programs import HOST, installed


@contextmanager
def chromium() -> Iterator[Browser]:
    flags = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1", "--no-proxy-server"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=installed("chromium"), args=flags)


class ChromiumTab(Tab):
    def __init__(self, page: Page, origin: str, has_touch: bool) -> None:
        super().__init__(origin)
        self.page = page
        self.has_touch = has_touch
        self.seen_requests: list[str] = []
        self.seen_errors: list[str] = []
        page.on("request", lambda request: self.seen_requests.append(request.url))
        page.on("pageerror", lambda error: self.seen_errors.append(str(error)))
        page.on("console", self.note_violation)

    def note_violation(self, message: ConsoleMessage) -> None:
        # eframe styles its holders for embedded views inline, and the client has no such views.
        if "Content Security Policy" in message.text and "inline style" not in message.text:
            self.seen_errors.append(message.text)

    def open(self, path: str) -> None:
        self.page.goto(self.origin + path)

    def reload(self) -> None:
        self.page.reload()

    def evaluate(self, expression: str) -> Any:  # noqa: ANN401
        return self.page.evaluate(expression)

    def requests(self) -> list[str]:
        return self.seen_requests

    def errors(self) -> list[str]:
        return self.seen_errors

    def click(self, widget: Widget) -> None:
        if self.has_touch:
            self.page.touchscreen.tap(*widget.centre)
        else:
            self.page.mouse.click(*widget.centre)

    def press(self, key: str) -> None:
        self.page.keyboard.press(key)

    def type(self, text: str) -> None:
        self.page.keyboard.insert_text(text)

    def save_picture(self, file: Path) -> None:
        # Hiding the caret takes an inline style, which the page's policy forbids.
        self.page.screenshot(path=file, caret="initial")
