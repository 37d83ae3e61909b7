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
    """With None the pad is pulled out. Returns once the page has read it."""
    pad = None
    if buttons is not None:
        states = [{"pressed": number in buttons} for number in range(17)]
        pad = {"buttons": states, "axes": [0, 0, 0, 0]}
    polls = player.page.evaluate("([port, pad]) => (ports[port] = pad, polls)", [port, pad])
    until("the page to read the pads", lambda: player.page.evaluate("polls") > polls)
    player.waits_for_a_frame()


def pushes(player: Player, port: int, button: int) -> None:
    holds(player, port, [button])
    holds(player, port, [])


def test_two_pads_play_together_lose_one_and_keep_their_seats_over_a_reload(
    visitors: Visitors,
) -> None:
    sofa = visitors.at_a_desk()
    sofa.page.add_init_script(PORTS)
    sofa.opens().clicks("Bomber")
    pushes(sofa, 0, Y)
    sofa.finds("Name of A")
    pushes(sofa, 2, A)
    sofa.finds("Name of B")
    pushes(sofa, 0, START)
    sofa.finds("Pause")

    holds(sofa, 2, None)
    sofa.sees("Player 2 has no gamepad")
    sofa.finds("Resume")
    pushes(sofa, 1, A)
    sofa.sees("The clock stands still.")

    sofa.page.reload()
    sofa.sees("Player 1 has no gamepad")
    pushes(sofa, 0, A)
    sofa.sees("Player 2 has no gamepad")
    pushes(sofa, 1, A)
    sofa.sees("The clock stands still.")
    pushes(sofa, 1, START)
    sofa.sees_no_more("Paused")
    sofa.clicks("Finish")
    sofa.sees("The match is over")
