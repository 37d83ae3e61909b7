"""Plays many unrecorded games of Classic on a Snakepit server, over one stream."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from queue import SimpleQueue

from bot import connect
from snakepit.v1 import frame_pb2, game_pb2, game_pb2_grpc

# A call over the rate limit waits on the server, which gives up after 60 s.
TIMEOUT_SECONDS = 70


class RefusedError(Exception):
    """The server has refused a turn, for example because the game was idle for too long."""


class Game:
    """One game, as of the server's last answer."""

    def __init__(self, start: game_pb2.StartResponse) -> None:
        self.token = start.token
        self.frame = start.frame
        # Obstacles never move, so only the first frame has the tiles.
        tiles = enumerate(start.frame.board.tiles)
        self.blocks = [cell for cell, tile in tiles if tile == frame_pb2.TILE_BLOCK]
        # The points that the last turn gained.
        self.gain = 0
        # Why the game has ended, or `None` while it goes on.
        self.cause: frame_pb2.Cause.ValueType | None = None

    def update(self, answer: game_pb2.PlayResponse) -> None:
        if answer.HasField("refusal"):
            raise RefusedError(answer.refusal.message)
        frame = answer.frame
        if answer.HasField("game_over"):
            frame = answer.game_over.frame
            self.cause = answer.game_over.cause
        self.gain = frame.score - self.frame.score
        self.frame = frame


@dataclass
class Move:
    game: Game
    direction: frame_pb2.Direction.ValueType


class Client:
    """A connection to a server, for games that all have the same options."""

    def __init__(
        self,
        server: str = "127.0.0.1:50051",
        options: Mapping[str, str] | None = None,
        password: str | None = None,
        ca: Path | None = None,
    ) -> None:
        self.channel = connect(server, ca)
        self.service = game_pb2_grpc.GameServiceStub(self.channel)
        self.options = options
        self.headers = (("authorization", f"Bearer {password}"),) if password else ()
        self.requests: SimpleQueue[game_pb2.PlayRequest | None] = SimpleQueue()
        self.answers: Iterator[game_pb2.PlayResponse] | None = None

    def start(self, seeds: Sequence[int], meanwhile: Sequence[Move] = ()) -> list[Game]:
        """Starts a game for each seed, and plays moves of other games in the same round trip."""
        calls = []
        for seed in seeds:
            start = game_pb2.StartRequest(
                mode="classic", options=self.options, seed=seed, bot=True, unrecorded=True
            )
            calls.append(self.service.Start.future(start, TIMEOUT_SECONDS, self.headers))
        try:
            self.play(meanwhile)
            return [Game(call.result()) for call in calls]
        except BaseException:
            self.finish([Game(call.result()) for call in calls if not call.exception()])
            raise

    def play(self, moves: Sequence[Move]) -> None:
        """Plays a turn for each move. All turns are sent before the first answer is read."""
        if self.answers is None:
            self.requests = SimpleQueue()
            self.answers = self.service.Play(iter(self.requests.get, None), metadata=self.headers)
        try:
            for move in moves:
                frame = move.game.frame
                request = game_pb2.PlayRequest(
                    token=move.game.token, turn=frame.turn, board_revision=frame.board.revision
                )
                request.input.direction = move.direction
                self.requests.put(request)
            for move in moves:
                move.game.update(next(self.answers))
        except BaseException:
            # Any unread answers would be mistaken for those of the next turns.
            self.end_stream()
            raise

    def finish(self, games: Sequence[Game]) -> None:
        """Ends the games that are not over, since they count against the limit on games."""
        calls = []
        for game in games:
            if game.cause is None:
                game.cause = frame_pb2.CAUSE_FINISHED
                finish = game_pb2.FinishRequest(token=game.token)
                calls.append(self.service.Finish.future(finish, TIMEOUT_SECONDS, self.headers))
        for call in calls:
            # This waits and ignores errors. A game that the server has lost needs no finishing.
            call.exception()

    def end_stream(self) -> None:
        self.requests.put(None)
        self.answers = None

    def close(self) -> None:
        self.end_stream()
        self.channel.close()
