"""Gives each test a server and visitors of its own. All tests share one Chromium."""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

import pytest
from chromium import chromium
from player import Player
from playwright.sync_api import Browser
from programs import TARGET, Server
from visitors import Visitors

PICTURES = TARGET / "browser-tests"


@pytest.fixture(scope="session")
def browser() -> Iterator[Browser]:
    with chromium() as browser:
        yield browser


@pytest.fixture
def server(tmp_path: Path) -> Iterator[Server]:
    server = Server(tmp_path)
    try:
        server.start()
        yield server
    finally:
        server.kill()


@pytest.fixture
def visitors(
    browser: Browser, server: Server, request: pytest.FixtureRequest
) -> Iterator[Visitors]:
    """Afterwards it keeps a picture of each screen, and checks that no player met a fault."""
    with ExitStack() as cleanup:
        visitors = Visitors(browser, server, cleanup)
        yield visitors
        PICTURES.mkdir(parents=True, exist_ok=True)
        for number, player in enumerate(visitors.players):
            player.driver.save_picture(PICTURES / f"{request.node.name}-{number}.png")
        assert [fault for player in visitors.players for fault in player.driver.faults()] == []


@pytest.fixture
def ada(visitors: Visitors) -> Player:
    """On the start screen, with her name saved."""
    ada = visitors.at_a_desk().opens()
    ada.takes_the_name("Ada")
    return ada
