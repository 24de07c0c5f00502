"""Steps a second of a masked random agent in `PatienceEnv`, in CPU time, with its sampling and the resets."""

import sys
import time

from patience.gym import PatienceEnv


def steps_a_second(game: str, steps: int = 10_000) -> float:
    env = PatienceEnv(game)
    env.action_space.seed(0)
    _, info = env.reset(seed=0)
    start = time.process_time()
    for _ in range(steps):
        _, _, terminated, truncated, info = env.step(env.action_space.sample(mask=info["action_mask"]))
        if terminated or truncated:
            _, info = env.reset()
    return steps / (time.process_time() - start)


if __name__ == "__main__":
    for game in sys.argv[1:] or ("triangle", "golf", "fifteens"):
        print(f"{game}: {steps_a_second(game):,.0f} steps a second")
