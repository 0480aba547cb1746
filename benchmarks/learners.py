"""Our learner beside the same network in PyTorch, on one core. Needs the `train` extra.

python -m benchmarks.learners

PyTorch is given its rows' numbers ready made, and sparse steps; ours finds them as it goes.
"""

import time

import numpy as np
import torch
from torch import nn

from outflank.engine import DATA
from outflank.kernels.llvm.channels import CHANNELS, PATTERNS
from outflank.kernels.network import HEADER, PHASE_LENGTH, PHASES, SHAPES, SIDES, STAGES
from outflank.kernels.tuning import DISC
from outflank.lab.training.learner import BATCH, DENSE_RATE, ROW_RATE, Learner
from outflank.lab.training.selfplay import Chunk, play_chunk
from outflank.native.weights import shipped_weights


class Network(nn.Module):
    """The network of `kernels/network.py`."""

    def __init__(self, rows: int) -> None:
        super().__init__()
        self.rows = nn.EmbeddingBag.from_pretrained(
            torch.full((rows, CHANNELS), 0.01), freeze=False, mode="sum", sparse=True
        )
        self.hidden = nn.Linear(CHANNELS, PHASES * CHANNELS, bias=False)
        self.by_stage = nn.Embedding(STAGES, 2 * CHANNELS + 1)

    def forward(self, rows: torch.Tensor, stages: torch.Tensor) -> torch.Tensor:
        """Return each position's score."""
        pooled = self.rows(rows.flatten(0, 1)).view(-1, SIDES, CHANNELS).relu().square().sum(1)
        phases = self.hidden(pooled).view(-1, PHASES, CHANNELS)
        bias, output, offset = self.by_stage(stages).split(CHANNELS, dim=1)
        hidden = (phases[torch.arange(len(rows)), stages // PHASE_LENGTH] + bias).relu()
        return (hidden * output).sum(1) + offset[:, 0]


def rows_of(samples: np.ndarray) -> tuple[torch.Tensor, torch.Tensor]:
    """Return each side's rows, and the empty squares. Who can move where is left out."""
    header = shipped_weights(8).network[: HEADER.itemsize].view(HEADER)[0]
    mover, opponent = (
        np.unpackbits(samples[side].copy().view(np.uint8), bitorder="little").reshape(-1, 64)
        for side in ("mover", "opponent")
    )
    places = header["square_codes"][:64].astype(np.float32)
    codes = (mover + opponent) @ places * header["mover_digit"] + opponent @ places
    rows = (codes.astype(int) + header["first_rows"])[:, :PATTERNS].reshape(-1, SHAPES, SIDES)
    stages = 64 - (mover + opponent).sum(1).astype(int)
    shared = np.broadcast_to(stages[:, None, None] + STAGES * np.c_[:3], (len(rows), 3, SIDES))
    rows = np.concatenate([rows, shared], axis=1).swapaxes(1, 2).copy()
    return torch.from_numpy(rows), torch.from_numpy(stages)


def main() -> None:
    """Take turns, and print the best of three rounds of processor time."""
    torch.set_num_threads(1)
    weights, random = shipped_weights(8), np.random.default_rng(0)
    samples = random.permutation(play_chunk(Chunk(8, DATA / "weights-8.npz", "", 1500, 1, 5, 50)))
    learner, network = Learner(8, weights.shapes, random), Network(len(weights.rows))
    rows, stages = rows_of(samples)
    labels = torch.from_numpy(samples["label"] / (8 * DISC)).float()
    dense = [network.hidden.weight, network.by_stage.weight]
    optimisers = (
        torch.optim.SGD([network.rows.weight], ROW_RATE),
        torch.optim.Adam(dense, DENSE_RATE, fused=True),
    )

    def with_pytorch() -> None:
        for first in range(0, BATCH * learner.batches(samples), BATCH):
            some = slice(first, first + BATCH)
            nn.functional.huber_loss(network(rows[some], stages[some]), labels[some]).backward()
            for optimiser in optimisers:
                optimiser.step()
                optimiser.zero_grad()

    ways = {"Ours": lambda: learner.fit(samples, 1, 1, lambda: None), "PyTorch": with_pytorch}
    best = dict.fromkeys(ways, np.inf)
    for name, way in [*ways.items()] * 3:
        started = time.process_time()
        way()
        best[name] = min(best[name], time.process_time() - started)
    for name, seconds in best.items():
        rate = BATCH * learner.batches(samples) / seconds
        print(f"{name}: {rate:,.0f} samples a second, {seconds / best['Ours']:.1f} times our time")


if __name__ == "__main__":
    main()
