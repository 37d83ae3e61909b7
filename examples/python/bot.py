"""Takes a snake's seat on a Snakepit server, and plays match after match."""

import argparse
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue

import grpc

from snakepit.v1 import frame_pb2, room_pb2, room_pb2_grpc

# A server holds a seat this long for a player who has lost the stream.
SEAT_HOLD_SECONDS = 15
# People get this long to look at the end of a match.
LINGER_SECONDS = 5
# A proxy whose server has died cancels the stream.
DROPPED = (grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.CANCELLED)
STEPS = {
    frame_pb2.DIRECTION_UP: (0, -1),
    frame_pb2.DIRECTION_RIGHT: (1, 0),
    frame_pb2.DIRECTION_DOWN: (0, 1),
    frame_pb2.DIRECTION_LEFT: (-1, 0),
}


def choose(frame: frame_pb2.Frame, snake: frame_pb2.Snake) -> frame_pb2.Input:
    """Steps toward the nearest fruit, on a cell that is free. Your ideas go here."""
    width, height = frame.board.width, frame.board.height
    taken = {cell for other in frame.snakes for cell in other.cells}
    fruits = [
        divmod(e.cell, width) for e in frame.entities if e.kind == frame_pb2.ENTITY_KIND_FRUIT
    ]
    head_y, head_x = divmod(snake.cells[0], width)
    moves = []
    for direction, (dx, dy) in STEPS.items():
        x, y = head_x + dx, head_y + dy
        if 0 <= x < width and 0 <= y < height and y * width + x not in taken:
            distance = min((abs(x - fx) + abs(y - fy) for fy, fx in fruits), default=0)
            moves.append((distance, direction))
    return frame_pb2.Input(direction=min(moves)[1] if moves else snake.heading)


def connect(server: str, authority: Path | None) -> grpc.Channel:
    """Uses TLS for an https:// address, and trusts `authority` or else the usual ones."""
    scheme, _, address = server.rstrip("/").rpartition("://")
    if scheme != "https" and not authority:
        return grpc.insecure_channel(address)
    roots = authority.read_bytes() if authority else None
    return grpc.secure_channel(address, grpc.ssl_channel_credentials(roots))


class Seat:
    """A place in a room."""

    def __init__(self, args: argparse.Namespace) -> None:
        """Opens or joins the room that the flags ask for, or joins any open one."""
        self.rooms = room_pb2_grpc.RoomServiceStub(connect(args.server, args.ca))
        self.headers = (("authorization", f"Bearer {args.password}"),) if args.password else ()
        entrant = room_pb2.Entrant(player_name=args.name, player_key=args.key, bot=True)
        if args.lockstep:
            create = room_pb2.CreateRoomRequest(
                mode=args.mode, entrant=entrant, private=True, lockstep=True, held=True
            )
            ticket = self.rooms.CreateRoom(create, metadata=self.headers, timeout=5).ticket
        elif args.room:
            join = room_pb2.JoinRoomRequest(code=args.room, entrant=entrant)
            ticket = self.rooms.JoinRoom(join, metadata=self.headers, timeout=5).ticket
        else:
            quick_join = room_pb2.QuickJoinRequest(mode=args.mode, entrant=entrant)
            ticket = self.rooms.QuickJoin(quick_join, metadata=self.headers, timeout=5).ticket
        self.token, self.room = ticket.token, ticket.room
        self.inputs: SimpleQueue[room_pb2.AttendRequest | None] = SimpleQueue()

    def updates(self) -> Iterator[room_pb2.AttendResponse]:
        """Gives the room's messages, and attends again when the link or the server drops."""
        heard = time.monotonic()
        while True:
            self.inputs = SimpleQueue()
            self.inputs.put(room_pb2.AttendRequest(token=self.token))
            try:
                for update in self.rooms.Attend(iter(self.inputs.get, None), metadata=self.headers):
                    heard = time.monotonic()
                    if update.HasField("room"):
                        self.room = update.room
                    yield update
            except grpc.RpcError as error:
                is_late = time.monotonic() - heard > SEAT_HOLD_SECONDS
                if error.code() not in DROPPED or is_late:
                    raise
            finally:
                self.inputs.put(None)
            time.sleep(0.5)

    def play(self, matches: int | None, starts_matches: bool) -> None:
        """Answers each turn, until that many matches are over."""
        finished: set[int] = set()
        last_frame = time.monotonic()
        for update in self.updates():
            frame, is_stopped = update.frame, self.room.state == room_pb2.ROOM_STATE_STOPPED
            if update.HasField("frame"):
                last_frame = time.monotonic()
            for snake in frame.snakes:
                if update.HasField("seat") and snake.seat == update.seat and not is_stopped:
                    # Naming the turn keeps one late answer from delaying all that follow.
                    move = choose(frame, snake)
                    self.inputs.put(room_pb2.AttendRequest(input=move, turn=frame.turn))
            # A result comes again once it is stored.
            if update.HasField("game_over") and self.room.match_number not in finished:
                finished.add(self.room.match_number)
                result = update.game_over
                print(f"{result.description} Length: {result.length}.", flush=True)
                if len(finished) == matches:
                    return
            if starts_matches and self.room.state == room_pb2.ROOM_STATE_WAITING:
                # This message may be older than the last start.
                with suppress(grpc.RpcError):
                    start = room_pb2.StartMatchRequest(token=self.token)
                    self.rooms.StartMatch(start, metadata=self.headers, timeout=5)
            has_people = self.room.spectators or not all(seat.bot for seat in self.room.seats)
            if is_stopped and (not has_people or time.monotonic() - last_frame > LINGER_SECONDS):
                # It may be the host's to ask, or another may have asked first.
                with suppress(grpc.RpcError):
                    again = room_pb2.PlayAgainRequest(token=self.token)
                    self.rooms.PlayAgain(again, metadata=self.headers, timeout=5)

    def leave(self) -> None:
        """Frees the seat at once, if the server is still there."""
        with suppress(grpc.RpcError):
            leave = room_pb2.LeaveRoomRequest(token=self.token)
            self.rooms.LeaveRoom(leave, metadata=self.headers, timeout=5)


def main() -> None:
    """Reads the flags, and reports a refusal in one line."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--server", default="127.0.0.1:50051", metavar="[https://]HOST:PORT")
    parser.add_argument("--ca", type=Path, metavar="FILE", help="a private authority's PEM file")
    parser.add_argument("--password", help="of a private server")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--room", metavar="CODE", help="a room, or LADDER (default: any open one)")
    where.add_argument("--lockstep", action="store_true", help="play built-in bots at full speed")
    parser.add_argument("--mode", default="arena", choices=["arena", "league"])
    parser.add_argument("--name", default="Python")
    parser.add_argument("--key", help="a secret of 16 to 128 bytes that owns the name on a ladder")
    parser.add_argument("--matches", type=int, metavar="N", help="stop after this many")
    args = parser.parse_args()
    try:
        seat = Seat(args)
        print(f"Joined room {args.room or seat.room.code}.", flush=True)
        try:
            seat.play(args.matches, starts_matches=args.lockstep)
        finally:
            seat.leave()
    except grpc.RpcError as error:
        if error.details() != "The tournament is over.":
            sys.exit(f"{args.server}: {error.details()}")
        print(error.details())
    except OSError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
