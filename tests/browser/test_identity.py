"""A player who stays the same player, in an emptied browser and on another device."""

import json

from player import Player
from programs import Server, until
from visitors import Visitors


def key_of(player: Player) -> str | None:
    stored = player.page.evaluate("localStorage.getItem('snakepit.settings')")
    accounts = json.loads(stored or "{}").get("servers", {})
    return next((account["key"] for account in accounts.values()), None)


def cookie_of(player: Player) -> str | None:
    return next((cookie["value"] for cookie in player.page.context.cookies()), None)


def loses_its_storage(player: Player) -> None:
    """As Safari does after seven days without a visit. No page is open that could write again."""
    player.page.goto(f"{player.tab.origin}/health")
    player.page.evaluate("localStorage.clear(); sessionStorage.clear()")


def test_a_player_whose_storage_was_erased_is_still_that_player(
    ada: Player, visitors: Visitors
) -> None:
    key = until("Ada's key", lambda: key_of(ada))
    assert key not in until("the cookie", lambda: cookie_of(ada))
    assert ada.page.evaluate("document.cookie") == ""
    bo = visitors.at_a_desk().opens()
    bo.takes_the_name("Bo")
    code = bo.opens_a_room()

    loses_its_storage(ada)
    ada.opens(f"/room/{code}").sees(f"Room code {code}")
    bo.sees("Ada")
    until("the old key", lambda: key_of(ada) == key)


def test_a_room_link_on_a_private_server_leads_back_to_the_seat_after_the_password(
    visitors: Visitors, server: Server
) -> None:
    def logs_in(player: Player) -> None:
        player.types("Server password", "sesame")
        player.clicks("Connect")

    server.kill()
    server.start("--password=sesame")
    ada = visitors.at_a_desk().opens()
    logs_in(ada)
    ada.takes_the_name("Ada")
    code = ada.invites_friends("Versus")
    until("the cookie", lambda: cookie_of(ada))

    loses_its_storage(ada)
    logs_in(ada.opens(f"/room/{code}"))
    ada.finds("Start now")
    ada.sees("Players: 1 of")


def test_a_link_carries_a_player_to_a_phone_that_then_remembers_both_its_players(
    ada: Player, visitors: Visitors
) -> None:
    ada.follows("Settings", "Play on another device")
    ada.sees("QR code")
    ada.clicks("Copy link")
    ada.follows("Done", "Change your name")
    ada.clicks("Your name")
    # A page without https can't read the clipboard, but it is told what is pasted.
    ada.page.evaluate(
        "addEventListener('paste', (e) => { globalThis.pasted = e.clipboardData.getData('text') },"
        " true)"
    )
    ada.presses("Control+v")
    link = until("the link", lambda: ada.page.evaluate("globalThis.pasted"))

    phone = visitors.on_a_phone().opens()
    phone.takes_the_name("Bo")
    until("Bo's cookie", lambda: cookie_of(phone))
    path = link.removeprefix(ada.tab.origin)
    phone.opens(path[:-9]).sees("This link is incomplete")
    # The page reloads itself, which would interrupt a command that waits for a navigation.
    with phone.page.expect_event("load"):
        phone.page.evaluate("(link) => { location.href = link }", link)
    phone.sees("Play as Ada?")
    phone.clicks("Continue")
    until("Ada's key", lambda: key_of(phone) == key_of(ada))
    until("an address without the code", lambda: phone.page.url == f"{phone.tab.origin}/")
    until("Ada's cookie", lambda: len(phone.page.context.cookies()) > 1)
    loses_its_storage(phone)
    phone.opens()
    until("Ada's key again", lambda: key_of(phone) == key_of(ada))
    phone.follows("Settings", "Switch to Bo")
    phone.sees("now playing as Bo")
