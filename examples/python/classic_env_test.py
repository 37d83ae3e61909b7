"""Checks the Gymnasium environments against the server at `SNAKEPIT_SERVER`."""

import os
import unittest
import warnings
from contextlib import closing

import grpc
import gymnasium
import numpy as np
from gymnasium.utils.env_checker import check_env

from classic_env import BLOCK, BODY, FRUIT, HEAD, ID, MARK

SERVER = os.environ.get("SNAKEPIT_SERVER", "127.0.0.1:50051")
BUSY_FIELD = {"size": "small", "obstacles": "on", "tasks": "on", "fruit": "feast"}


class ClassicEnvTest(unittest.TestCase):
    def test_gymnasium_finds_no_fault(self) -> None:
        for options in ({}, BUSY_FIELD):
            env = gymnasium.make(ID, server=SERVER, options=options)
            with env, warnings.catch_warnings():
                warnings.simplefilter("error", UserWarning)
                check_env(env.unwrapped)

    def test_the_seed_decides_the_field(self) -> None:
        with gymnasium.make(ID, server=SERVER, options=BUSY_FIELD) as env:
            first, again, other = (env.reset(seed=seed)[0] for seed in (1, 1, 2))
        self.assertTrue(np.array_equal(first, again))
        self.assertFalse(np.array_equal(first, other))
        self.assertEqual([first[plane].sum() for plane in (HEAD, BODY, BLOCK)], [1, 3 + 2 + 1, 5])

    def test_a_fruit_pays_what_it_showed_and_the_edge_terminates(self) -> None:
        up, right, down, left = range(4)
        with gymnasium.make(ID, server=SERVER) as env:
            planes, _ = env.reset(seed=1)
            rows, columns = np.argwhere(planes[FRUIT])[0] - np.argwhere(planes[HEAD])[0]
            path = [down] * rows + [up] * -rows + [right] * columns + [left] * -columns
            for action in path:
                worth = planes[FRUIT].max()
                planes, reward, terminated, truncated, _ = env.step(action)
            self.assertEqual(reward, worth)
            while not terminated and not truncated:
                _, _, terminated, truncated, _ = env.step(path[-1])
            self.assertEqual((terminated, truncated), (True, False))

    def test_the_vector_form_plays_as_gymnasiums_own(self) -> None:
        def make(mode: str) -> closing[gymnasium.vector.VectorEnv]:
            return closing(
                gymnasium.make_vec(
                    ID, 4, mode, server=SERVER, options=BUSY_FIELD, max_episode_steps=20
                )
            )

        seen = set()
        with make("vector_entry_point") as ours, make("sync") as theirs:
            np.testing.assert_equal(ours.reset(seed=7), theirs.reset(seed=7))
            for actions in np.random.default_rng(0).integers(4, size=(200, 4)):
                outcome = ours.step(actions)
                planes, rewards, terminated, truncated, _ = theirs.step(actions)
                # `TimeLimit` also truncates an episode that terminates on its last step.
                truncated &= ~terminated
                np.testing.assert_equal(outcome, (planes, rewards, terminated, truncated, {}))
                parts = (planes[:, MARK], rewards, terminated, truncated)
                seen |= {index for index, part in enumerate(parts) if part.any()}
        self.assertEqual(len(seen), 4, "the games must have tasks, points and both kinds of ending")

    def test_a_refused_reset_leaves_no_game_open(self) -> None:
        """Needs a server that limits this address to fewer than 200 games."""
        too_many = closing(gymnasium.make_vec(ID, 200, server=SERVER))
        with too_many as envs, self.assertRaisesRegex(grpc.RpcError, "games at a time"):
            envs.reset()
        with gymnasium.make(ID, server=SERVER) as env:
            env.reset()


if __name__ == "__main__":
    unittest.main()
