"""Loading, and what is kept between visits."""

import json

import pytest
from player import Player
from playwright.sync_api import Route, expect
from programs import until
from visitors import Visitors


def test_a_bar_shows_until_the_client_has_come(visitors: Visitors) -> None:
    player = visitors.at_a_desk()
    held: list[Route] = []
    player.page.route("**/*.wasm", lambda route: held.append(route))
    bar = player.opens().page.locator("progress")
    until("the download", lambda: bar.is_visible() and held)
    held[0].continue_()
    player.sees("Start game")
    expect(bar).to_be_hidden()
    assert bar.evaluate("bar => bar.position") == 1


def test_a_browser_without_webgl_is_told_so(visitors: Visitors) -> None:
    player = visitors.at_a_desk()
    player.page.add_init_script("HTMLCanvasElement.prototype.getContext = () => null")
    expect(player.opens().page.get_by_role("status")).to_contain_text("needs WebGL")


@pytest.mark.parametrize(
    "old_browser",
    [
        "delete globalThis.TransformStream",
        "WebAssembly.Module = function () { throw new WebAssembly.CompileError(); }",
    ],
    ids=["streams", "wasm"],
)
def test_an_old_browser_is_told_which_versions_work(visitors: Visitors, old_browser: str) -> None:
    player = visitors.at_a_desk()
    player.page.add_init_script(old_browser)
    status = player.opens().page.get_by_role("status")
    expect(status).to_contain_text("too old")
    expect(status).to_contain_text("Safari 16")


def test_the_canvas_fits_the_space_above_an_iphones_keyboard(visitors: Visitors) -> None:
    player = visitors.on_a_phone().opens()
    player.sees("Start game")
    canvas = player.page.locator("#game")
    # Safari's keyboard changes only the visual viewport, which Chromium can't emulate.
    change_viewport = """(values) => {
        for (const [name, value] of Object.entries(values))
            Object.defineProperty(visualViewport, name, { value, configurable: true });
        visualViewport.dispatchEvent(new Event("resize"));
    }"""
    player.page.evaluate(change_viewport, {"height": 380, "offsetTop": 120})
    assert canvas.bounding_box() == {"x": 0, "y": 120, "width": 360, "height": 380}
    until("the client to resize", lambda: canvas.evaluate("canvas => canvas.height") == 380)
    player.page.evaluate(change_viewport, {"scale": 2})
    assert canvas.bounding_box() == {"x": 0, "y": 0, "width": 360, "height": 640}


def test_the_chosen_game_is_kept_and_damaged_settings_are_reported(ada: Player) -> None:
    ada.clicks("Arena")
    ada.reloads()
    ada.sees("Opponents")
    ada.page.evaluate("localStorage.setItem('snakepit.settings', '{')")
    ada.reloads()
    ada.sees("Your settings file was damaged")


def test_a_wrong_link_is_explained(ada: Player) -> None:
    for path, title in [("/room/NONE", "Can't join"), ("/replay/99", "Can't open the replay")]:
        ada.opens(path).sees(title)
        ada.clicks("OK")
        until("the start screen's address", lambda: ada.path == "/")


def test_each_tab_stores_only_what_it_changed(visitors: Visitors) -> None:
    first = visitors.at_a_desk().opens()
    first.sees("Start game")
    second = visitors.in_another_tab(first).opens()
    second.sees("Start game")
    first.page.bring_to_front()
    first.takes_the_name("Ada")
    first.clicks("Settings")
    first.clicks("Theme: Light")
    second.page.bring_to_front()
    second.clicks("Speed: Fast")
    stored = json.loads(second.page.evaluate("localStorage['snakepit.settings']"))
    assert (stored["name"], stored["theme"]) == ("Ada", "light")
    assert stored["options"]["classic"]["speed"] == "fast"
    assert len(stored["servers"]) == 1


def test_a_phone_gets_touch_controls_before_it_is_touched(visitors: Visitors) -> None:
    phone = visitors.on_a_phone().opens()
    phone.sees("League")
    phone.presses("Enter")
    phone.sees("Playing field")
    assert phone.text("Swipe")
