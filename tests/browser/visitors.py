"""Creates players, each with a browser profile or a window of their own."""

from contextlib import ExitStack
from typing import Literal

from chromium import ChromiumTab
from desktop_window import Window
from driver import Driver
from other_browsers import firefox, webkit
from player import Player
from playwright.sync_api import Browser, BrowserContext
from programs import Server, desktop

Engine = Literal["chromium", "firefox", "webkit"]


class Visitors:
    def __init__(self, chromium: Browser, server: Server, cleanup: ExitStack) -> None:
        self.chromium = chromium
        self.server = server
        self.cleanup = cleanup
        self.players: list[Player] = []

    def at_a_desk(self, locale: str = "en-US") -> Player:
        """In Chromium. The page is as large as the desktop client's window."""
        desk = self.chromium.new_context(viewport={"width": 1000, "height": 700}, locale=locale)
        return self.add_tab(self.cleanup.enter_context(desk), has_touch=False)

    def on_a_phone(self) -> Player:
        """Chromium emulates the phone."""
        phone = self.chromium.new_context(
            viewport={"width": 360, "height": 640}, is_mobile=True, has_touch=True, locale="en-US"
        )
        return self.add_tab(self.cleanup.enter_context(phone), has_touch=True)

    def in_another_tab(self, player: Player) -> Player:
        """The same browser, and so the same local storage."""
        assert isinstance(player.driver, ChromiumTab)
        return self.add_tab(player.page.context, player.driver.has_touch)

    def in_a_browser(self, engine: Engine) -> Player:
        """At a desk."""
        if engine == "chromium":
            return self.at_a_desk()
        launch = {"firefox": firefox, "webkit": webkit}[engine]
        display = self.cleanup.enter_context(desktop())
        return self.add(self.cleanup.enter_context(launch(display, self.server.port)))

    def at_the_window(self, name: str) -> Player:
        """In the desktop client, on its start screen."""
        return self.add(Window(self.cleanup.enter_context(desktop()), self.server.port, name))

    def add_tab(self, context: BrowserContext, has_touch: bool) -> Player:
        return self.add(ChromiumTab(context.new_page(), self.server.origin, has_touch))

    def add(self, driver: Driver) -> Player:
        self.players.append(Player(driver))
        return self.players[-1]
