"""A masked random agent for any game. It needs the `gym` extra. Usage: python gym_agent.py [VARIANT]"""

import sys

from patience.gym import PatienceEnv

env = PatienceEnv(sys.argv[1] if sys.argv[1:] else "triangle")
env.action_space.seed(0)
episodes, wins, points = 20, 0, 0.0
for seed in range(episodes):
    observation, info = env.reset(seed=seed)
    terminated = truncated = False
    while not (terminated or truncated):
        action = env.action_space.sample(mask=info["action_mask"])
        observation, reward, terminated, truncated, info = env.step(action)
        points += reward
    wins += info["status"] == "won"
print(f"won {wins} of {episodes}, with {points / episodes:.1f} points a deal")
