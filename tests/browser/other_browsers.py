"""Firefox and WebKit, through Selenium, since Playwright drives only its own builds of them."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from driver import Tab, Widget
from programs import (
    HOST,
    PATIENCE_SECONDS,
    SCREEN_HEIGHT,
    SCREEN_WIDTH,
    Desktop,
    free_port,
    installed,
    until,
)
from selenium.webdriver import ActionChains, FirefoxOptions, Keys, Remote, WebKitGTKOptions
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.options import ArgOptions
from selenium.webdriver.common.proxy import Proxy, ProxyType
from selenium.webdriver.common.utils import is_connectable
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection

KEYS = {
    "ArrowDown": Keys.ARROW_DOWN,
    "ArrowLeft": Keys.ARROW_LEFT,
    "ArrowRight": Keys.ARROW_RIGHT,
    "ArrowUp": Keys.ARROW_UP,
    "Enter": Keys.RETURN,
    "Escape": Keys.ESCAPE,
    "Space": Keys.SPACE,
}

FIREFOX_PREFERENCES: dict[str, str | int | bool] = {
    # Xvfb has only a software renderer, which Firefox would refuse.
    "webgl.force-enabled": True,
    "network.dns.localDomains": HOST,
    # The back-off that players have, whatever the driver's defaults are.
    "network.websocket.delay-failed-reconnects": True,
    # Firefox's own services must not get round the proxy, or look up their hosts.
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.dns.disabled": True,
    "network.trr.mode": 5,
}

# WebDriver runs no script before the page's own, so this misses errors before the load event.
# The client starts later than that.
WATCH_FOR_ERRORS = """
    window.seenErrors = [];
    addEventListener("error", (event) => seenErrors.push(event.message));
    addEventListener("unhandledrejection", (event) => seenErrors.push(String(event.reason)));
    addEventListener("securitypolicyviolation", ({ effectiveDirective, blockedURI }) => {
        // eframe styles its holders for embedded views inline, and the client has no such views.
        if (!(effectiveDirective.startsWith("style-src") && blockedURI === "inline"))
            seenErrors.push(`${effectiveDirective} forbids ${blockedURI}`);
    });
"""


class WebDriverTab(Tab):
    def __init__(self, browser: Remote, origin: str) -> None:
        super().__init__(origin)
        self.browser = browser
        self.earlier_requests: list[str] = []
        self.earlier_errors: list[str] = []

    @contextmanager
    def navigating(self) -> Iterator[None]:
        """Keeps what the old document has recorded, and watches the new document."""
        self.earlier_requests = self.requests()
        self.earlier_errors = self.errors()
        yield
        self.browser.execute_script(WATCH_FOR_ERRORS)

    def open(self, path: str) -> None:
        with self.navigating():
            self.browser.get(self.origin + path)

    def reload(self) -> None:
        with self.navigating():
            self.browser.refresh()

    def evaluate(self, expression: str) -> Any:  # noqa: ANN401
        return self.browser.execute_script(f"return ({expression})")

    def requests(self) -> list[str]:
        entries = "performance.getEntriesByType('resource').map((entry) => entry.name)"
        return [*self.earlier_requests, *self.evaluate(entries)]

    def errors(self) -> list[str]:
        return [*self.earlier_errors, *self.evaluate("window.seenErrors ?? []")]

    def click(self, widget: Widget) -> None:
        x, y = widget.centre
        actions = ActionBuilder(self.browser, duration=0)
        pointer = actions.pointer_action
        pointer.move_to_location(round(x), round(y)).click()  # type: ignore[no-untyped-call]
        actions.perform()

    def press(self, key: str) -> None:
        self.type(KEYS.get(key, key))

    def type(self, text: str) -> None:
        ActionChains(self.browser).send_keys(text).perform()

    def save_picture(self, file: Path) -> None:
        file.write_bytes(self.browser.get_screenshot_as_png())


@contextmanager
def dead_end() -> Iterator[str]:
    """An address of our own that refuses all connections, as the proxy for every outside host."""
    with socket.socket() as unlistening:
        unlistening.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{unlistening.getsockname()[1]}"


@contextmanager
def launch(desktop: Desktop, driver: list[str], options: ArgOptions) -> Iterator[Remote]:
    """Starts the driver here, so that Selenium's manager, which downloads drivers, never runs."""
    options.timeouts = dict.fromkeys(["pageLoad", "script"], PATIENCE_SECONDS * 1000)
    port = free_port()
    desktop.start(*driver, f"--port={port}")
    until(driver[0], lambda: is_connectable(port, "127.0.0.1"))
    config = ClientConfig(f"http://127.0.0.1:{port}", timeout=2 * PATIENCE_SECONDS)
    browser = Remote(RemoteConnection(client_config=config), options=options)
    try:
        yield browser
    finally:
        browser.quit()


@contextmanager
def firefox(desktop: Desktop, port: int) -> Iterator[Tab]:
    options = FirefoxOptions()
    options.binary_location = installed("firefox-esr")
    # Without a window manager, resizing later would wait in vain for 5 s.
    for argument in ["--width", str(SCREEN_WIDTH), "--height", str(SCREEN_HEIGHT)]:
        options.add_argument(argument)
    for name, value in FIREFOX_PREFERENCES.items():
        options.set_preference(name, value)
    driver = ["geckodriver", "--websocket-port=0", f"--profile-root={desktop.home}"]
    with dead_end() as proxy:
        options.proxy = Proxy(
            {
                "proxyType": ProxyType.MANUAL,
                "httpProxy": proxy,
                "sslProxy": proxy,
                "noProxy": [HOST],
            }
        )
        with launch(desktop, driver, options) as browser:
            yield WebDriverTab(browser, f"http://{HOST}:{port}")


@contextmanager
def webkit(desktop: Desktop, port: int) -> Iterator[Tab]:
    """WebKitGTK can't map a name to loopback, so here alone the page is a secure context."""
    with dead_end() as proxy:
        # WebDriver's proxy capability makes WebKitGTK 2.50 crash at the start now and then.
        variables = dict.fromkeys(["http_proxy", "https_proxy"], f"http://{proxy}")
        desktop.environment.update(variables, no_proxy="127.0.0.1")
        # On a busy machine, WebKitGTK 2.50 now and then corrupts the page's memory at its start.
        # That has only been seen with its WebAssembly compilers on, so this uses its interpreter.
        desktop.environment.update(JSC_useBBQJIT="0", JSC_useOMGJIT="0")
        with launch(desktop, ["WebKitWebDriver"], WebKitGTKOptions()) as browser:
            browser.set_window_rect(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT)
            yield WebDriverTab(browser, f"http://127.0.0.1:{port}")
