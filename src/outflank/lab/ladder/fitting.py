"""Fits the network of `kernels/human.py`, with PyTorch."""

from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor, nn

from outflank.kernels import human_layout as layout
from outflank.kernels.human_layout import FEATURES, HIDDEN, OUTPUTS, SQUARE_CLASSES, WIDTH
from outflank.lab.ladder.samples import HELD_OUT_YEARS, Samples, skills

_BATCH = 1024  # positions
_LEARNING_RATE, _WEIGHT_DECAY = 4e-3, 0.05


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

    def forward(self, features: Tensor, class_sizes: list[int]) -> Tensor:
        """Return both outputs for moves that are sorted by class."""
        groups = zip(torch.split(features, class_sizes), self.rows(), strict=True)
        sums = torch.cat([group.float() @ rows for group, rows in groups])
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
    """One fit to some samples. The held-out years are only ever scored."""

    def __init__(self, samples: Samples) -> None:
        torch.manual_seed(0)
        self.network = _Network()
        self._samples, self._first_moves = samples, samples.first_moves
        self._skills = skills(samples)
        held_out = np.isin(samples.choices["year"], HELD_OUT_YEARS)
        self._training, self._held_out = np.flatnonzero(~held_out), np.flatnonzero(held_out)

    def run(self, epochs: int, on_epoch: Callable[[], object]) -> None:
        """Go through the training positions `epochs` times."""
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

    @torch.no_grad()
    def accuracy(self) -> float:
        """Return how often the likeliest move was played, on held-out moves 21 to 50."""
        empties = self._samples.choices["empties"][self._held_out]
        chosen = self._held_out[(empties <= 40) & (empties > 10)]
        batches = (self._logits(chosen[at : at + _BATCH]) for at in range(0, len(chosen), _BATCH))
        hits = sum(int((logits.argmax(1) == played).sum()) for logits, played in batches)
        return hits / max(len(chosen), 1)

    def _logits(self, batch: np.ndarray) -> tuple[Tensor, Tensor]:
        """Return a row of logits for each position, and the index of the move played."""
        samples, choices = self._samples, self._samples.choices[batch]
        legal = np.arange(choices["moves"].max()) < choices["moves"][:, None]
        position, index = np.nonzero(legal)
        moves = self._first_moves[batch][position] + index
        order = np.argsort(samples.classes[moves], kind="stable")
        position, index, moves = position[order], index[order], moves[order]
        bits = np.unpackbits(samples.features[moves].view(np.uint8), axis=1, bitorder="little")
        class_sizes = np.bincount(samples.classes[moves], minlength=SQUARE_CLASSES).tolist()
        typical, per_skill = self.network(torch.from_numpy(bits), class_sizes).unbind(1)
        logits = torch.full(legal.shape, -torch.inf)
        logits[position, index] = typical + per_skill * torch.tensor(self._skills[batch][position])
        return logits, torch.tensor(choices["played"], dtype=torch.long)
