"""One deal of either game as a PettingZoo environment. It needs `pip install pettingzoo`; tallyhand does not.

An action is a place in the list of legal moves, which the observation spells out. A reward is the player's gain.
"""

from random import Random
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from tallyhand import preference, scopone

MOST_MOVES = 128
CARDS = [rank + suit for suit in "SCDH" for rank in ("A", *map(str, range(2, 11)), "J", "Q", "K")]
OTHER_WORDS = [
    *(f"{level}{strain}" for level in range(6, 11) for strain in ("", "NT")),
    *("misere", "pass", "blind", "no-talon", "look", "take", "leave", "invite", "all-to-pool", "concede"),
    *("whist", "half-whist", "open", "closed", "x"),
]
COLUMNS = {word: column for column, word in enumerate(CARDS + OTHER_WORDS)}
KNOWN = ("hand", "table", "talon", "discard", "history", "open_hands", "auction", "contract")
"""The observation has a row for each of these keys of a view, and then a row for each legal move."""


def words_in(value: Any) -> list[str]:
    if isinstance(value, dict):
        return words_in(list(value.values()))
    if isinstance(value, list):
        return [word for each in value for word in words_in(each)]
    return value.split() if isinstance(value, str) else []


class DealEnv(AECEnv[str, dict[str, Any], int]):
    metadata: ClassVar[dict[str, Any]] = {"name": "tallyhand_v0", "render_modes": []}

    def __init__(self, game: preference.Game | scopone.Game) -> None:
        super().__init__()
        self.game, self.possible_agents, self.rng = game, list(game.players), Random()
        self.actions = {name: spaces.Discrete(MOST_MOVES) for name in game.players}
        rows = spaces.Box(0, 1, (len(KNOWN) + MOST_MOVES, len(COLUMNS)), np.int8)
        self.observations = spaces.Dict(observation=rows, action_mask=spaces.Box(0, 1, (MOST_MOVES,), np.int8))

    def action_space(self, agent: str) -> spaces.Discrete:
        return self.actions[agent]

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observations

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self.rng.seed(seed)
        self.deal, self.agents = self.game.deal(self.rng.getrandbits(64)), self.possible_agents[:]
        self.rewards, self._cumulative_rewards = dict.fromkeys(self.agents, 0.0), dict.fromkeys(self.agents, 0.0)
        self.terminations, self.truncations = dict.fromkeys(self.agents, False), dict.fromkeys(self.agents, False)
        self.infos = {name: {} for name in self.agents}
        self.agent_selection = str(self.deal.turn)

    def observe(self, agent: str) -> dict[str, Any]:
        seen, legal = self.deal.view(agent).as_dict(), self.deal.legal_moves() if agent == self.deal.turn else []
        rows = np.zeros((len(KNOWN) + MOST_MOVES, len(COLUMNS)), np.int8)
        for row, value in enumerate([*map(seen.get, KNOWN), *legal]):
            rows[row, [COLUMNS[word] for word in words_in(value) if word in COLUMNS]] = 1
        return {"observation": rows, "action_mask": (np.arange(MOST_MOVES) < len(legal)).astype(np.int8)}

    def step(self, action: int) -> None:
        if self.deal.finished:
            self._was_dead_step(action)
            return
        self.deal.push(self.deal.legal_moves()[action])
        if self.deal.finished:
            self.rewards = {name: float(gain) for name, gain in self.deal.gains.items()}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        else:
            self.agent_selection = str(self.deal.turn)
