"""A small bot that speaks Battlesnake's HTTP API, with only the standard library."""

import argparse
import json
import os
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

STEPS = {"up": (0, 1), "right": (1, 0), "down": (0, -1), "left": (-1, 0)}


def choose(request: dict[str, Any]) -> str:
    """Steps toward the nearest food, on a cell that is free. Your ideas go here."""
    board, head = request["board"], request["you"]["head"]
    taken = {(part["x"], part["y"]) for snake in board["snakes"] for part in snake["body"]}
    moves = []
    for move, (dx, dy) in STEPS.items():
        x, y = head["x"] + dx, head["y"] + dy
        if 0 <= x < board["width"] and 0 <= y < board["height"] and (x, y) not in taken:
            distances = (abs(x - food["x"]) + abs(y - food["y"]) for food in board["food"])
            moves.append((min(distances, default=0), move))
    return min(moves)[1] if moves else "up"


class Bot(BaseHTTPRequestHandler):
    """Answers the four calls of the API."""

    # These two keep the connection open, and send each answer at once.
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        """Says who the bot is."""
        self.answer({"apiversion": "1", "color": "#3776ab"})

    def do_POST(self) -> None:
        """Of /start, /move and /end, only /move needs an answer."""
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.answer({"move": choose(request)} if self.path.endswith("/move") else {})

    def answer(self, reply: dict[str, str]) -> None:
        """Sends it as JSON, without a line in the log."""
        body = json.dumps(reply).encode()
        self.send_response_only(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


class Server(ThreadingHTTPServer):
    """A tournament plays several games at once, and each connects by itself."""

    request_queue_size = 128


def main() -> None:
    """Serves until Ctrl-C."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=os.environ.get("PORT", "8000"))
    with Server(("127.0.0.1", parser.parse_args().port), Bot) as server:
        print(f"Listening on http://127.0.0.1:{server.server_port}", flush=True)
        with suppress(KeyboardInterrupt):
            server.serve_forever()


if __name__ == "__main__":
    main()
