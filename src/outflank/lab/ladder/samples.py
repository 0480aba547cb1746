"""The choices that people made in WTHOR, as the model sees them, and each player's skill."""

import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from random import Random
from typing import Self

import numpy as np

from outflank.formats.atomic import atomic_output
from outflank.formats.reading import read_games
from outflank.kernels import human_layout as layout
from outflank.kernels.tuning import DISC
from outflank.native.searcher import NativeSearcher
from outflank.opponents.human import weigh_moves
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError
from outflank.rules.game import Game

HELD_OUT_YEARS = (2012, 2019, 2023)

# WTHOR writes a program's author in brackets. Online games may hide a program behind a person.
_NOT_A_PERSON = re.compile(r"\(|^\?*$")
_NOT_OVER_THE_BOARD = re.compile(r"internet|online|minitel|etudes|\(prg\)", re.IGNORECASE)

# Moves 21 to 50 are the hardest to predict. Earlier ones repeat, and later ones are often counted.
MIDDLE_EMPTIES, _SHARE_ELSEWHERE = range(11, 41), 0.25

_WORST_COUNTED = 12  # discs; one disaster should not decide a player's skill
_PRIOR_MOVES = 60  # every player starts with this many moves of average play
_KEPT_PER_YEAR = 0.6  # the weight of a game falls by this with each year between

CHOICE = np.dtype(
    [(name, "i8") for name in ("game", "player", "year", "empties", "moves", "played")]
)


@dataclass(frozen=True)
class Samples:
    """Positions with a choice, and their legal moves one after another.

    Attributes:
        choices: A `CHOICE` for each position. `played` counts from its first move.
        features: For each move, the words that the model reads.
        classes: For each move, the class of its square.
        losses: For each move, the discs that it loses by the model's own search.
    """

    choices: np.ndarray
    features: np.ndarray
    classes: np.ndarray
    losses: np.ndarray

    @property
    def first_moves(self) -> np.ndarray:
        """Where each position's moves begin."""
        return np.asarray(np.cumsum(self.choices["moves"]) - self.choices["moves"])

    def save(self, path: Path) -> None:
        """Write a file that `load` reads."""
        with atomic_output(path) as file:
            np.savez(file, **vars(self))

    @classmethod
    def load(cls, paths: Sequence[Path]) -> Self:
        """Join the samples of some files."""
        files = [np.load(path) for path in paths]
        return cls(*(np.concatenate([file[part.name] for file in files]) for part in fields(cls)))


def wthor_files(folder: Path, since: int = 0) -> dict[int, Path]:
    """Return a folder's files of games by year, the latest first."""
    found = ((re.fullmatch(r"(?i)WTH_(\d{4})\.wtb", path.name), path) for path in folder.glob("*"))
    files = {int(year[1]): path for year, path in found if year and int(year[1]) >= since}
    if not files:
        raise OutflankError(f"{folder} holds no WTHOR files of those years, like WTH_2023.wtb.")
    return dict(sorted(files.items(), reverse=True))


def human_games(path: Path) -> Iterator[Game]:
    """Yield the games that two named people played over the board."""
    for game in read_games(path):
        named = not any(map(_NOT_A_PERSON.search, (game.black, game.white)))
        if named and not _NOT_OVER_THE_BOARD.search(game.event):
            yield game


def gather(path: Path, year: int, share: float) -> Samples:
    """Describe a random share of the positions in which a player had a choice."""
    searcher, random = NativeSearcher(threads=1, table_mb=1), Random(year)
    choices, records = [], bytearray()
    for number, game in enumerate(human_games(path), year << 24):
        for position, move in zip(game.positions, game.moves, strict=False):
            chance = share * (1 if position.empties in MIDDLE_EMPTIES else _SHARE_ELSEWHERE)
            if random.random() < chance and len(moves := position.legal_moves) > 1:
                name = game.black if position.turn is Color.BLACK else game.white
                player = zlib.crc32(name.encode())
                played = sum(other.square < move.square for other in moves)
                choices.append((number, player, year, position.empties, len(moves), played))
                records += weigh_moves(searcher, position)
    words = np.frombuffer(records, np.uint64).reshape(-1, layout.RECORD_WORDS)
    return Samples(
        np.array(choices, CHOICE),
        words[:, : layout.FEATURE_WORDS].copy(),
        words[:, layout.CLASS].astype(np.uint8),
        words[:, layout.LOSS].astype(np.float32) / DISC,
    )


def skills(samples: Samples) -> np.ndarray:
    """Return the mover's skill at each position, in standard deviations from the mean.

    It is minus the logarithm of the discs that the player loses, as a share of what all players
    lose at the same stages. The game in hand is left out, or its moves would predict themselves.
    """
    choices = samples.choices
    lost = np.minimum(samples.losses[samples.first_moves + choices["played"]], _WORST_COUNTED)
    stage = choices["empties"]
    usual = (np.bincount(stage, lost) / np.maximum(np.bincount(stage), 1))[stage]
    _, player = np.unique(choices["player"], return_inverse=True)
    year = choices["year"] - choices["year"].min()
    years = np.arange(year.max() + 1)
    nearness = _KEPT_PER_YEAR ** np.abs(years[:, None] - years)
    _, seat = np.unique(np.stack([choices["game"], player]), axis=1, return_inverse=True)

    def in_other_games(discs: np.ndarray) -> np.ndarray:
        by_year = np.zeros((player.max() + 1, len(years)))
        np.add.at(by_year, (player, year), discs)
        total = (by_year @ nearness)[player, year] - np.bincount(seat, discs)[seat]
        return np.asarray(total + _PRIOR_MOVES * lost.mean())

    skill = -np.log(in_other_games(lost) / in_other_games(usual))
    return np.asarray((skill - skill.mean()) / skill.std(), np.float32)
