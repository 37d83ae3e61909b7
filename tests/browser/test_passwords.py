"""Typing a private server's password, and which server gets the stored secrets."""

import json

import pytest
from player import Player
from playwright.sync_api import Request, WebSocket
from programs import Server, until
from visitors import Visitors

PASSWORD = "open sesame"


@pytest.fixture
def private(server: Server) -> Server:
    server.kill()
    server.start(f"--password={PASSWORD}")
    return server


def is_asked_for_the_password(player: Player) -> None:
    player.finds("Server password")
    until("the keyboard", player.has_a_keyboard_up)
    player.waits_for_a_frame()


@pytest.mark.usefixtures("private")
def test_a_name_does_not_leak_into_the_password(visitors: Visitors) -> None:
    player = visitors.at_a_desk().opens()
    player.follows("Cancel", "Change your name")
    player.types("Your name", "Ada")
    player.clicks_within_a_frame("Save")
    player.clicks("Enter password")
    is_asked_for_the_password(player)
    player.page.keyboard.type(PASSWORD)
    player.presses("Enter")
    player.sees(", online")
    assert player.page.locator("input[type=text]").input_value() == ""


@pytest.mark.usefixtures("private")
@pytest.mark.parametrize("commits", [True, False])
def test_a_composing_keyboard_types_the_password(visitors: Visitors, commits: bool) -> None:
    player = visitors.on_a_phone().opens()
    player.follows("Cancel", "Change your name", "Your name")
    until("the keyboard", player.has_a_keyboard_up)
    player.composes("Ada", commits=commits)
    player.follows("Save", "Enter password")
    is_asked_for_the_password(player)
    autocorrect = player.page.locator("input[type=text]").get_attribute("autocorrect")
    player.composes("opens")
    player.deletes_by_composing_keyboard()
    player.page.keyboard.insert_text(" ")
    player.composes("sesame", commits=commits)
    assert player.text("sesame") is None
    player.clicks("Connect")
    player.sees(", online")
    assert autocorrect == "off"


@pytest.mark.usefixtures("private")
def test_a_password_with_a_trailing_space_takes_one_seat(visitors: Visitors) -> None:
    player = visitors.at_a_desk().opens()
    is_asked_for_the_password(player)
    player.page.keyboard.insert_text(f"{PASSWORD} ")
    player.clicks("Connect")
    player.starts_classic()
    player.presses("ArrowUp")
    player.sees("Game over")
    player.clicks("Menu")
    player.takes_the_name("Ada")
    player.opens_a_room()
    player.sees("Players: 1 of")


def test_another_server_at_the_address_gets_no_secret_from_an_open_tab(
    visitors: Visitors, private: Server
) -> None:
    player = visitors.at_a_desk().opens()
    is_asked_for_the_password(player)
    player.page.keyboard.insert_text(PASSWORD)
    player.presses("Enter")
    player.starts_classic()
    settings = json.loads(player.page.evaluate("localStorage['snakepit.settings']"))
    [account] = settings["servers"].values()
    place, _ = json.loads(player.page.evaluate("sessionStorage['snakepit.tab']"))
    token = place["Solo"]["token"]

    private.kill()
    player.sees("Server unavailable")
    sent: list[Request] = []
    sockets: list[WebSocket] = []
    player.page.on("request", lambda request: sent.append(request))
    player.page.on("websocket", lambda socket: sockets.append(socket))
    private.start("--password=chalk", database="other.db")
    player.clicks("Retry")
    player.sees("A different server")
    player.reloads()
    player.sees("A different server")
    player.clicks("Back")
    is_asked_for_the_password(player)

    bodies = b"".join(request.post_data_buffer or b"" for request in sent)
    assert any(request.url.endswith("/GetProfile") for request in sent)
    assert not any("authorization" in request.headers for request in sent)
    assert account["key"].encode() not in bodies and token.encode() not in bodies
    assert sockets == []

    private.kill()
    private.start(f"--password={PASSWORD}")
    player.opens().clicks("Start game")
    player.sees("to start")


def test_a_game_that_reconnects_at_once_to_another_server_keeps_its_token(
    visitors: Visitors, server: Server
) -> None:
    player = visitors.at_a_desk().opens()
    player.sees("Start game")
    # The wall clock stands still, so the first server's proof never runs out by age.
    player.page.evaluate("() => { const now = Date.now(); Date.now = () => now; }")
    sockets: list[list[bytes | str]] = []

    def record(socket: WebSocket) -> None:
        frames: list[bytes | str] = []
        sockets.append(frames)
        socket.on("framesent", lambda frame: frames.append(frame))

    player.page.on("websocket", record)
    player.starts_classic()
    until("the game's socket", lambda: player.sees("to start") and any(sockets))
    server.kill()
    server.start(database="other.db")
    player.sees("Server unavailable")
    player.clicks("Retry")
    player.sees("Server unavailable")
    player.sees("A different server")
    assert not any(sockets[1:])
