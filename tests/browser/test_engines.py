"""The core of the page in each engine: Chromium, Firefox and WebKit."""

import time
from typing import get_args

import pytest
from player import Player
from programs import Server, until
from visitors import Engine, Visitors

pytestmark = pytest.mark.parametrize("engine", get_args(Engine))

# No seat is lost, however long a slow machine takes to reload the page.
LONG_SEAT_HOLD = "seat_hold_seconds = 600\n"

# After each failed WebSocket, Firefox delays the next 1.5 times longer. A page that retried its
# socket for this long would be delayed by several seconds.
OUTAGE_SECONDS = 10

COUNT_CONNECTIONS = """(() => {
    window.sockets = 0;
    window.fetches = 0;
    const fetch = window.fetch;
    window.fetch = (...request) => (window.fetches++, fetch(...request));
    window.WebSocket = class extends window.WebSocket {
        constructor(...address) {
            super(...address);
            window.sockets++;
        }
    };
})()"""


def test_classic_is_played_under_a_typed_name_and_replayed(
    engine: Engine, visitors: Visitors
) -> None:
    player = visitors.in_a_browser(engine).opens()
    player.takes_the_name("Győző")
    player.starts_classic()
    player.presses("ArrowRight")
    player.sees("Game over")
    player.clicks("Watch replay")
    player.sees("Played by Győző")

    until("the replay's address", lambda: player.path.startswith("/replay/"))
    player.reloads()
    player.sees("Played by Győző")


def test_a_guest_joins_by_link_and_keeps_the_seat_over_a_reload(
    engine: Engine, ada: Player, visitors: Visitors, server: Server
) -> None:
    server.kill()
    server.start(config=LONG_SEAT_HOLD)
    code = ada.opens().invites_friends("Versus")
    bo = visitors.in_a_browser(engine).joins(code, "Bo")
    ada.sees("Players: 2 of")
    ada.sends_the_bots_away()
    for player in [ada, bo]:
        player.clicks_away("I'm ready")
    bo.sees_the_clock_run()

    bo.reloads()
    # A guest who had joined anew could only watch, and would have no game to finish.
    bo.clicks_away("Finish")
    bo.sees("Placed #2 of 2")
    ada.sees("You win!")
    assert bo.path == f"/room/{code}"


def test_an_outage_does_not_delay_the_next_websocket(
    engine: Engine, visitors: Visitors, server: Server
) -> None:
    ada = visitors.in_a_browser(engine).opens()
    ada.takes_the_name("Ada")
    code = ada.invites_friends("Versus")
    ada.tab.evaluate(COUNT_CONNECTIONS)

    server.kill()
    ada.sees("Connection lost")
    time.sleep(OUTAGE_SECONDS)
    # One socket may have been under way. All later attempts must be by `fetch`, which has no delay.
    assert ada.tab.evaluate("window.sockets") <= 1
    # The page tries four times a second, for 15 s at most.
    assert ada.tab.evaluate("window.fetches") < 100

    def is_back() -> bool:
        # The page tries by itself for 15 s, which a slow machine may use up.
        ada.clicks_if_shown("Retry")
        names = ada.driver.names()
        return f"Room code {code}" in names and not {"Connection lost", "Retry"} & {*names}

    server.start()
    until("the room", is_back)
    # Only the new socket can bring this answer.
    ada.clicks_to_see("I'm ready", "Ada is ready")
    assert ada.tab.evaluate("window.sockets") > 0
