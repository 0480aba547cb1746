"""Trains a small policy network on a dataset, and finds its rating. Needs 'outflank[train]'.

Any file of games will do. Without one, let the engine play some:

outflank match engine:depth=2 fox --games 2000 -o games.ggf
outflank dataset games.ggf -o positions.npz
python examples/policy.py positions.npz
"""

import argparse

import numpy as np
import torch
from torch import nn

from outflank import Boards, Position, play_match

PASS = 64
BATCH = 128


class Policy(nn.Module):
    """A logit for each square, from the mover's discs, the opponent's and the legal moves."""

    def __init__(self, width: int = 32) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            nn.Conv2d(3, width, 3, padding=1),
            nn.ReLU(),
            nn.Conv2d(width, width, 3, padding=1),
            nn.ReLU(),
            nn.Conv2d(width, 1, 3, padding=1),
            nn.Flatten(),
        )
        self.square_bias = nn.Parameter(torch.zeros(64))

    def forward(self, planes: np.ndarray, mask: np.ndarray) -> torch.Tensor:
        """Take arrays as a dataset and `Boards` give them. An illegal move gets minus infinity."""
        legal = torch.from_numpy(mask[:, :PASS])
        inputs = torch.cat([torch.from_numpy(planes), legal.reshape(-1, 1, 8, 8)], dim=1)
        return (self.layers(inputs.float()) + self.square_bias).masked_fill(~legal, -torch.inf)


def train(path: str, epochs: int) -> Policy:
    """Learn the engine's best move in each position. `move` would teach the players' own."""
    with np.load(path) as data:
        planes, legal, target = data["planes"], data["legal"], data["best_move"]
        # Positions of one game are much alike, so whole games are held out.
        is_held_out = data["game"] % 10 == 0
    training = np.flatnonzero(~is_held_out & (target != PASS))
    held_out = np.flatnonzero(is_held_out & (target != PASS))[:10_000]

    torch.manual_seed(0)
    policy, random = Policy(), np.random.default_rng(0)
    optimiser = torch.optim.Adam(policy.parameters(), lr=0.01)
    for epoch in range(1, epochs + 1):
        for rows in np.array_split(random.permutation(training), len(training) // BATCH + 1):
            logits = policy(planes[rows], legal[rows])
            optimiser.zero_grad()
            nn.functional.cross_entropy(logits, torch.from_numpy(target[rows])).backward()
            optimiser.step()
        with torch.no_grad():
            chosen = policy(planes[held_out], legal[held_out]).argmax(dim=1).numpy()
        print(f"Epoch {epoch}: {np.mean(chosen == target[held_out]):.0%} of held-out moves")
    return policy


def main() -> None:
    """Train, then play the ladder."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("dataset", help="a file from `outflank dataset`")
    parser.add_argument("--epochs", type=int, default=3)
    parser.add_argument("--games", type=int, default=100)
    options = parser.parse_args()
    policy = train(options.dataset, options.epochs)

    @torch.no_grad()
    def bot(position: Position) -> int:
        boards = Boards.from_positions([position])
        return int(policy(boards.observe(), boards.legal_mask()).argmax())

    result = play_match(bot, rate=True, games=options.games)
    low, high = result.rating_interval
    print(f"Rating {result.rating}, with a 95% interval of {low} to {high}")
    if result.forfeits:
        raise SystemExit(f"Some games were forfeited: {result.forfeits}")


if __name__ == "__main__":
    main()
