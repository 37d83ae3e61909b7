"""Games for one, and their replays."""

from pathlib import Path

from player import Player
from programs import Server, until
from visitors import Visitors

COUNT_SOUNDS = """
    globalThis.sounds = 0;
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function () { sounds++; start.call(this); };
    undefined
"""


def plays_into_the_wall(player: Player) -> None:
    player.starts_classic()
    player.presses("ArrowRight")
    player.sees("Game over")


def test_classic_is_played_heard_and_stored(
    ada: Player, visitors: Visitors, server: Server
) -> None:
    ada.page.evaluate(COUNT_SOUNDS)
    plays_into_the_wall(ada)
    ada.clicks("Watch replay")
    ada.sees("Played by Ada")
    assert ada.page.evaluate("sounds") > 0

    server.kill()
    server.start()
    visitors.at_a_desk().opens(ada.path).sees("Played by Ada")


def test_a_challenge_and_the_daily_game_have_links(ada: Player, visitors: Visitors) -> None:
    plays_into_the_wall(ada)
    ada.clicks_to_see("Watch replay", "Played by Ada")

    friend = visitors.at_a_desk().opens(ada.path.replace("/replay/", "/race/"))
    friend.sees("to start")
    friend.presses("Escape")
    friend.sees("more to beat the ghost")
    friend.opens("/daily").sees("Day: Today")


def test_a_replay_has_a_link_and_a_file(ada: Player, visitors: Visitors, tmp_path: Path) -> None:
    plays_into_the_wall(ada)
    ada.clicks("Watch replay")
    ada.sees("Played by Ada")
    assert ada.path.startswith("/replay/")

    friend = visitors.at_a_desk().opens(ada.path)
    friend.sees("Played by Ada")
    with friend.page.expect_download() as download:
        friend.clicks("Save to file")
    file = tmp_path / download.value.suggested_filename
    download.value.save_as(file)
    assert file.match("Classic-*.snakepit")

    friend.follows("Back", "Options and more", "Replays")
    assert friend.path == "/"
    with friend.page.expect_file_chooser() as chooser:
        friend.clicks("Choose a file…")
    chooser.value.set_files(file)
    friend.sees("Seek")


def test_a_hidden_tab_pauses_and_a_reload_comes_back_to_the_game(ada: Player) -> None:
    ada.removes_the_edges()
    ada.starts_classic()
    ada.presses("ArrowRight")
    ada.sees_no_more("Time: 0:00")
    ada.hides_the_tab(True)
    ada.hides_the_tab(False)
    ada.sees("Finish game")
    time = ada.sees("Time: ")

    ada.reloads()
    ada.sees("Finish game")
    assert ada.sees("Time: ") == time
    ada.clicks("Resume")
    ada.sees_no_more(time)


def test_a_reload_comes_back_to_bomber(ada: Player) -> None:
    ada.clicks("Bomber")
    ada.clicks("Start game")
    ada.sees("Time: ")
    ada.sees_no_more("Time: 0:00")
    ada.reloads()
    ada.clicks("Save game")
    ada.sees("Saved")
    assert ada.sees("Time: ") != "Time: 0:00"


def test_a_killed_server_is_reported_and_the_game_goes_on_later(
    ada: Player, server: Server
) -> None:
    ada.starts_classic()
    server.kill()
    ada.sees("Server unavailable")
    server.start()
    ada.clicks("Retry")
    ada.sees("to start")
    ada.presses("ArrowRight")
    ada.sees("Game over")


def test_a_phone_plays_by_touch(visitors: Visitors) -> None:
    phone = visitors.on_a_phone().opens()
    phone.takes_the_name("Bo")
    phone.starts_classic()
    until("the keyboard to go", lambda: not phone.has_a_keyboard_up())
    left, _, right, _ = phone.finds("Playing field").edges
    assert right - left > 320
    phone.swipes(0, -80)
    phone.sees("Game over")

    def opens_the_replay() -> bool:
        # The dialog ignores touches at first, since they were meant for the game.
        # The taps come as quickly as an impatient player's, and one of them must count.
        # Don't wait for the button here: the previous tap may be opening the replay already.
        phone.clicks_if_shown("Watch replay")
        phone.waits_for_a_frame()
        return phone.path.startswith("/replay/")

    until("the replay", opens_the_replay)
