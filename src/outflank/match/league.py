"""A league: everybody plays everybody, from the same openings."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from outflank.jobs.progress import Progress
from outflank.jobs.run import run_batch
from outflank.match.contest import check_entrants
from outflank.match.elo import fit_ratings
from outflank.match.entrant import Entrant
from outflank.match.openings import pairings
from outflank.match.record import read_records
from outflank.match.referee import Pairing, play_pairings
from outflank.match.report import forfeit_rows, result_row
from outflank.match.score import Score
from outflank.messages import Message
from outflank.play.tournaments.tournament import Tournament
from outflank.rules.errors import OutflankError
from outflank.rules.game import Game

LEG_GAMES = 10  # Two players stay on one worker for so many games, since a bot is slow to load.

Leg = tuple[tuple[Entrant, Entrant], list[Pairing]]


@dataclass(frozen=True)
class League:
    """`games` are for each pair. `scores` holds each pair's so far, by their names."""

    entrants: tuple[Entrant, ...]
    openings: list[Game]
    games: int
    seed: int
    timeout: float
    scores: defaultdict[tuple[str, str], Score] = field(default_factory=lambda: defaultdict(Score))

    @property
    def has_begun(self) -> bool:
        """Whether any game has been counted."""
        return bool(self.scores)

    def check(self, *, is_local: bool) -> None:
        """Raise if the league cannot be played."""
        if any(entrant.pace for entrant in self.entrants):
            raise OutflankError(Message("match.league.pace"))
        check_entrants(self.entrants, self.openings, self.games, is_local=is_local)

    def play(self, output: Path, workers: int | None, scheduler: str | None) -> None:
        """Play the games that `output` lacks, and count them all as they end."""
        pairs = self._schedule()
        run_batch(
            partial(_play_leg, self.timeout),
            self._legs(pairs),
            Progress(Message("match.playing"), len(pairs) * -(-self.games // LEG_GAMES)),
            job=f"league {', '.join(map(str, self.entrants))}",
            output=output,
            workers=workers,
            scheduler=scheduler,
            key=lambda leg: " ".join(map(str, (*leg[0], *leg[1]))),
            on_result=self._count,
        )

    def as_json(self, saved: Path) -> str:
        """Return one object."""
        result = {"players": self._table(), "games": self._played, "forfeits": self._forfeits}
        return json.dumps(result | {"file": str(saved)})

    def as_text(self, saved: Path) -> str:
        """Return the crosstable: each row has its player's points against each column's."""
        table = self._table()
        headings = ("player", "elo", "interval", "points", "games")
        numbers = range(1, len(table) + 1)
        rows = [
            ["", *(str(Message(f"match.league.{key}")) for key in headings), *map(str, numbers)]
        ]
        for number, row in zip(numbers, table, strict=True):
            interval = "{:+} to {:+}".format(*row["rating_interval"])
            figures = f"{row['rating']:+}", interval, f"{row['points']:g}", str(row["games"])
            against = (row["against"].get(other["name"]) for other in table)
            cells = ("." if points is None else f"{points:g}" for points in against)
            rows.append([str(number), row["name"], *figures, *cells])
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        for cells_of_row in rows:
            cells_of_row[1] = cells_of_row[1].ljust(widths[1])
        lines = ("  ".join(map(str.rjust, row, widths)) for row in rows)
        notes = [*forfeit_rows(self._forfeits), result_row("saved", path=saved)]
        return "\n".join([*lines, *notes]).expandtabs()

    @property
    def _played(self) -> int:
        return sum(score.games for score in self.scores.values())

    @property
    def _forfeits(self) -> Counter[str]:
        return sum((score.forfeits for score in self.scores.values()), Counter())

    def _schedule(self) -> list[tuple[Entrant, Entrant]]:
        """Return the pairs round by round, so that a league cut short is still an even one."""
        event = Tournament(list(map(str, range(len(self.entrants)))), "round_robin")
        pairs = []
        while tables := event.pair():
            for first, second in ((first, second) for first, second in tables if second):
                pairs.append((self.entrants[int(first)], self.entrants[int(second)]))
                event.record(first, second, 32)  # No pairing of a round robin turns on a result.
        return pairs

    def _legs(self, pairs: list[tuple[Entrant, Entrant]]) -> Iterator[Leg]:
        games = pairings(self.openings, self.games, self.seed)
        while series := list(islice(games, LEG_GAMES)):
            for number, pair in enumerate(pairs):
                yield pair, [replace(each, seed=each.seed + number) for each in series]

    def _count(self, leg: Leg, records: str) -> None:
        (first, second), series = leg
        for pairing, game in zip(series, read_records(records), strict=True):
            self.scores[first.name, second.name].add(pairing.colors[0], game)

    def _table(self) -> list[dict[str, Any]]:
        """Return a row for each player who has played, best first."""
        ratings = fit_ratings({pair: score.tally for pair, score in self.scores.items()}, {})
        against: dict[str, dict[str, float]] = {name: {} for name in ratings}
        games = Counter[str]()
        for (first, second), score in self.scores.items():
            against[first][second] = score.tally.points
            against[second][first] = score.games - score.tally.points
            games.update({first: score.games, second: score.games})
        return [
            {
                "name": name,
                "rating": ratings[name].rating,
                "rating_interval": ratings[name][1:],
                "points": sum(against[name].values()),
                "games": games[name],
                "against": against[name],
            }
            for name in sorted(ratings, key=lambda name: -ratings[name].rating)
        ]


def _play_leg(timeout: float, leg: Leg) -> str:
    return play_pairings(leg[0], timeout, leg[1])
