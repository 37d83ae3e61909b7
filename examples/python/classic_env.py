"""Gymnasium environments for Classic. Importing this module registers `Snakepit/Classic-v0`."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.error import InvalidAction, ResetNeeded
from gymnasium.utils.seeding import np_random
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from classic_games import Client, Game, Move
from snakepit.v1 import frame_pb2

ID = "Snakepit/Classic-v0"
DIRECTIONS = (
    frame_pb2.DIRECTION_UP,
    frame_pb2.DIRECTION_RIGHT,
    frame_pb2.DIRECTION_DOWN,
    frame_pb2.DIRECTION_LEFT,
)
PLANES = HEAD, BODY, FRUIT, BLOCK, MARK = range(5)
# These endings are not the agent's doing, so they truncate an episode and do not terminate it.
TRUNCATIONS = (frame_pb2.CAUSE_TURN_LIMIT, frame_pb2.CAUSE_FINISHED, frame_pb2.CAUSE_ABANDONED)

Observation = NDArray[np.uint8]
Array = NDArray[Any]
Info = dict[str, Any]


def observe(game: Game) -> Observation:
    """Draws a game as one plane for each kind of thing. Your own features go here."""
    board = game.frame.board
    planes = np.zeros((len(PLANES), board.height * board.width), np.uint8)
    snake = game.frame.snakes[0].cells[:]
    planes[HEAD, snake[0]] = 1
    # Counting from the tail shows where the snake heads, and when each of its cells will be free.
    planes[BODY, snake] = np.minimum(np.arange(len(snake), 0, -1), 255)
    planes[BLOCK, game.blocks] = 1
    for entity in game.frame.entities:
        plane = FRUIT if entity.kind == frame_pb2.ENTITY_KIND_FRUIT else MARK
        planes[plane, entity.cell] = entity.value
    return planes.reshape(-1, board.height, board.width)


def observation_space(client: Client) -> spaces.Space[Any]:
    """Starts a game to learn the size of the field. The server also checks the options."""
    [sample] = client.start([0])
    client.finish([sample])
    return spaces.Box(0, 255, observe(sample).shape, np.uint8)


def is_terminated(game: Game) -> bool:
    return game.cause is not None and not is_truncated(game)


def is_truncated(game: Game) -> bool:
    return game.cause in TRUNCATIONS


def draw_seed(generator: np.random.Generator) -> int:
    return int(generator.integers(2**63))


class ClassicEnv(gymnasium.Env[Observation, np.int64]):
    """One game at a time. `connection` holds the arguments of `Client`."""

    def __init__(self, **connection: Any) -> None:  # noqa: ANN401
        self.client = Client(**connection)
        self.games: list[Game] = []
        self.observation_space = observation_space(self.client)
        self.action_space = spaces.Discrete(len(DIRECTIONS))

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        self.client.finish(self.games)
        self.games = self.client.start([draw_seed(self.np_random)])
        return observe(self.games[0]), {}

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, Info]:
        if not self.games or self.games[0].cause is not None:
            raise ResetNeeded("Call reset() to start an episode.")
        if action not in self.action_space:
            raise InvalidAction(f"{action!r} is not in {self.action_space}.")
        [game] = self.games
        self.client.play([Move(game, DIRECTIONS[action])])
        return observe(game), float(game.gain), is_terminated(game), is_truncated(game), {}

    def close(self) -> None:
        self.client.finish(self.games)
        self.client.close()


class ClassicVectorEnv(VectorEnv[Observation, Array, Array]):
    """Steps `num_envs` games in one round trip. A game that has ended restarts on the next step."""

    def __init__(
        self,
        num_envs: int,
        max_episode_steps: int | None = None,
        **connection: Any,  # noqa: ANN401
    ) -> None:
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}
        self.num_envs = num_envs
        self.max_episode_steps = max_episode_steps
        self.client = Client(**connection)
        self.games: list[Game] = []
        self.generators = [np_random()[0] for _ in range(num_envs)]
        self.single_observation_space = observation_space(self.client)
        self.single_action_space = spaces.Discrete(len(DIRECTIONS))
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Restarts every game. Game `i` is seeded with `seed + i`, as in `SyncVectorEnv`."""
        super().reset(seed=seed)
        if seed is not None:
            self.generators = [np_random(seed + index)[0] for index in range(self.num_envs)]
        self.client.finish(self.games)
        self.games = self.client.start([draw_seed(generator) for generator in self.generators])
        return np.stack([observe(game) for game in self.games]), {}

    def step(self, actions: Array) -> tuple[Observation, Array, Array, Array, Info]:
        if not self.games:
            raise ResetNeeded("Call reset() to start the episodes.")
        if np.asarray(actions) not in self.action_space:
            raise InvalidAction(f"{actions!r} is not in {self.action_space}.")
        ended = [index for index, game in enumerate(self.games) if game.cause is not None]
        seeds = [draw_seed(self.generators[index]) for index in ended]
        moves = [
            Move(game, DIRECTIONS[action])
            for game, action in zip(self.games, actions, strict=True)
            if game.cause is None
        ]
        for index, game in zip(ended, self.client.start(seeds, meanwhile=moves), strict=True):
            self.games[index] = game
        self.client.finish(
            [game for game in self.games if game.frame.turn == self.max_episode_steps]
        )
        return (
            np.stack([observe(game) for game in self.games]),
            np.array([game.gain for game in self.games], np.float64),
            np.array([is_terminated(game) for game in self.games]),
            np.array([is_truncated(game) for game in self.games]),
            {},
        )

    def close_extras(self, **kwargs: object) -> None:
        self.client.finish(self.games)
        self.client.close()


gymnasium.register(
    ID, entry_point=f"{__name__}:ClassicEnv", vector_entry_point=f"{__name__}:ClassicVectorEnv"
)
