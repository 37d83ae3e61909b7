"""Gamepads, through a stand-in for the browser's Gamepad API."""

from player import Player
from programs import until
from visitors import Visitors

A, Y, START = 0, 3, 9

PORTS = """
    globalThis.ports = [null, null, null, null];
    globalThis.polls = 0;
    navigator.getGamepads = () => (globalThis.polls++, [...globalThis.ports]);
"""


def holds(player: Player, port: int, buttons: list[int] | None) -> None:
    """Holds these buttons, or unplugs the pad if given None. Waits until the page has read it."""
    pad = None
    if buttons is not None:
        states = [{"pressed": number in buttons} for number in range(17)]
        pad = {"mapping": "standard", "buttons": states, "axes": [0, 0, 0, 0]}
    polls = player.page.evaluate("([port, pad]) => (ports[port] = pad, polls)", [port, pad])
    until("the page to read the pads", lambda: player.page.evaluate("polls") > polls)
    player.waits_for_a_frame()


def pushes(player: Player, port: int, button: int) -> None:
    holds(player, port, [button])
    holds(player, port, [])


def test_two_pads_play_together_lose_one_and_keep_their_seats_over_a_reload(
    visitors: Visitors,
) -> None:
    player = visitors.at_a_desk()
    player.page.add_init_script(PORTS)
    player.opens().takes_the_name("Ada")
    player.clicks("Bomber")
    pushes(player, 0, Y)
    player.finds("Name for player A")
    pushes(player, 2, A)
    player.finds("Name for player B")
    pushes(player, 0, START)
    player.finds("Pause")

    holds(player, 2, None)
    player.sees("Player 2 has no gamepad")
    player.finds("Resume")
    pushes(player, 1, A)
    player.sees("The timer is stopped.")

    player.reloads()
    player.sees("Ada has no gamepad")
    pushes(player, 0, A)
    player.sees("Player 2 has no gamepad")
    pushes(player, 1, A)
    player.sees("The timer is stopped.")
    pushes(player, 1, START)
    player.sees_no_more("Paused")
    player.clicks("Finish")
    player.sees("Match over")
