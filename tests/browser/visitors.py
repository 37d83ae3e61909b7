"""Creates players, each in a browser context of its own."""

from player import Player
from playwright.sync_api import Browser, BrowserContext


class Visitors:
    def __init__(self, browser: Browser, origin: str) -> None:
        self.browser = browser
        self.origin = origin
        self.players: list[Player] = []

    def at_a_desk(self, locale: str = "en-US") -> Player:
        """The page is as large as the desktop client's window."""
        context = self.browser.new_context(viewport={"width": 1000, "height": 700}, locale=locale)
        return self.add(context, False)

    def on_a_phone(self) -> Player:
        phone = self.browser.new_context(
            viewport={"width": 360, "height": 640}, is_mobile=True, has_touch=True, locale="en-US"
        )
        return self.add(phone, True)

    def in_another_tab(self, player: Player) -> Player:
        """The same browser, and so the same local storage."""
        return self.add(player.page.context, player.has_touch)

    def add(self, context: BrowserContext, has_touch: bool) -> Player:
        self.players.append(Player(context.new_page(), self.origin, has_touch))
        return self.players[-1]
