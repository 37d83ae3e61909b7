"""Takes an Arena seat on a Snakepit server, and plays one match."""

import argparse
import sys
from queue import SimpleQueue

import grpc

from snakepit.v1 import frame_pb2, room_pb2, room_pb2_grpc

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


def play(server: str, code: str | None, name: str, password: str | None) -> None:
    """Joins a room, and answers each turn until the server sends the result."""
    rooms = room_pb2_grpc.RoomServiceStub(grpc.insecure_channel(server))
    headers = (("authorization", f"Bearer {password}"),) if password else ()
    entrant = room_pb2.Entrant(player_name=name, bot=True)
    if code:
        join = room_pb2.JoinRoomRequest(code=code, entrant=entrant)
        ticket = rooms.JoinRoom(join, metadata=headers, timeout=5).ticket
    else:
        quick_join = room_pb2.QuickJoinRequest(mode="arena", entrant=entrant)
        ticket = rooms.QuickJoin(quick_join, metadata=headers, timeout=5).ticket
    print(f"Joined room {ticket.room.code}.", flush=True)

    inputs: SimpleQueue[room_pb2.AttendRequest] = SimpleQueue()
    inputs.put(room_pb2.AttendRequest(token=ticket.token))
    state, answered = ticket.room.state, -1
    for update in rooms.Attend(iter(inputs.get, None), metadata=headers):
        if update.HasField("game_over"):
            print(f"{update.game_over.description} Length: {update.game_over.length}.")
            break
        if update.HasField("room"):
            state = update.room.state
        in_play = update.HasField("seat") and state != room_pb2.ROOM_STATE_STOPPED
        for snake in update.frame.snakes:
            if in_play and snake.seat == update.seat and update.frame.turn != answered:
                answered = update.frame.turn
                # Naming the turn keeps one late answer from delaying all that follow.
                move = choose(update.frame, snake)
                inputs.put(room_pb2.AttendRequest(input=move, turn=answered))
    rooms.LeaveRoom(room_pb2.LeaveRoomRequest(token=ticket.token), metadata=headers, timeout=5)


def main() -> None:
    """Reads the flags, and reports a refusal in one line."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--server", default="127.0.0.1:50051", metavar="HOST:PORT")
    parser.add_argument("--room", metavar="CODE", help="the room to join (default: any open one)")
    parser.add_argument("--name", default="Python")
    parser.add_argument("--password", help="of a private server")
    args = parser.parse_args()
    try:
        play(args.server, args.room, args.name, args.password)
    except grpc.RpcError as error:
        sys.exit(f"{args.server}: {error.details()}")
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
