"""Fits the network of `kernels/human.py`, with PyTorch."""

from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor, nn

from outflank.kernels import human_layout as layout
from outflank.kernels.human_layout import FEATURES, HIDDEN, OUTPUTS, SQUARE_CLASSES, WIDTH
from outflank.lab.ladder.row_sums import RowSums
from outflank.lab.ladder.samples import MIDDLE_EMPTIES, Samples, skills
from outflank.rules.errors import OutflankError

_BATCH = 1024  # positions
_LEARNING_RATE, _WEIGHT_DECAY = 4e-3, 0.25
_SET_ASIDE = 40  # One game in so many is not learnt from, but sets how sure the model is.


class _Network(nn.Module):
    """The rows of each class of square are learnt as departures from rows that all share."""

    def __init__(self) -> None:
        super().__init__()
        self.shared = nn.Parameter(0.03 * torch.randn(FEATURES, WIDTH))
        self.by_class = nn.Parameter(torch.zeros(SQUARE_CLASSES, FEATURES, WIDTH))
        self.hidden = nn.Linear(WIDTH, HIDDEN)
        self.output = nn.Linear(HIDDEN, OUTPUTS, bias=False)

    def rows(self) -> Tensor:
        return self.shared + 0.5 * self.by_class

    def forward(self, features: np.ndarray, classes: np.ndarray) -> Tensor:
        """Return both outputs for each move."""
        sums = RowSums.apply(self.rows(), features, classes)
        outputs: Tensor = self.output(self.hidden(sums.relu()).relu())
        return outputs

    def to_bytes(self) -> bytes:
        """Round the weights. Each channel's scale moves past the rectifier, into the next layer."""
        rows = self.rows().detach()
        scale = rows.abs().amax(dim=(0, 1)) / 127
        arrays = (
            (rows / scale + 128, "u1"),
            (self.hidden.weight * scale * 2**layout.HIDDEN_SHIFT, "<i4"),
            (self.hidden.bias * 2**layout.HIDDEN_SHIFT, "<i4"),
            (self.output.weight * 2**layout.OUTPUT_SHIFT, "<i4"),
        )
        return b"".join(a.detach().round().numpy().astype(kind).tobytes() for a, kind in arrays)


class Fit:
    """One fit to some samples."""

    def __init__(self, samples: Samples) -> None:
        torch.manual_seed(0)
        self.network = _Network()
        self._samples, self._first_moves = samples, samples.first_moves
        self._skills = skills(samples)
        aside = samples.choices["game"] % _SET_ASIDE == 0
        self._training, self._aside = np.flatnonzero(~aside), np.flatnonzero(aside)
        if aside.all() or not aside.any():
            raise OutflankError(f"A fit needs at least {_SET_ASIDE} games between named people.")

    def run(self, epochs: int, on_epoch: Callable[[], object]) -> None:
        """Go through the training positions `epochs` times, and then calibrate."""
        batches = -(-len(self._training) // _BATCH)
        optimiser = torch.optim.AdamW(
            self.network.parameters(), weight_decay=_WEIGHT_DECAY, fused=True
        )
        schedule = torch.optim.lr_scheduler.OneCycleLR(
            optimiser, _LEARNING_RATE, total_steps=epochs * batches, pct_start=0.1
        )
        random = np.random.default_rng(0)
        for _ in range(epochs):
            for batch in np.array_split(random.permutation(self._training), batches):
                optimiser.zero_grad()
                torch.autograd.backward(nn.functional.cross_entropy(*self._logits(batch)))
                optimiser.step()
                schedule.step()
            on_epoch()
        self._calibrate()

    @torch.no_grad()
    def accuracy(self) -> float:
        """Return how often the likeliest move was played, on moves 21 to 50 of the games aside."""
        middle = np.isin(self._samples.choices["empties"][self._aside], MIDDLE_EMPTIES)
        logits, played = self._logits(self._aside[middle])
        return float((logits.argmax(1) == played).float().mean())

    @torch.no_grad()
    def _calibrate(self) -> None:
        """Scale the logits to suit games that it has not seen: a fit is too sure of its own."""
        logits, played = self._logits(self._aside)
        scales = np.linspace(0.5, 1.5, 101)
        losses = [float(nn.functional.cross_entropy(scale * logits, played)) for scale in scales]
        self.network.output.weight *= scales[np.argmin(losses)]

    def _logits(self, batch: np.ndarray) -> tuple[Tensor, Tensor]:
        """Return a row of logits for each position, and the index of the move played."""
        samples, choices = self._samples, self._samples.choices[batch]
        legal = np.arange(choices["moves"].max()) < choices["moves"][:, None]
        position, index = np.nonzero(legal)
        moves = self._first_moves[batch][position] + index
        typical, per_skill = self.network(samples.features[moves], samples.classes[moves]).unbind(1)
        logits = torch.full(legal.shape, -torch.inf)
        logits[position, index] = typical + per_skill * torch.tensor(self._skills[batch][position])
        return logits, torch.tensor(choices["played"], dtype=torch.long)
