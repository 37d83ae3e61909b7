"""Several people at one keyboard."""

from programs import until
from visitors import Visitors


def test_a_win_is_counted_once_however_often_its_result_is_reloaded(visitors: Visitors) -> None:
    party = visitors.at_a_desk().opens()
    party.takes_the_name("Ada")
    party.follows("Versus", "With friends", "Same screen", "Rounds to win: 1")
    party.sees("Press to join")
    party.presses("Space")
    party.finds("Name for player A")
    party.presses("w")
    party.finds("Name for player B")
    party.clicks("Start match")

    def second_player_bombs() -> str | None:
        party.presses("e")
        return party.text("Ada, points so far")

    tally = until("the end of the match", second_player_bombs)
    assert tally.endswith(": 2")
    for _ in range(2):
        party.reloads()
        party.sees("Ada wins")
        assert party.sees("Ada, points so far") == tally
