"""A whole evening under one room code: a desktop host, two phones and a latecomer."""

import time
from collections import Counter

from player import Player
from programs import Server, until
from visitors import Visitors

GOAL = 10
SLEEP_SECONDS = 60


class Party:
    """The people in the room by name, and the points that each of them should have."""

    def __init__(self, **people: Player) -> None:
        self.people = people
        self.host = people["Ada"]
        self.points: Counter[str] = Counter()

    def everyone(self, *names: str) -> list[Player]:
        return [self.people[name] for name in names or self.people]

    def changes_to(self, game: str, *names: str) -> None:
        def picks_the_game() -> bool:
            names = self.host.driver.names()
            if "Random game" in names:
                self.host.clicks_if_shown(game)
                return False
            return f"{game} lobby" in names

        # The change fails until the window has found a restarted server again.
        self.host.clicks_until("Change game", picks_the_game)
        for player in self.everyone(*names):
            player.sees(f"{game} lobby")

    def starts(self, *names: str) -> None:
        """Without bots, which would make the points a matter of luck."""
        self.host.sees(f"Players: {len(names)} of")
        self.host.sends_the_bots_away()
        for player in self.everyone(*names):
            # Whoever has chosen Play again is ready already.
            if not player.text("Not ready"):
                player.clicks_away("I'm ready")

    def finishes_versus(self, *ranking: str) -> None:
        """All but the winner finish early, the last first. Nobody dies in the first 90 s."""
        self.host.sees_the_clock_run()
        for name in reversed(ranking[1:]):
            self.people[name].clicks_away("Finish")
        self.counts({name: place for place, name in enumerate(ranking, 1)})

    def lets_the_snakes_crash(self, *names: str) -> None:
        """The starts are random, so the points are checked against the places that are shown."""
        places = {}
        for name in names:
            player = self.people[name]
            player.sees("Final standings")
            is_first = not player.text("Placed #")
            places[name] = 1 if is_first else player.reads_a_number("Placed #")
        self.counts(places)

    def counts(self, places: dict[str, int]) -> None:
        for name, place in places.items():
            behind = sum(other > place for other in places.values())
            has_won = behind == len(places) - 1
            self.points[name] += behind + has_won
        for player in self.everyone(*places):
            self.is_shown_to(player)

    def is_shown_to(self, player: Player) -> None:
        lines = {f"{name}, points so far: {points}" for name, points in self.points.items()}
        until(f"the points {sorted(lines)}", lambda: lines <= {*player.driver.names()})


def test_friends_play_three_games_to_a_podium_through_a_sleep_and_a_restart(
    visitors: Visitors, server: Server
) -> None:
    ada = visitors.at_the_window("Ada")
    code = ada.invites_friends("Versus")
    ada.clicks_to_see("Manage", "Manage room")
    ada.clicks_to_see(f"Points to win: {GOAL}", f"First to {GOAL}")
    ada.clicks_away("Done")
    bo = visitors.on_a_phone().joins(code, "Bo")
    cy = visitors.on_a_phone().joins(code, "Cy")
    party = Party(Ada=ada, Bo=bo, Cy=cy)

    # Di has the link open, but joins only when the first match has begun.
    di = party.people["Di"] = visitors.on_a_phone().opens(f"/room/{code}")
    di.types("Your name", "Di")
    party.starts("Ada", "Bo", "Cy")
    ada.sees_the_clock_run()
    di.clicks("Join")
    di.sees("You'll play in the next match.")
    party.finishes_versus("Ada", "Bo", "Cy")
    assert party.points == {"Ada": 3, "Bo": 1, "Cy": 0}

    # Bo's phone sleeps for four times the seat hold, and the others play on.
    awake = ["Ada", "Cy", "Di"]
    with bo.asleep():
        wakes_at = time.monotonic() + SLEEP_SECONDS
        for game in ["League", "Arena"]:
            party.changes_to(game, *awake)
            party.starts(*awake)
            party.lets_the_snakes_crash(*awake)
        time.sleep(max(0, wakes_at - time.monotonic()))
    party.is_shown_to(bo)

    server.kill()
    server.start()
    # A reloaded page has only what the restarted server gives it.
    cy.reloads()
    cy.sees("Final standings")
    party.is_shown_to(cy)

    # Ada has 3 to 9 points, and needs one or two more wins. Nobody else can get past 8.
    ranking = ["Ada", "Bo", "Cy", "Di"]
    party.changes_to("Versus")
    while True:
        party.starts(*ranking)
        party.finishes_versus(*ranking)
        if party.points["Ada"] >= GOAL:
            break
        ada.clicks_to_see("Play again", "Versus lobby")

    for player in party.everyone():
        player.sees("Ada is the champion!")
    ada.sees(f"Room {code}")
    assert {player.path for player in [bo, cy, di]} == {f"/room/{code}"}
