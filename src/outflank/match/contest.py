"""A whole match: checking that it can be played, spreading its games, and counting them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from pathlib import Path

from outflank.jobs.ordered import spread
from outflank.jobs.progress import Progress
from outflank.jobs.run import run_batch
from outflank.match.bots import Bot
from outflank.match.entrant import Entrant, entrant_for, tell_apart
from outflank.match.external.process import find_program
from outflank.match.openings import pairings
from outflank.match.placement import SERIES_GAMES, Placement, play_series
from outflank.match.players import make_player
from outflank.match.record import read_records
from outflank.match.referee import Pairing, play_pairings
from outflank.match.score import Score
from outflank.match.sprt import Sprt
from outflank.messages import Message
from outflank.opponents.ladder import OPPONENTS_BY_NAME
from outflank.opponents.levels import NAMES, check_level, has_ladder
from outflank.rules.errors import OutflankError
from outflank.rules.game import Game
from outflank.rules.position import Position


def entrants_for(
    first: Bot | str, second: Bot | str | None, rate: bool, move_time: float | None
) -> tuple[Entrant, Entrant]:
    """Return the two players. A rating starts from Medium unless another opponent is named."""
    if second is None and not rate:
        raise OutflankError(Message("match.no_opponent"))
    own = entrant_for(first, move_time)
    other = entrant_for("medium" if second is None else second, move_time)
    if not rate:
        return tell_apart(own, other)
    if other.kind not in OPPONENTS_BY_NAME or other != Entrant(other.kind, other.kind):
        raise OutflankError(Message("match.rate_from", name=other.name))
    return replace(own, name=f"{own.name} (A)") if own.name in NAMES else own, other


@dataclass(frozen=True)
class Match:
    """Paired games between two entrants.

    Attributes:
        timeout: The seconds that an outside engine has to answer.
        rate: Whether the first entrant plays the whole ladder, starting from the second.
        sprt: A test that ends the match early.
        score: The games so far.
        placement: The same by opponent, when rating.
    """

    entrants: tuple[Entrant, Entrant]
    openings: list[Game]
    games: int
    seed: int
    timeout: float
    rate: bool = False
    sprt: Sprt | None = None
    score: Score = field(default_factory=Score)
    placement: Placement = field(default_factory=Placement)

    @property
    def has_begun(self) -> bool:
        """Whether any game has been counted."""
        return self.score.games > 0

    def check(self, *, is_local: bool) -> None:
        """Raise if the match cannot be played."""
        if all(entrant.pace for entrant in self.entrants):
            raise OutflankError(Message("match.two_paces"))
        starts = {opening.start for opening in self.openings}
        if self.rate and not all(has_ladder(start.size, start.rules) for start in starts):
            raise OutflankError(Message("match.rate_board"))
        if self.rate and self.entrants[0].pace:
            raise OutflankError(Message("match.rate_pace"))
        check_entrants(self.entrants, self.openings, self.games, is_local=is_local)

    def play(self, output: Path, workers: int | None, scheduler: str | None) -> None:
        """Play the games that `output` lacks, and count them all as they end."""
        title = Message("match.rating" if self.rate else "match.playing")
        progress, score = Progress(title, -(-self.games // self._games_a_task)), self.score

        def count(series: list[Pairing], records: str) -> None:
            self._count(series, records)
            tally = score.tally
            progress.note = f"+{tally.wins} ={tally.draws} -{tally.losses} ({score.share:.1%})"
            progress.note += f" LLR {self.sprt.llr(score):+.2f}" if self.sprt else ""

        run_batch(
            self._task(),
            self._series(),
            progress,
            job="{} {} against {}".format("rate" if self.rate else "match", *self.entrants),
            output=output,
            workers=workers,
            scheduler=scheduler,
            key=lambda series: " ".join(map(str, series)),
            on_result=count,
            until=lambda: self.sprt is not None and self.sprt.verdict(score) != "undecided",
        )

    def records(self, workers: int) -> Iterator[str]:
        """Play and count every game, and yield them as GGF."""
        with closing(spread(self._task(), self._series(), workers=workers)) as results:
            for series, records in results:
                self._count(series, records)
                yield records

    @property
    def _games_a_task(self) -> int:
        return SERIES_GAMES if self.rate else 1

    def _task(self) -> Callable[[list[Pairing]], str]:
        return partial(play_series if self.rate else play_pairings, self.entrants, self.timeout)

    def _series(self) -> Iterator[list[Pairing]]:
        games = pairings(self.openings, self.games, self.seed)
        return iter(lambda: list(islice(games, self._games_a_task)), [])

    def _count(self, series: list[Pairing], records: str) -> None:
        for pairing, game in zip(series, read_records(records), strict=True):
            own, other = pairing.colors
            self.score.add(own, game)
            if self.rate:
                self.placement.add(game.names[other], game.points(own))


def check_entrants(
    entrants: Sequence[Entrant], openings: list[Game], games: int, *, is_local: bool
) -> None:
    """Raise unless all can play these games. A cluster's files cannot be checked from here."""
    if games % 2 or games < 2:
        raise OutflankError(Message("match.odd_games", games=games))
    starts = {opening.start for opening in openings}
    for entrant in entrants:
        for start in starts:
            _check_start(entrant, start)
        if is_local:
            _check_files(entrant)


def _check_start(entrant: Entrant, start: Position) -> None:
    if entrant.kind in NAMES:
        check_level(entrant.kind, start)
    if entrant.command and start.rules != "othello":
        raise OutflankError(Message("match.no_reversi", name=entrant.name))
    if entrant.kind == "gtp" and start != Position.start(start.size):
        raise OutflankError(Message("match.no_set_up", name=entrant.name))


def _check_files(entrant: Entrant) -> None:
    if entrant.folder and not entrant.folder.is_dir():
        raise OutflankError(Message("match.no_folder", path=str(entrant.folder)))
    if entrant.weights and not entrant.weights.is_file():
        raise OutflankError(Message("match.no_weights", path=str(entrant.weights)))
    if entrant.command:
        find_program(entrant.command[0], entrant.folder)
    if entrant.bot is not None:
        make_player(entrant, 0).close()
