"""Friends who stay together in one room, through a phone call and a restart."""

from player import Player
from programs import Server, until
from visitors import Visitors

CONFIG = "seat_hold_seconds = 10\n"


def gives_up(player: Player) -> None:
    """A game that nobody steers may have ended by itself."""

    def is_out() -> bool:
        if any(widget.name == "Finish" for widget in player.widgets()):
            player.presses("Escape")
        player.waits_for_a_frame()
        return bool(player.text("Ha ha"))

    player.sees("Playing field")
    until("the end of the game", is_out)


def test_one_link_outlasts_a_sleeping_host_a_restart_and_a_change_of_game(
    visitors: Visitors, server: Server
) -> None:
    server.kill()
    server.start(config=CONFIG)
    ada = visitors.on_a_phone().opens()
    ada.follows("League", "With friends", "Invite friends")
    ada.types("Your name", "Ada")
    ada.clicks("Save")
    code = ada.sees("Room code ").removeprefix("Room code ")
    ada.sees("QR code")
    bo = visitors.on_a_phone().joins(code, "Bo")
    ada.sees("Players: 2 of")

    debugger = ada.page.context.new_cdp_session(ada.page)
    debugger.send("Debugger.enable")
    debugger.send("Debugger.pause")
    bo.finds("Start now")
    debugger.detach()
    bo.sees_no_more("Start now")

    ada.clicks("Start now")
    bo.sees("Playing field")
    cy = visitors.at_a_desk().opens(f"/room/{code}")
    cy.types("Your name", "Cy")
    cy.clicks("Join")
    for player in [bo, ada]:
        gives_up(player)
    cy.sees("Final standings")
    points = ada.sees("Ada, points so far")

    server.kill()
    server.start(config=CONFIG)
    bo.page.reload()
    assert bo.sees("Ada, points so far") == points
    bo.sees("Final standings")

    def changes_the_game() -> str | None:
        # Until Ada's page has found the server again, it can only report the failure.
        if not ada.text("Versus lobby"):
            ada.follows("Change game", "Versus")
        return cy.text("Versus lobby")

    until("the next game", changes_the_game)
    assert cy.sees("Ada, points so far") == points
    for player in [ada, bo, cy]:
        player.clicks("I'm ready")
    cy.sees("Walls fall in")
    assert {player.path for player in [ada, bo, cy]} == {f"/room/{code}"}
