"""Training: each generation plays with the last one's network, and improves it."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import numpy as np

from outflank.formats.atomic import atomic_output
from outflank.jobs.ordered import spread
from outflank.jobs.progress import Progress
from outflank.lab.training.calibration import FIRST_GUESS, fit_errors
from outflank.lab.training.learner import Learner
from outflank.lab.training.real_games import draw, real_positions
from outflank.lab.training.selfplay import Chunk, play_chunk
from outflank.messages import Message
from outflank.native.patterns import VERSION_1_SHAPES
from outflank.native.weights import Weights
from outflank.rules.errors import OutflankError

# The shapes to train. Change them freely: a file of weights states its own.
SHAPES = {
    8: (
        *VERSION_1_SHAPES[8][:8],
        "A1 B1 C1 D1 B2 C2",
        "H1 G1 F1 E1 G2 F2",
        "A1 B1 A2 B2 C2 B3",
        "C1 D1 E1 F1 D2 E2",
    ),
    6: VERSION_1_SHAPES[6],
}

CHUNK_GAMES = 1000
_REAL_SHARE = 0.65  # of the games, those that go on from a real one, if any are given
_ORIGIN = "from.txt"  # names the weights that a run went on from
_HELD_OUT = 200_000  # samples, of the newest games
_CALIBRATION_SAMPLES = 2000


class Generation(NamedTuple):
    """One round of self-play and fitting."""

    games: int
    depth: int
    exact_from: int  # empty squares
    td_lambda: int  # the percentage of a label that comes from later in the game
    epochs: int
    window: int  # how many generations' games are fitted: this one's, and the latest before it
    rate: float = 1  # times the learner's usual steps


class Fit(NamedTuple):
    """A generation's weights, and the error in discs on its held-out games."""

    weights: Path
    error: float
    error_before: float | None  # of the weights that played them


# From nothing.
RECIPES = {
    8: (
        Generation(60_000, 2, 11, 90, 3, 1),
        Generation(100_000, 2, 12, 90, 3, 1),
        Generation(150_000, 2, 12, 80, 3, 1),
        Generation(150_000, 3, 13, 70, 3, 2),
        Generation(150_000, 3, 13, 60, 3, 3),
        Generation(150_000, 3, 13, 60, 2, 3),
        Generation(250_000, 3, 13, 60, 2, 3),
        Generation(250_000, 4, 13, 50, 2, 4),
    ),
    6: (
        Generation(60_000, 2, 11, 90, 3, 1),
        Generation(150_000, 3, 12, 80, 3, 1),
        Generation(200_000, 4, 14, 60, 3, 2),
    ),
}
# From trained weights. Many shallow games teach more than a few deep ones in the same time.
CONTINUATIONS = {
    8: tuple(Generation(350_000, 4, 14, 90, epochs, 6, 0.8) for epochs in (1, 4)),
    6: tuple(Generation(200_000, 4, 14, 90, epochs, 6, 0.8) for epochs in (2, 4)),
}


class Training:
    """A run of a recipe in a folder. Whatever the folder already holds is not done again."""

    def __init__(
        self,
        folder: Path,
        size: int,
        scale: float = 1,
        start: Path | None = None,
        real_games: Sequence[Path] = (),
    ) -> None:
        """Train from nothing, or go on from the weights in `start`."""
        if size not in RECIPES:
            raise OutflankError(Message("training.size", size=size))
        name = f"size-{size}-scale-{scale:g}"
        if start:
            if (found := Weights.load(start).size) != size:
                raise OutflankError(Message("training.other_size", path=str(start), found=found))
            name += f"-from-{crc32(start.read_bytes()):08x}"
        self._folder, self._size, self._scale, self._start = folder / name, size, scale, start
        self._real = real_positions(real_games, size)
        self._recipe = (CONTINUATIONS if start else RECIPES)[size]

    def run(self, workers: int | None, scheduler: str | None) -> Iterator[Fit]:
        """Yield each new generation."""
        self._folder.mkdir(parents=True, exist_ok=True)
        if self._start:
            (self._folder / _ORIGIN).write_text(str(self._start.resolve()), "utf-8")
        for number, generation in enumerate(self._recipe, 1):
            if not self.weights(number).exists():
                self._play(number, generation, workers, scheduler)
                yield self._fit(number, generation)

    def weights(self, number: int | None = None) -> Path:
        """Return where a generation's weights go; by default, the last one's."""
        return self._folder / f"weights-{number or len(self._recipe)}.npz"

    def _player(self, number: int) -> Path | None:
        """Return the weights that play a generation's games, and that its fit starts from."""
        return self.weights(number - 1) if number > 1 else self._start

    def _chunks(self, number: int) -> dict[Path, int]:
        """Return each file of a generation's games, and how many it holds."""
        games = max(10, round(self._scale * self._recipe[number - 1].games))
        firsts = enumerate(range(0, games, CHUNK_GAMES))
        return {
            self._folder / f"games-{number}-{index}.npy": min(CHUNK_GAMES, games - first)
            for index, first in firsts
        }

    def _play(
        self, number: int, generation: Generation, workers: int | None, scheduler: str | None
    ) -> None:
        player = self._player(number)
        # The folder's name holds the first weights' checksum, so each run plays new games.
        seed = f"{self._folder.name}/" if self._start else ""
        missing = [
            Chunk(
                self._size,
                player.resolve() if player else None,
                seed + path.name,
                games,
                generation.depth,
                generation.exact_from,
                generation.td_lambda,
                draw(self._real, round(_REAL_SHARE * games), seed + path.name),
            )
            for path, games in self._chunks(number).items()
            if not path.exists()
        ]
        with (
            Progress(Message("training.self_play", number=number), len(missing)) as bar,
            closing(spread(play_chunk, missing, workers=workers, scheduler=scheduler)) as played,
        ):
            for chunk, samples in played:
                with atomic_output(self._folder / chunk.seed.removeprefix(seed)) as file:
                    np.save(file, samples)
                bar.advance()

    def _fit(self, number: int, generation: Generation) -> Fit:
        recent = islice(_games_behind(self.weights(number)), generation.window)
        samples = np.concatenate([np.load(path) for path in chain.from_iterable(recent)])
        held_out, samples = np.split(samples, [min(_HELD_OUT, len(samples) // 10)])
        learner = Learner(self._size, SHAPES[self._size], np.random.default_rng(number))
        before = None
        if player := self._player(number):
            learner.start_from(weights := Weights.load(player), samples)
            before = learner.error(held_out) if weights.squared else None
        batches = generation.epochs * learner.batches(samples)
        with Progress(Message("training.fitting", number=number), batches) as bar:
            learner.fit(samples, generation.epochs, generation.rate, bar.advance)
        spaced = held_out[:: len(held_out) // _CALIBRATION_SAMPLES + 1]
        error_fit = fit_errors(learner.weights(FIRST_GUESS), spaced)
        learner.weights(error_fit).save(self.weights(number))
        return Fit(self.weights(number), learner.error(held_out), before)


def _games_behind(weights: Path) -> Iterator[list[Path]]:
    """Yield each generation's games, newest first, as far back as the runs still exist."""
    folder, number = weights.parent, weights.stem.removeprefix("weights-")
    if number.isdecimal():
        for earlier in range(int(number), 0, -1):
            yield sorted(folder.glob(f"games-{earlier}-*.npy"))
        if (folder / _ORIGIN).exists():
            yield from _games_behind(Path((folder / _ORIGIN).read_text("utf-8")))
