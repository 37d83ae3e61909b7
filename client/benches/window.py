#!/usr/bin/env python3
"""Measures the real window on a virtual screen, against a server on loopback.
With --rtt, a relay between the two delays every write.

Builds the programs, then prints one JSON line for each figure. Needs Xvfb and xdotool.

first_frame    From starting the program until the screen's pixels change.
still_screen   Frames painted in 5 s on a start screen that is left alone.
*_cpu          The client's own time a frame: from taking the input until the
               triangles are ready for the driver, as its frame log gives it.
bomber_key     From a key press until the map has moved in the screen's pixels.
bomber_stop    How far the player, drawn standing after a walk, is from where the server
               then says that the walk ended.
*_pace         The time of a turn over 12 s at the fast speed, against what it should be.
arena_turn     How many of 100 keys, at turbo speed, turned the snake at the cell where the
               frame log last had its head.
"""

import argparse
import ctypes
import json
import math
import mmap
import os
import random
import socket
import statistics
import struct
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import cycle, islice, pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import relay

ROOT = Path(__file__).resolve().parents[2]
WIDTH, HEIGHT = 1000, 700
SAMPLE_SECONDS = 5
SEATS = 26
# Where to click, beginning with "Options and more" on the start screen.
WATCH_A_DEMO = (555, 422), (295, 347)
WATCH_BOTS = (555, 470), (118, 347)
CLOCKWISE = {"Up": (0, -1), "Right": (1, 0), "Down": (0, 1), "Left": (-1, 0)}

# Watch bots opens a full Arena at once, and Bomber is open ground with one slow enemy.
SERVER_CONFIG = f"""
[rooms]
default_players = {SEATS}
betting_seconds = 1

[modes.bomber]
width = 41
height = 41
box_percent = 1
enemies = 1
enemy_speed = 2
"""


class Painted(NamedTuple):
    """A line of the client's frame log."""

    at: float
    seconds: float
    snakes: float
    longest: float
    turn: float
    drawn_x: float
    drawn_y: float
    x: float
    y: float


class Screen:
    """The pixels and the keyboard of an Xvfb."""

    def __init__(self, display: str, dump: Path) -> None:
        self.display = display
        with dump.open("rb") as file:
            self.memory = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        header = struct.unpack_from(">20I", self.memory)
        self.start, self.stride = header[0] + 12 * header[19], header[12]
        # Starting xdotool for a key would add its own start-up to the time measured.
        self.x11 = ctypes.CDLL("libX11.so.6")
        self.xtest = ctypes.CDLL("libXtst.so.6")
        self.x11.XOpenDisplay.restype = ctypes.c_void_p
        self.link = ctypes.c_void_p(self.x11.XOpenDisplay(display.encode()))

    def patch(self, x: int, y: int, side: int = 64) -> list[bytes]:
        rows = (self.start + row * self.stride + 4 * x for row in range(y, y + side))
        return [self.memory[row : row + 4 * side] for row in rows]

    def hold(self, key: str, down: bool) -> None:
        symbol = self.x11.XStringToKeysym(key.encode())
        code = self.x11.XKeysymToKeycode(self.link, symbol)
        self.xtest.XTestFakeKeyEvent(self.link, code, down, 0)
        self.x11.XFlush(self.link)

    def tap(self, *keys: str, pause: float = 0.3) -> None:
        for key in keys:
            self.hold(key, True)
            self.hold(key, False)
            time.sleep(pause)

    def click(self, *spots: tuple[int, int]) -> None:
        for x, y in spots:
            script = f"xdotool sleep 0.5 mousemove {x} {y} sleep 0.2 click 1"
            subprocess.run(script.split(), env=os.environ | {"DISPLAY": self.display}, check=True)


def wait_for(done: Callable[[], object], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not done():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.001)
    return True


def require(done: Callable[[], object], what: str) -> None:
    if not wait_for(done, 60):
        raise SystemExit(f"Gave up waiting for {what}.")


@contextmanager
def running(command: list[str], env: dict[str, str]) -> Iterator[int]:
    """Gives the descriptor of the program's output, and ends the program afterwards."""
    with subprocess.Popen(command, env=os.environ | env, stdout=subprocess.PIPE) as child:
        assert child.stdout is not None
        try:
            yield child.stdout.fileno()
        finally:
            child.terminate()


