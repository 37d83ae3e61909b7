"""Friends who meet by a link."""

from player import Player
from programs import Server, until
from visitors import Visitors


def blows_themselves_up(player: Player) -> None:
    def drops_a_bomb() -> str | None:
        player.presses("Space")
        return player.text("You're out until the next round.")

    player.sees("Playing field")
    until("the bomb", drops_a_bomb)


def test_a_copied_link_asks_for_a_name_once(ada: Player, visitors: Visitors) -> None:
    code = ada.opens_a_room()
    assert ada.path == f"/room/{code}"
    ada.clicks("Copy link")
    notes = ada.page.context.new_page()
    notes.set_content("<input>")
    notes.press("input", "Control+V")
    assert notes.input_value("input") == f"{ada.tab.origin}/room/{code}"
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
    phone = visitors.on_a_phone().opens()
    phone.takes_the_name("Bo")
    phone.clicks(f"Join {code}")
    ada.sees("Players: 2 of")


def test_a_browser_and_a_desktop_play_in_one_room(ada: Player, visitors: Visitors) -> None:
    code = ada.opens_a_room("Versus")
    desk = visitors.at_the_window("Desk")
    assert desk.opens_a_room("Versus") == code
    ada.sees("Players: 2 of")
    ada.clicks("Start now")
    blows_themselves_up(desk)
    ada.sees("Desk ")


def test_a_reload_in_mid_match_keeps_the_seat(ada: Player, visitors: Visitors) -> None:
    code = ada.opens_a_room("Bomber")
    friend = visitors.at_a_desk().joins(code, "Bo")
    ada.clicks("Start now")
    friend.sees("Time: ")
    friend.sees_no_more("Time: 0:00")

    friend.reloads()
    # One who joined anew could only watch. An enemy may have ended the game already.
    until("the seat", lambda: friend.text("Final Score") or friend.text("Bomb ready"))
    if not friend.text("Final Score"):
        friend.presses("Escape")
    friend.sees("Final Score")


def test_a_phone_that_slept_too_long_takes_a_new_seat(visitors: Visitors, server: Server) -> None:
    server.kill()
    server.start(config="seat_hold_seconds = 10\n")
    host = visitors.at_a_desk().opens()
    host.takes_the_name("Ada")
    phone = visitors.on_a_phone().joins(host.opens_a_room(), "Bo")
    host.sees("Players: 2 of")

    with phone.asleep():
        host.sees("Players: 1 of")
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
    blows_themselves_up(ada)
