"""The real server and the real desktop client, as the tests start and stop them."""

import os
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from http import HTTPStatus
from http.client import HTTPConnection
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

TARGET = Path(os.environ.get("CARGO_TARGET_DIR", Path(__file__).parents[2] / "target"))
PROGRAMS = Path(os.environ.get("SNAKEPIT_TEST_PROGRAMS", TARGET / "debug"))
PAGE = Path(os.environ.get("SNAKEPIT_WEB", TARGET / "page"))
# With this variable set, the tests play the page that the feature `page` has embedded.
PAGE_FLAGS = [] if "SNAKEPIT_TEST_EMBEDDED_PAGE" in os.environ else [f"--web={PAGE}"]
# Chromium maps this name to loopback. As on a home network, the page is no secure context.
HOST = "snakepit.test"
PATIENCE_SECONDS = 45
# No room starts by itself, however slow the machine.
CONFIG = "[rooms]\nwait_seconds = 600\ngather_seconds = 600\n"


def until(what: str, check: Callable[[], T | None]) -> T:
    """Gives the first true value of `check`."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := check()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.05)
    return value


class Server:
    """A server with a database of its own, which keeps its port across a restart."""

    def __init__(self, folder: Path) -> None:
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port: int = free.getsockname()[1]
        self.origin = f"http://{HOST}:{self.port}"
        self.folder = folder
        self.process: subprocess.Popen[bytes] | None = None

    def start(self, *flags: str, config: str = "", database: str = "snakepit.db") -> None:
        (self.folder / "server.toml").write_text(CONFIG + config)
        self.process = subprocess.Popen(
            [
                PROGRAMS / "snakepit-server",
                f"--listen=127.0.0.1:{self.port}",
                f"--database={self.folder / database}",
                f"--config={self.folder / 'server.toml'}",
                *PAGE_FLAGS,
                *flags,
            ]
        )
        until("the server", self.is_serving)

    def is_serving(self) -> bool:
        """The port opens before the database does, so only an answer shows that both are ready."""
        assert self.process and self.process.poll() is None, "the server has ended"
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)) as probe:
            try:
                probe.request("GET", "/health")
                return probe.getresponse().status == HTTPStatus.OK
            except OSError:
                return False

    def kill(self) -> None:
        if self.process:
            self.process.kill()
            self.process.wait()


@contextmanager
def desktop_client(server: Server, name: str, home: Path) -> Iterator[Callable[[str], None]]:
    """Opens the window on Arena, on a display of its own, and gives a way to run xdotool there."""
    (home / "snakepit").mkdir(parents=True)
    (home / "snakepit/settings.toml").write_text("version = 1\nvolume = 0\nmode = 'arena'\n")
    screen = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1000x700x24"]
    with subprocess.Popen(screen, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            assert xvfb.stdout
            environment = {
                "PATH": os.environ["PATH"],
                "DISPLAY": f":{xvfb.stdout.readline().strip()}",
                "WINIT_X11_SCALE_FACTOR": "1",
                **dict.fromkeys(["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"], str(home)),
            }

            def xdotool(script: str) -> None:
                command = ["xdotool", *script.split()]
                subprocess.run(command, env=environment, check=True, timeout=PATIENCE_SECONDS)

            flags = [f"--server=127.0.0.1:{server.port}", f"--name={name}"]
            with subprocess.Popen(
                [PROGRAMS / "snakepit-client", *flags], env=environment
            ) as window:
                try:
                    xdotool("search --sync --onlyvisible --name Snakepit windowfocus --sync")
                    yield xdotool
                finally:
                    window.kill()
        finally:
            xvfb.terminate()