@dataclass
class Bench:
    programs: Path
    folder: Path
    screen: Screen
    server: str

    def log(self, since: float = 0) -> list[Painted]:
        whole_lines = (self.folder / "frames.log").read_text().split("\n")[:-1]
        frames = (Painted(*map(float, line.split())) for line in whole_lines)
        return [frame for frame in frames if frame.at >= since]

    def last(self) -> Painted:
        with (self.folder / "frames.log").open("rb") as log:
            log.seek(max(0, log.seek(0, os.SEEK_END) - 400))
            return Painted(*map(float, log.read().split(b"\n")[-2].split()))

    @contextmanager
    def window(self, mode: str, speed: str = "") -> Iterator[float]:
        """Opens the start screen on a mode, and gives the seconds to its first pixels."""
        settings = self.folder / "snakepit" / "settings.toml"
        settings.parent.mkdir(exist_ok=True)
        settings.write_text(f'version = 1\nmode = "{mode}"\noptions.{mode}.speed = "{speed}"')
        env = {
            "DISPLAY": self.screen.display,
            "WAYLAND_DISPLAY": "",
            "XDG_CONFIG_HOME": str(self.folder),
            "SNAKEPIT_FRAME_LOG": str(self.folder / "frames.log"),
        }

        def is_lit() -> bool:
            return any(map(any, self.screen.patch(20, 20)))

        require(lambda: not is_lit(), "an empty screen")
        began = time.monotonic()
        with running([str(self.programs / "snakepit-client"), "--server", self.server], env):
            require(is_lit, "the first frame")
            delay = time.monotonic() - began
            focus = ["xdotool", "search", "--sync", "--name", "^Snakepit$", "windowfocus"]
            subprocess.run(focus, env=os.environ | env, check=True)
            time.sleep(1.5)
            yield delay


def report(figure: str, seconds: list[float]) -> None:
    if not seconds:
        raise SystemExit(f"{figure} got no samples.")
    ordered = sorted(1000 * value for value in seconds)
    line = {
        "figure": figure,
        "samples": len(ordered),
        "median_ms": round(statistics.median(ordered), 2),
        "p95_ms": round(ordered[int(0.95 * len(ordered))], 2),
        "max_ms": round(ordered[-1], 2),
    }
    print(json.dumps(line), flush=True)


def first_frame(bench: Bench) -> None:
    delays = []
    for _ in range(7):
        with bench.window("classic") as delay:
            delays.append(delay)
    report("first_frame", delays)


def still_screen(bench: Bench) -> None:
    with bench.window("classic"):
        began = time.time()
        time.sleep(SAMPLE_SECONDS)
        line = {"figure": "still_screen", "repaints": len(bench.log(began))}
        print(json.dumps(line), flush=True)


def classic_cpu(bench: Bench) -> None:
    """Plays the last 60 turns of a demo, in which the snake is at least 400 long."""
    for _ in range(3):
        with bench.window("classic"):
            bench.screen.click(*WATCH_A_DEMO)
            require(lambda: bench.log()[-1].snakes, "the demo")
            bench.screen.tap("End", pause=1.5)
            bench.screen.tap(*["Left"] * 60, pause=0.03)
            bench.screen.tap("Return")
            began = time.time()
            time.sleep(SAMPLE_SECONDS)
            if seconds := [line.seconds for line in bench.log(began) if line.longest >= 400]:
                break
    report("classic_cpu", seconds)


def arena_cpu(bench: Bench) -> None:
    """Watches bots, with the whole field in view, for as long as all are alive."""
    with bench.window("arena"):
        bench.screen.click(*WATCH_BOTS)
        require(lambda: bench.log()[-1].snakes == SEATS, "a full Arena")
        time.sleep(1.2)
        began = time.time()
        time.sleep(SAMPLE_SECONDS)
        report("arena_cpu", [line.seconds for line in bench.log(began) if line.snakes == SEATS])


def time_key(screen: Screen, key: str) -> float | None:
    """Two patches far apart must change, which the one enemy can't bring about."""
    places = [(150, 120), (520, 440)]
    before = {place: screen.patch(*place) for place in places}
    began = time.monotonic()
    screen.hold(key, True)
    moved = wait_for(lambda: all(screen.patch(*at) != before[at] for at in places), 0.5)
    delay = time.monotonic() - began
    screen.hold(key, False)
    return delay if moved else None


def bomber_key(bench: Bench) -> None:
    """A press against a wall moves nothing, and is left out."""
    with bench.window("bomber"):
        bench.screen.tap("Return", pause=2)
        delays = []
        for press, key in enumerate(islice(cycle(["Right", "Left", "Down", "Up"]), 60)):
            delays.append(time_key(bench.screen, key))
            # Uneven pauses spread the presses over the server's tick.
            time.sleep(0.4 + press * 0.0073 % 0.034)
        report("bomber_key", [delay for delay in delays if delay is not None])


def bomber_stop(bench: Bench) -> None:
    """Each walk holds one key, then two, and then the second, as fingers do at a corner."""
    rng, keys, misses = random.Random(1), list(CLOCKWISE), []
    with bench.window("bomber"):
        bench.screen.tap("Return", pause=2)
        for walk in range(20):
            first, second = keys[walk % 4], keys[(walk + rng.choice([1, 3])) % 4]
            for key, down in (first, True), (second, True), (first, False):
                bench.screen.hold(key, down)
                time.sleep(rng.uniform(0.05, 0.3))
            bench.screen.hold(second, False)
            time.sleep(0.12)
            guess = bench.last()
            time.sleep(0.6)
            end = bench.last()
            if end.x >= 0:
                misses.append(math.dist((guess.drawn_x, guess.drawn_y), (end.x, end.y)))
    line = {
        "figure": "bomber_stop",
        "samples": len(misses),
        "median_cells": round(statistics.median(misses), 3),
        "max_cells": round(max(misses), 3),
    }
    print(json.dumps(line), flush=True)


