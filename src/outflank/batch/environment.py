"""The game as a PettingZoo environment, in which two agents take turns."""

import operator
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from outflank.messages import Message
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError
from outflank.rules.move import MOVES, Move
from outflank.rules.position import Position

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils import OrderEnforcingWrapper
except ImportError as error:
    raise ImportError("The environment needs the extra 'outflank[rl]'.") from error

Observation = dict[str, NDArray[np.int8]]

_AGENTS = {Color.BLACK: "player_0", Color.WHITE: "player_1"}
_COLORS = {agent: color for color, agent in _AGENTS.items()}


def env(
    size: int = 8, rules: str = "othello", render_mode: str | None = None
) -> AECEnv[str, Observation, int | None]:
    """Return an environment in which `player_0` is Black and `player_1` is White.

    An action is `8 * row + column`, or 64 for a pass. An observation holds `action_mask`, and
    `observation` with shape `(size, size, 2)`: the agent's own discs, then its opponent's. The
    last step rewards 1 for a win, -1 for a loss and 0 for a draw. An illegal action raises.
    """
    return OrderEnforcingWrapper(_Environment(Position.start(size, rules), render_mode))


class _Environment(AECEnv[str, Observation, int | None]):  # type: ignore[misc]
    metadata: ClassVar[dict[str, Any]] = {
        "name": "outflank_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(self, start: Position, render_mode: str | None) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise OutflankError(Message("boards.render_mode", mode=repr(render_mode)))
        self.render_mode = render_mode
        self.possible_agents = list(_COLORS)
        self.position = self._start = start
        # Each agent has spaces of its own, since a space carries its random state.
        self.action_spaces = {agent: spaces.Discrete(len(MOVES)) for agent in _COLORS}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (start.size, start.size, 2), np.int8),
                action_mask=spaces.Box(0, 1, (len(MOVES),), np.int8),
            )
            for agent in _COLORS
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self.position = self._start
        self.agents = list(_COLORS)
        self.agent_selection = _AGENTS[self.position.turn]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> Observation:
        color, size = _COLORS[agent], self.position.size
        discs = self.position.bitboards[:: 1 if color is Color.BLACK else -1]
        cells = np.unpackbits(np.array(discs, "<u8").view(np.uint8), bitorder="little")
        planes = cells.reshape(2, 8, 8)[:, :size, :size].transpose(1, 2, 0)
        mask = np.zeros(len(MOVES), np.int8)
        if color is self.position.turn:
            mask[[move.square for move in self.position.legal_moves]] = 1
        return {"observation": np.ascontiguousarray(planes, np.int8), "action_mask": mask}

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise OutflankError(Message("boards.no_action"))
        self.position = self.position.play(Move.from_square(operator.index(action)))
        self.agent_selection = _AGENTS[self.position.turn]
        if self.position.is_over:
            self.terminations = dict.fromkeys(self.agents, True)
            if winner := self.position.winner:
                self.rewards = {_AGENTS[winner]: 1.0, _AGENTS[winner.opponent]: -1.0}
                self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.position.draw())
        return self.position.draw() if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""
