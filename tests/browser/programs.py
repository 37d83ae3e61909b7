"""The real server and the other programs, as the tests start and stop them."""

import os
import shutil
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from http import HTTPStatus
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

T = TypeVar("T")
Process = subprocess.Popen[bytes]

TARGET = Path(os.environ.get("CARGO_TARGET_DIR", Path(__file__).parents[2] / "target"))
PROGRAMS = Path(os.environ.get("SNAKEPIT_TEST_PROGRAMS", TARGET / "debug"))
PAGE = Path(os.environ.get("SNAKEPIT_WEB", TARGET / "page"))
# With this variable set, the tests play the page that the feature `page` has embedded.
PAGE_FLAGS = [] if "SNAKEPIT_TEST_EMBEDDED_PAGE" in os.environ else [f"--web={PAGE}"]
# Chromium and Firefox map this name to loopback. As at home, the page is no secure context.
HOST = "snakepit.test"
PATIENCE_SECONDS = 45
# The desktop client's window fits, and so does a page of that size under a browser's toolbars.
SCREEN_WIDTH, SCREEN_HEIGHT = 1000, 800
# No room starts by itself, however slow the machine.
CONFIG = "[rooms]\nwait_seconds = 600\ngather_seconds = 600\n"


def until(what: str, check: Callable[[], T | None]) -> T:
    """Gives the first true value of `check`."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := check()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.05)
    return value


def installed(program: str) -> str:
    path = shutil.which(program)
    assert path, f"{program} is not on PATH"
    return path


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as free:
        return int(free.getsockname()[1])


class Server:
    """A server with a database of its own, which keeps its port across a restart."""

    def __init__(self, folder: Path) -> None:
        self.port = free_port()
        self.origin = f"http://{HOST}:{self.port}"
        self.folder = folder
        self.process: Process | None = None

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


class Desktop:
    """A display and a home folder for one player, so that no other window takes the focus."""

    def __init__(self, home: Path, cleanup: ExitStack) -> None:
        self.home = home
        self.cleanup = cleanup
        folders = ["HOME", "TMPDIR", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"]
        self.environment = {
            "PATH": os.environ["PATH"],
            "LANG": "C.UTF-8",
            "GSETTINGS_BACKEND": "memory",
            "WINIT_X11_SCALE_FACTOR": "1",
            # Without an address, a program would start a session bus that outlives the test.
            "DBUS_SESSION_BUS_ADDRESS": f"unix:path={home}/bus",
            **dict.fromkeys(folders, str(home)),
        }
        screen = ["-screen", "0", f"{SCREEN_WIDTH}x{SCREEN_HEIGHT}x24", "-fbdir", str(home)]
        display = self.start_service(
            "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", *screen
        )
        self.environment["DISPLAY"] = f":{display}"

    def start(self, program: str, *arguments: str, stdout: int | None = None) -> Process:
        """The program and its children end with the desktop."""
        process = subprocess.Popen(
            [installed(program), *arguments],
            env=self.environment,
            stdout=stdout,
            start_new_session=True,
        )
        self.cleanup.enter_context(process)
        self.cleanup.callback(end_group, process)
        return process

    def start_service(self, program: str, *arguments: str) -> str:
        """Gives the address that the program prints when it is ready."""
        process = self.start(program, *arguments, stdout=subprocess.PIPE)
        assert process.stdout
        address = process.stdout.readline().decode().strip()
        assert address, f"{program} has ended"
        return address

    def start_session_bus(self) -> str:
        address = self.environment["DBUS_SESSION_BUS_ADDRESS"]
        self.start_service("dbus-daemon", "--session", "--print-address", f"--address={address}")
        return address

    def run(self, program: str, *arguments: str) -> str:
        command = [installed(program), *arguments]
        return subprocess.check_output(
            command, env=self.environment, text=True, timeout=PATIENCE_SECONDS
        )

    def save_picture(self, file: Path) -> None:
        pixels = subprocess.check_output(["xwdtopnm", "-quiet", self.home / "Xvfb_screen0"])
        file.write_bytes(subprocess.check_output(["pnmtopng"], input=pixels))


def end_group(leader: Process) -> None:
    """Asks first, so that Xvfb removes its socket."""
    with suppress(ProcessLookupError, subprocess.TimeoutExpired):
        os.killpg(leader.pid, signal.SIGTERM)
        leader.wait(PATIENCE_SECONDS)
    with suppress(ProcessLookupError):
        os.killpg(leader.pid, signal.SIGKILL)


@contextmanager
def desktop() -> Iterator[Desktop]:
    # The path of a Unix socket must be short, and a test's own folder may not be.
    with TemporaryDirectory(ignore_cleanup_errors=True) as home, ExitStack() as cleanup:
        yield Desktop(Path(home), cleanup)
