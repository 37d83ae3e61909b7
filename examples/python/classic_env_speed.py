"""Measures the steps a second of the Gymnasium environments, with random actions."""

import argparse
import time
from contextlib import closing

import gymnasium
import numpy as np

from classic_env import DIRECTIONS, ID


def single(server: str, steps: int) -> float:
    with closing(gymnasium.make(ID, server=server)) as env:
        env.reset(seed=0)
        actions = np.random.default_rng(0).integers(len(DIRECTIONS), size=steps)
        began = time.perf_counter()
        for action in actions:
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()
        return steps / (time.perf_counter() - began)


def vector(server: str, steps: int, games: int) -> float:
    with closing(gymnasium.make_vec(ID, games, server=server)) as envs:
        envs.reset(seed=0)
        batches = np.random.default_rng(0).integers(len(DIRECTIONS), size=(steps // games, games))
        began = time.perf_counter()
        for actions in batches:
            envs.step(actions)
        return batches.size / (time.perf_counter() - began)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--server", default="127.0.0.1:50051", metavar="[https://]HOST:PORT")
    parser.add_argument("--steps", type=int, default=30_000, help="of each environment")
    parser.add_argument("--games", type=int, default=64, help="of the vector environment")
    args = parser.parse_args()
    print(f"Single: {single(args.server, args.steps):.0f} steps a second", flush=True)
    speed = vector(args.server, args.steps, args.games)
    print(f"Vector of {args.games}: {speed:.0f} steps a second")


if __name__ == "__main__":
    main()
