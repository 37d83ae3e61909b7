"""Gives each test a server and visitors of its own, in one Chromium."""

import shutil
from collections.abc import Iterator
from pathlib import Path

import pytest
from player import Player
from playwright.sync_api import Browser, sync_playwright
from programs import HOST, TARGET, Server
from visitors import Visitors


@pytest.fixture(scope="session")
def browser() -> Iterator[Browser]:
    chromium = shutil.which("chromium")
    assert chromium, "chromium is not on PATH"
    flags = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1", "--no-proxy-server"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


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
    """Afterwards it keeps a picture of each page, and checks what holds on every page."""
    visitors = Visitors(browser, server.origin)
    yield visitors
    for number, player in enumerate(visitors.players):
        # Hiding the caret takes an inline style, which the page's policy forbids.
        picture = TARGET / f"browser-tests/{request.node.name}-{number}.png"
        player.page.screenshot(path=picture, caret="initial")
    for player in visitors.players:
        player.page.context.close()
    for player in visitors.players:
        assert player.faults == []
        assert [url for url in player.requests if not url.startswith(f"{server.origin}/")] == []


@pytest.fixture
def ada(visitors: Visitors) -> Player:
    """On the start screen, with her name saved."""
    ada = visitors.at_a_desk().opens()
    ada.takes_the_name("Ada")
    return ada
