"""The browser's Back and Forward buttons."""

from player import Player
from programs import until
from visitors import Visitors


def depth(player: Player) -> int:
    """Each history entry holds its depth, which is 0 for the first screen."""
    return int(player.page.evaluate("history.state"))


def reaches_depth(player: Player, wanted: int) -> None:
    until(f"history entry {wanted}", lambda: depth(player) == wanted)


def test_back_closes_a_screen_and_leaves_the_site_only_from_the_first(ada: Player) -> None:
    ada.clicks("Settings")
    reaches_depth(ada, 1)
    ada.page.go_back()
    ada.sees("Start game")
    ada.page.go_forward()
    reaches_depth(ada, 0)
    ada.clicks("Settings")
    reaches_depth(ada, 1)
    ada.clicks("Back")
    reaches_depth(ada, 0)
    ada.sees("Start game")
    ada.page.go_back()
    assert ada.page.url == "about:blank"


def test_back_closes_a_dialog_before_its_screen(ada: Player) -> None:
    ada.follows("Settings", "Language: English")
    ada.finds("Magyar")
    ada.page.go_back()
    ada.sees_no_more("Magyar")
    ada.sees("Theme: Dark")
    reaches_depth(ada, 1)


def test_back_closes_a_dialog_on_the_first_screen(ada: Player) -> None:
    reaches_depth(ada, 0)
    ada.clicks("Change your name")
    reaches_depth(ada, 1)
    ada.page.go_back()
    ada.sees_no_more("What name")
    ada.sees("Start game")


def test_a_second_back_finishes_a_match_against_bots(ada: Player) -> None:
    ada.follows("Versus", "Start game")
    ada.finds("Finish")
    ada.page.go_back()
    ada.sees("Paused")
    reaches_depth(ada, 1)
    ada.page.go_back()
    ada.finds("Play again")


def test_back_pauses_a_match_and_keeps_its_entry(ada: Player) -> None:
    ada.removes_the_edges()
    ada.starts_classic()
    reaches_depth(ada, 1)
    ada.presses("ArrowRight")
    ada.sees_no_more("Time: 0:00")
    ada.page.go_back()
    ada.sees("Paused")
    reaches_depth(ada, 1)


def test_a_room_link_has_the_first_screen_beneath_it_also_after_a_reload(
    ada: Player, visitors: Visitors
) -> None:
    code = ada.opens_a_room()
    guest = visitors.at_a_desk().joins(code, "Bob")
    reaches_depth(guest, 1)
    entries = guest.page.evaluate("history.length")
    guest.reloads()
    guest.sees(f"Room code {code}")
    assert (depth(guest), guest.path) == (1, f"/room/{code}")
    assert guest.page.evaluate("history.length") == entries
    guest.clicks("Back")
    reaches_depth(guest, 0)
    assert guest.path == "/"


def test_a_reload_that_returns_to_the_first_screen_unwinds_the_history(ada: Player) -> None:
    ada.clicks("Settings")
    reaches_depth(ada, 1)
    ada.reloads()
    ada.sees("Start game")
    reaches_depth(ada, 0)
    ada.page.go_back()
    assert ada.page.url == "about:blank"