def pace(bench: Bench, mode: str, turn_seconds: float) -> None:
    """Steers round a square, with a key on every third turn."""
    with bench.window(mode, "fast"):
        bench.screen.tap("Return", pause=2)
        began = time.time()
        keys = islice(cycle(CLOCKWISE), 1, int(12 / turn_seconds / 3))
        for corner, key in enumerate(keys):
            time.sleep(max(0, began + (3 * corner - 0.5) * turn_seconds - time.time()))
            bench.screen.tap(key, pause=0)
        first_shown = {line.turn: line.at for line in reversed(bench.log(began)) if line.turn}
    slope = statistics.linear_regression(list(first_shown), list(first_shown.values())).slope
    ratio = round(slope / turn_seconds, 4)
    line = {"figure": f"{mode}_pace", "turns": len(first_shown), "ratio": ratio}
    print(json.dumps(line), flush=True)


def classic_pace(bench: Bench) -> None:
    pace(bench, "classic", 0.09)


def stages_pace(bench: Bench) -> None:
    pace(bench, "stages", 0.15)


def circle_in_arena(bench: Bench, rng: random.Random) -> list[bool]:
    """Turns clockwise at random moments for one life, and tells which keys hit their cell."""
    bench.screen.tap("Return")
    require(lambda: bench.last().turn, "the match")
    start, moved = next(line for line in bench.log() if line.x >= 0), bench.last()
    ways = list(CLOCKWISE.values())
    step = int((moved.x - start.x) / moved.turn), int((moved.y - start.y) / moved.turn)
    heading = ways.index(step)
    aimed = []
    for key in islice(cycle(CLOCKWISE), heading + 1, heading + 41):
        time.sleep(rng.uniform(0.2, 0.33))
        if (seen := bench.last()).x < 0:
            break
        bench.screen.tap(key, pause=0)
        aimed.append((int(seen.drawn_x), int(seen.drawn_y)))
    time.sleep(1)
    heads = {line.turn: (int(line.x), int(line.y)) for line in bench.log() if line.x >= 0}
    steps = [(one, (to[0] - one[0], to[1] - one[1])) for one, to in pairwise(heads.values())]
    corners = [cell for (_, before), (cell, after) in pairwise(steps) if before != after]
    # The last keys of a life may have come after its end.
    return [cell == corner for cell, corner in zip(aimed, corners, strict=False)]


def arena_turn(bench: Bench) -> None:
    rng = random.Random(1)
    hits: list[bool] = []
    for _ in range(20):
        if len(hits) < 100:
            with bench.window("arena", "turbo"):
                hits += circle_in_arena(bench, rng)
    line = {"figure": "arena_turn", "keys": len(hits[:100]), "on_the_cell": sum(hits[:100])}
    print(json.dumps(line), flush=True)


FIGURES = [first_frame, still_screen, classic_cpu, arena_cpu]
FIGURES += [bomber_key, bomber_stop, classic_pace, stages_pace, arena_turn]


def free_address() -> str:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return f"127.0.0.1:{listener.getsockname()[1]}"


def main() -> None:
    layout = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=layout)
    parser.add_argument("--release", action="store_true", help="not the build of cargo run")
    parser.add_argument("--only", nargs="+", choices=[figure.__name__ for figure in FIGURES])
    parser.add_argument("--rtt", type=float, default=0, help="the round trip, in ms")
    parser.add_argument("--jitter", type=float, default=20, help="ms either way, with --rtt")
    parser.add_argument("--programs", type=Path, help="a folder of programs that are built already")
    args = parser.parse_args()
    if not args.programs:
        subprocess.run(["cargo", "build", *["--release"] * args.release], cwd=ROOT, check=True)
    target = ROOT / os.environ.get("CARGO_TARGET_DIR", "target")
    programs = args.programs or target / ("release" if args.release else "debug")

    with TemporaryDirectory() as folder:
        config, address = Path(folder, "server.toml"), free_address()
        config.write_text(SERVER_CONFIG)
        server = [str(programs / "snakepit-server"), "--listen", address]
        server += ["--config", str(config), "--database", f"{folder}/bench.db"]
        xvfb = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-fbdir", folder]
        xvfb += ["-screen", "0", f"{WIDTH}x{HEIGHT}x24"]
        with running(server, {"SNAKEPIT_LOG_LEVEL": "warn"}), running(xvfb, {}) as output:
            with open(output, closefd=False) as lines:
                display = f":{lines.readline().strip()}"
            screen = Screen(display, Path(folder, "Xvfb_screen0"))
            if args.rtt:
                address = relay.start(address, args.rtt / 1000, args.jitter / 1000)
            for figure in FIGURES:
                if not args.only or figure.__name__ in args.only:
                    figure(Bench(programs, Path(folder), screen, address))


if __name__ == "__main__":
    main()
