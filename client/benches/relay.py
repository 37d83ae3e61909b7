"""A TCP relay on loopback that behaves like distance. Bytes keep their order."""

import random
import socket
import threading
import time
from contextlib import suppress
from queue import Queue


def start(server: str, round_trip: float, jitter: float) -> str:
    """Gives the address that leads to `server`. Times are in seconds, and the round trip
    varies by `jitter` either way. The relay lasts as long as the program."""
    listener = socket.create_server(("127.0.0.1", 0))
    host, port = server.rsplit(":", 1)
    rng = random.Random(1)

    def receive(source: socket.socket, underway: Queue[tuple[float, bytes]]) -> None:
        with suppress(OSError):
            while data := source.recv(65536):
                delay = (round_trip + rng.uniform(-jitter, jitter)) / 2
                underway.put((time.monotonic() + delay, data))
        underway.put((0, b""))

    def deliver(underway: Queue[tuple[float, bytes]], sink: socket.socket) -> None:
        with suppress(OSError):
            while (item := underway.get())[1]:
                time.sleep(max(0, item[0] - time.monotonic()))
                sink.sendall(item[1])
            sink.shutdown(socket.SHUT_WR)

    def accept() -> None:
        while True:
            near, _ = listener.accept()
            far = socket.create_connection((host, int(port)))
            for source, sink in (near, far), (far, near):
                sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                underway: Queue[tuple[float, bytes]] = Queue()
                threading.Thread(target=receive, args=(source, underway), daemon=True).start()
                threading.Thread(target=deliver, args=(underway, sink), daemon=True).start()

    threading.Thread(target=accept, daemon=True).start()
    return f"127.0.0.1:{listener.getsockname()[1]}"
