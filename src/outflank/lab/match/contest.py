"""A whole match: checking that it can be played, and spreading its games."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from outflank.engine.levels import LEVELS, check_level
from outflank.lab.external.process import find_program
from outflank.lab.match.entrant import Entrant
from outflank.lab.match.openings import pairings
from outflank.lab.match.record import read_record
from outflank.lab.match.referee import Pairing, play_pairing
from outflank.lab.match.tally import Tally
from outflank.lab.spread.progress import Progress
from outflank.lab.spread.run import run_batch
from outflank.rules.errors import OutflankError
from outflank.rules.game import Game
from outflank.rules.position import Position


@dataclass(frozen=True)
class Match:
    """Paired games between two entrants. An outside engine has `timeout` seconds to answer."""

    entrants: tuple[Entrant, Entrant]
    openings: list[Game]
    games: int
    seed: int
    timeout: float

    def check(self, *, is_local: bool) -> None:
        """Raise if the match cannot be played. A cluster's files cannot be checked from here."""
        if self.games % 2:
            raise OutflankError(f"Games come in pairs, so their number is even; not {self.games}.")
        if all(entrant.pace for entrant in self.entrants):
            raise OutflankError("Only one player can take its pace from the other.")
        for entrant in self.entrants:
            for start in {opening.start for opening in self.openings}:
                _check_start(entrant, start)
            if is_local:
                _check_files(entrant)

    def play(self, tally: Tally, output: Path, workers: int | None, scheduler: str | None) -> None:
        """Play the games that `output` lacks, and add them all to `tally` as they end."""
        progress = Progress("Playing", self.games)

        def count(pairing: Pairing, record: str) -> None:
            tally.add(pairing.colors[0], read_record(record))
            progress.note = f"+{tally.wins} ={tally.draws} -{tally.losses} ({tally.score:.1%})"

        run_batch(
            partial(play_pairing, self.entrants, self.timeout),
            pairings(self.openings, self.games, self.seed),
            progress,
            job="match {} against {}".format(*self.entrants),
            output=output,
            workers=workers,
            scheduler=scheduler,
            key=str,
            on_result=count,
        )


def _check_start(entrant: Entrant, start: Position) -> None:
    if entrant.kind in LEVELS:
        check_level(entrant.kind, start)
    if entrant.command and start.rules != "othello":
        raise OutflankError(f"{entrant.name} cannot be told of the Reversi rules by its protocol.")
    if entrant.kind == "gtp" and start != Position.start(start.size):
        raise OutflankError(
            f"GTP has no common way to set up a position, so {entrant.name} needs openings "
            "that are played from the usual start."
        )


def _check_files(entrant: Entrant) -> None:
    if entrant.folder and not entrant.folder.is_dir():
        raise OutflankError(f"There is no folder {entrant.folder}.")
    if entrant.weights and not entrant.weights.is_file():
        raise OutflankError(f"There is no file of weights at {entrant.weights}.")
    if entrant.command:
        find_program(entrant.command[0], entrant.folder)
