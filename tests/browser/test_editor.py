"""The map editor, with a browser's storage and downloads for files."""

from player import Player
from programs import until
from visitors import Visitors

SOUND = "This map is playable."
GAP = "A gap in the outer wall"


def opens_the_editor(player: Player) -> None:
    player.follows("Stages", "Options and more", "Map editor")


def clicks_the_top_wall(player: Player) -> None:
    view = player.finds("Map")
    left, _, right, _ = view.edges
    # A new map has 21 cells a side. They are whole pixels, in a frame of 4.
    cell = (min(view.height, right - left) - 8) // 21
    x, y = view.centre
    player.page.mouse.click(x, y - 10 * cell)


def test_a_draft_outlasts_a_reload_and_is_saved_as_a_download(ada: Player) -> None:
    opens_the_editor(ada)
    ada.sees(SOUND)
    ada.clicks("Paint: Floor")
    clicks_the_top_wall(ada)
    ada.sees(GAP)

    ada.reloads()
    opens_the_editor(ada)
    ada.sees(GAP)
    ada.clicks("Save")
    ada.types("File name", "Gap")
    with ada.page.expect_download() as download:
        ada.presses("Enter")
    assert "Gap" in download.value.suggested_filename
    rows = [line.replace(" ", "") for line in download.value.path().read_text().splitlines()]
    assert "2" + "1" * 9 + "0" + "1" * 9 + "2" in rows


def test_a_hasty_click_does_not_scroll_the_tools(ada: Player) -> None:
    opens_the_editor(ada)
    line = ada.finds("Shape: Line")
    x, y = line.centre
    ada.page.mouse.move(x, y)
    ada.page.mouse.down()
    ada.waits_for_a_frame()
    ada.page.mouse.move(x, y - 10)
    ada.waits_for_a_frame()
    ada.page.mouse.up()
    assert ada.finds("Shape: Line") == line


def test_a_map_is_played_with_one_key(ada: Player) -> None:
    opens_the_editor(ada)
    ada.sees(SOUND)
    ada.presses("p")
    ada.sees("Stage 1 of 1")


def draws_a_gap(player: Player) -> None:
    opens_the_editor(player)
    player.sees(SOUND)
    player.clicks("Paint: Floor")
    clicks_the_top_wall(player)
    player.sees(GAP)


def test_a_drawing_is_kept_if_its_download_is_cancelled(ada: Player) -> None:
    draws_a_gap(ada)
    ada.clicks("Save")
    ada.types("File name", "Gap")
    with ada.page.expect_download() as download:
        ada.presses("Enter")
    download.value.cancel()
    ada.sees("Downloading Gap.txt")
    ada.clicks("New")
    ada.sees("in your downloads")
    ada.clicks("Cancel")

    ada.reloads()
    opens_the_editor(ada)
    ada.sees(GAP)


def test_a_drawing_outlasts_its_draft_being_discarded_in_another_tab(
    ada: Player, visitors: Visitors
) -> None:
    draws_a_gap(ada)
    other = visitors.in_another_tab(ada).opens()
    opens_the_editor(other)
    other.sees(GAP)
    other.clicks("New")
    other.clicks("Discard")
    other.sees(SOUND)

    ada.page.bring_to_front()
    ada.clicks("Back")
    ada.reloads()
    opens_the_editor(ada)
    ada.sees(GAP)


def test_a_shared_map_opens_on_a_phone_from_its_link(ada: Player, visitors: Visitors) -> None:
    opens_the_editor(ada)
    ada.sees(SOUND)
    ada.types("Title", "Pit")
    ada.clicks_to_see("Share", "/map/")
    ada.clicks_away("Done")
    until("the map's address", lambda: ada.path.startswith("/map/"))

    phone = visitors.on_a_phone().opens(ada.path)
    phone.sees("Only games that clear this map")
    phone.clicks_to_see("Play", "Stage 1 of 1")
