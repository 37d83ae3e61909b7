"""The ladder at /ladder, as a projector and a phone show it."""

from player import Player
from programs import Server, until
from visitors import Visitors

LADDER = """
[ladder]
turn_seconds = 0.05
matches_per_hour = 3600
bots = { Ann = "hard", Bo = "easy" }
"""


def matches_rated(player: Player) -> int:
    return int(player.sees("Rated matches: ").rpartition(" ")[2])


def sees_another_match_end(player: Player) -> None:
    before = matches_rated(player)
    until("another match", lambda: matches_rated(player) > before)


def test_the_ladder_moves_on_by_itself_and_outlasts_a_restart(
    server: Server, visitors: Visitors
) -> None:
    server.kill()
    server.start(config=LADDER)
    projector = visitors.at_a_desk()
    projector.page.set_viewport_size({"width": 1920, "height": 1080})
    projector.opens("/ladder").sees("Ann, rating")
    projector.sees("Playing field")
    sees_another_match_end(projector)

    server.kill()
    projector.sees("Waiting for the server")
    server.start(config=LADDER)
    projector.sees_no_more("Waiting for the server")
    sees_another_match_end(projector)
    assert projector.path == "/ladder"


def test_a_phone_reaches_the_ladder_and_leaves_it(server: Server, visitors: Visitors) -> None:
    server.kill()
    server.start(config=LADDER)
    phone = visitors.on_a_phone().opens("/ladder/")
    phone.sees("Playing field")
    phone.clicks("Back")
    phone.sees("Start game")
    until("the start screen's address", lambda: phone.path == "/")


def test_a_server_without_a_ladder_says_so(ada: Player) -> None:
    ada.clicks("Options and more")
    ada.sees("Watch a demo")
    assert not ada.text("Ladder")
    ada.opens("/ladder").sees("Can't load the ladder")
