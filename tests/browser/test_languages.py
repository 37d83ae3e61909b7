"""The browser's language, and the files that the page fetches for one."""

from player import Player
from programs import until
from visitors import Visitors


def declared_language(player: Player) -> str | None:
    return player.page.locator("html").get_attribute("lang")


def test_the_page_speaks_the_browsers_language_and_fetches_no_other(visitors: Visitors) -> None:
    player = visitors.at_a_desk("ru-RU").opens()
    player.sees("Скорость: Обычная")
    assert declared_language(player) == "ru"
    fetched = [name for name in ["ru", "ko", "ro", "hu", "hangul"] if player.has_fetched(name)]
    assert fetched == ["ru"]
    player.opens("/room/NONE")
    player.types("Ваше имя", "Жанна")
    player.clicks("Войти")
    player.sees("таким кодом нет.")


def test_korean_brings_its_font(visitors: Visitors) -> None:
    player = visitors.at_a_desk("ko-KR").opens()
    player.sees("게임 시작")
    until("the font", lambda: player.has_fetched("hangul"))


def test_the_setting_holds_at_once_and_after_a_reload(visitors: Visitors) -> None:
    player = visitors.at_a_desk("de-DE").opens()
    player.follows("Settings", "Language: English", "Magyar", "Kész", "Vissza")
    player.sees("Tempó: Normál")
    assert declared_language(player) == "hu"
    player.reloads()
    player.sees("Játék indítása")


def test_a_missing_translation_is_reported_and_choosing_it_again_retries(
    visitors: Visitors,
) -> None:
    player = visitors.at_a_desk("hu-HU")
    player.page.route("**/*.ftl", lambda route: route.abort())
    player.opens().sees("load the translation (Magyar)")
    player.sees("Start game")
    assert declared_language(player) == "en"
    player.page.unroute("**/*.ftl")
    player.follows("Settings", "Language: Magyar", "Magyar")
    until("the translation", lambda: declared_language(player) == "hu")
