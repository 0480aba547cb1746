"""Builds a book: value what people play, then grow it round by round where it matters most.

Each round's searches are a file of results in the folder. The rounds are the same in every run, so
one that is stopped carries on from those files.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple, cast
from zlib import crc32

from outflank.book.book import Book
from outflank.book.file import Origin, pack
from outflank.engine import ENGINE_VERSION
from outflank.engine.limit import Limit
from outflank.formats.atomic import atomic_output
from outflank.formats.reading import read_games
from outflank.jobs.progress import Progress
from outflank.jobs.run import run_batch
from outflank.jobs.worker import worker_engine
from outflank.lab.book.counts import Counts, count_games, counts_in
from outflank.lab.book.graph import Graph
from outflank.messages import Message
from outflank.rules.errors import OutflankError
from outflank.rules.game import Game
from outflank.rules.move import Move
from outflank.rules.orientation import orient
from outflank.rules.position import Position

MOST_POSITIONS = 200_000
_SEARCHED_A_ROUND = 400
_DISCS_A_MOVE = 0.3
# Positions with at least this many games are searched this much deeper.
_EXTRA_DEPTH = ((100, 6), (25, 4), (10, 2))
_EXTRA_DEPTH_OF_BEST_LINES = 8
# Unplayed moves are sifted by a shallow search. The runner-up is searched in full too, if it is
# this close.
_CLOSE_DISCS = 1.5
# The table is cleared for each job, and clearing a large one takes longer than a shallow search.
_LARGE_TABLE_FROM = 14


@dataclass(frozen=True)
class Plan:
    """How large and how deep a book is.

    Attributes:
        positions: How many of the games' likeliest positions it starts from.
        rounds: How often it grows by best deviations.
        depth: The search of its rarest positions; the others are searched deeper.
    """

    positions: int
    rounds: int
    depth: int


class Job(NamedTuple):
    """Search the `wanted` moves of a position, and the best of the `others`.

    With None for `others`, find the best move of all instead, which is quicker.
    """

    position: Position
    wanted: tuple[Move, ...]
    others: tuple[Move, ...] | None
    depth: int


def search(job: Job) -> str:
    """Do a job on this worker's engine, and return the moves' scores as JSON."""
    engine = worker_engine(table_mb=1 if job.depth < _LARGE_TABLE_FROM else 16)
    limit, moves, scores = Limit(depth=job.depth), list(job.wanted), dict[Move, float]()
    if job.others is None:
        best = engine.analyse(job.position, limit)
        scores[orient(job.position).to_key(best.line[0])] = best.score
    elif job.others:
        shallow = Limit(depth=max(1, job.depth // 2 - 1))
        sifted = engine.analyse_moves(job.position, shallow, moves=job.others)[:2]
        moves += [each.line[0] for each in sifted if each.score > sifted[0].score - _CLOSE_DISCS]
    if rest := [move for move in moves if move not in scores]:
        results = engine.analyse_moves(job.position, limit, moves=rest)
        scores |= {result.line[0]: result.score for result in results}
    return json.dumps(scores)


class Builder:
    """One build, in a folder of its own."""

    def __init__(
        self, folder: Path, plan: Plan, workers: int | None, scheduler: str | None
    ) -> None:
        self._folder, self._plan = folder, plan
        self._workers, self._scheduler = workers, scheduler
        self._graph = Graph()

    def build(self, sources: Sequence[Path]) -> Path:
        """Build a book on these files' games, or else the shipped counts, and return its path."""
        self._folder.mkdir(parents=True, exist_ok=True)
        counts = self._counts(sources) if sources else counts_in(Book())
        for key, played in islice(counts["positions"].items(), self._plan.positions):
            games = sum(map(sum, played.values()))
            extra = next((extra for least, extra in _EXTRA_DEPTH if games >= least), 0)
            self._graph.add(bytes.fromhex(key), played, self._plan.depth + extra)
        self._search(0)
        for number in range(1, self._plan.rounds + 1):
            self._grow()
            self._search(number)
        origin = Origin(ENGINE_VERSION, counts["games"], counts["years"])
        with atomic_output(book := self._folder / "book.zip") as file:
            file.write(pack(self._graph.rows(), origin))
        return book

    def _counts(self, sources: Sequence[Path]) -> Counts:
        checksum = 0
        for source in sources:
            checksum = crc32(source.read_bytes(), checksum)
        saved = self._folder / f"counts-{checksum:08x}.json"
        if not saved.exists():
            counts = count_games(_games_in(sources), MOST_POSITIONS)
            if not counts["positions"]:
                raise OutflankError(Message("book.no_games"))
            with atomic_output(saved) as file:
                file.write(json.dumps(counts).encode())
        return cast(Counts, json.loads(saved.read_bytes()))

    def _grow(self) -> None:
        """Along the best lines and their best deviations, search deeper and add positions."""
        depth, changes = self._plan.depth + _EXTRA_DEPTH_OF_BEST_LINES, 0
        for node, move in self._graph.frontier(_DISCS_A_MOVE):
            if move is None and node.depth < depth:
                node.deepen(depth)
                changes += 1
            elif move and move in node.edges and node.edges[move].depth:
                after = node.position.play(move)
                if not after.is_over and (key := orient(after).key) not in self._graph.nodes:
                    self._graph.add(key, {}, depth)
                    changes += 1
            if changes == _SEARCHED_A_ROUND:
                break

    def _search(self, number: int) -> None:
        def note(job: Job, text: str) -> None:
            node = self._graph.nodes[orient(job.position).key]
            for move, score in json.loads(text).items():
                edge = node.edge(Move(move))
                edge.score, edge.depth = score, job.depth

        jobs = list(self._jobs(number))
        run_batch(
            search,
            jobs,
            Progress(Message("book.round", number=number, rounds=self._plan.rounds), len(jobs)),
            job=f"book engine={ENGINE_VERSION}",
            output=self._folder / f"engine-{ENGINE_VERSION}-round-{number}.jsonl",
            workers=self._workers,
            scheduler=self._scheduler,
            on_result=note,
        )
        self._graph.back_up()

    def _jobs(self, number: int) -> Iterator[Job]:
        """Yield what a round lacks. All but the rarest positions need a best unplayed way out."""
        for node in self._graph.nodes.values():
            if (is_rare := node.depth == self._plan.depth) and number:
                continue
            ways_out = {move: edge for move, edge in node.edges.items() if not edge.child}
            wanted = tuple(move for move, edge in ways_out.items() if not edge.depth)
            has_deviation = any(not any(edge.counts) for edge in ways_out.values())
            others = () if has_deviation else tuple(node.unlisted)
            if wanted or others:
                yield Job(node.position, wanted, None if is_rare else others, node.depth)


def _games_in(sources: Sequence[Path]) -> Iterator[Game]:
    with Progress(Message("book.counting")) as bar:
        for game in chain.from_iterable(map(read_games, sources)):
            yield game
            bar.advance()
