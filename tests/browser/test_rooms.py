"""Friends who meet by a link."""

from pathlib import Path

from player import Player
from programs import Server, desktop_client, until
from visitors import Visitors


def test_a_copied_link_asks_for_a_name_once(ada: Player, visitors: Visitors) -> None:
    code = ada.opens_a_room()
    assert ada.path == f"/room/{code}"
    ada.clicks("Copy link")
    notes = ada.page.context.new_page()
    notes.set_content("<input>")
    notes.press("input", "Control+V")
    assert notes.input_value("input") == f"{ada.origin}/room/{code}"
    assert not ada.has_fetched("hangul")

    friend = visitors.at_a_desk().joins(code, "박건후")
    ada.sees("박건후")
    until("the font", lambda: ada.has_fetched("hangul"))

    friend.presses("Escape")
    ada.sees_no_more("박건후")
    friend.opens(f"/room/{code}")
    ada.sees("박건후")


def test_the_bare_address_offers_a_room_that_waits(ada: Player, visitors: Visitors) -> None:
    code = ada.opens_a_room()
    visitors.on_a_phone().opens().clicks(f"Join {code}")
    ada.sees("Players: 2 of")


def test_a_browser_and_a_desktop_play_in_one_room(
    ada: Player, server: Server, tmp_path: Path
) -> None:
    # The window has the same layout as the page.
    x, y = ada.finds("With friends").centre
    ada.follows("Arena", "With friends")
    join_x, join_y = ada.finds("Quick join").centre
    ada.clicks("Quick join")
    ada.sees("Room code ")
    with desktop_client(server, "Desk", tmp_path / "home") as xdotool:

        def joined() -> str | None:
            for spot in [f"{x:.0f} {y:.0f}", f"{join_x:.0f} {join_y:.0f}"]:
                xdotool(f"mousemove {spot} sleep 0.2 click 1 sleep 1")
            return ada.text("Desk")

        until("the desktop to join", joined)
        ada.clicks("Start now")
        ada.sees("Playing field")
        # Nobody steers the desktop's snake, so a line soon tells of its end.
        ada.sees("Desk ")


def test_a_reload_in_mid_match_keeps_the_seat(ada: Player, visitors: Visitors) -> None:
    code = ada.opens_a_room("Bomber")
    friend = visitors.at_a_desk().joins(code, "Bo")
    ada.clicks("Start now")
    friend.sees("Time: ")
    friend.sees_no_more("Time: 0:00")

    friend.page.reload()
    # One who joined anew could only watch. An enemy may have ended the game already.
    until("the seat", lambda: friend.text("Final Score") or friend.text("Bomb ready"))
    if not friend.text("Final Score"):
        friend.presses("Escape")
    friend.sees("Final Score")


def test_a_phone_that_slept_too_long_takes_a_new_seat(visitors: Visitors, server: Server) -> None:
    server.kill()
    server.start(config="seat_hold_seconds = 10\n")
    host = visitors.at_a_desk().opens()
    phone = visitors.on_a_phone().joins(host.opens_a_room(), "Bo")
    host.sees("Players: 2 of")

    debugger = phone.page.context.new_cdp_session(phone.page)
    debugger.send("Debugger.enable")
    debugger.send("Debugger.pause")
    host.sees("Players: 1 of")
    debugger.detach()
    host.sees("Players: 2 of")


def test_a_private_server_asks_for_its_password_at_once(visitors: Visitors, server: Server) -> None:
    password = "open, sesame; 100%"
    server.kill()
    server.start(f"--password={password}")
    player = visitors.at_a_desk().opens()
    player.types("Server password", password)
    player.clicks("Connect")
    player.starts_classic()
    player.presses("ArrowUp")
    player.sees("Game over")


def test_a_bomb_in_versus_knocks_its_owner_out(ada: Player) -> None:
    ada.opens_a_room("Versus")
    ada.clicks("Start now")

    def blows_herself_up() -> str | None:
        ada.presses("Space")
        return ada.text("You're out until the next round.")

    until("the bomb", blows_herself_up)
