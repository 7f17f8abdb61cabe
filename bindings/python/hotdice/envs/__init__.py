"""Any rule file as an environment for reinforcement learning.

`hotdice.envs.gymnasium` has one agent, and `hotdice.envs.pettingzoo` one for each player. Each
needs the package of its name. Both show a game by the same `Encoding`, which needs only NumPy.
"""

from ._encoding import Encoding, Policy

__all__ = ["Encoding", "Policy"]
