"""The stages of a build. Each keeps its results in a file, and carries on from there.

Mining is the costly part. After a change to the coach's reasons, delete `tags.jsonl` and
`ratings.txt`; after one to the ladder, only `ratings.txt`. Without those files, `retag` starts
from the shipped puzzles.
"""

import json
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TypeVar

from outflank.coach.motifs import Motif
from outflank.coach.puzzles import Puzzle, puzzles_text
from outflank.engine import ENGINE_VERSION
from outflank.formats.atomic import atomic_output, file_error
from outflank.jobs.progress import Progress
from outflank.jobs.run import run_batch
from outflank.lab.puzzles.mining import Find, find_again, mine, mine_easy, mine_rare
from outflank.lab.puzzles.rating import rate
from outflank.lab.puzzles.tagging import Tags, file_under_motifs, tag
from outflank.opponents.ladder import LADDER_VERSION
from outflank.rules.move import Move
from outflank.rules.position import Position

Item = TypeVar("Item")


class Builder:
    """Builds `puzzles.tsv` in a folder."""

    def __init__(self, folder: Path, workers: int | None = None, scheduler: str | None = None):
        self._folder, self._workers, self._scheduler = folder, workers, scheduler
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise file_error(error) from None

    def build(self, games: int, easy_games: int, rare_games: int) -> Path:
        """Run whatever is left of each stage, and return the file."""
        mined = self._stage("Mining", mine, range(games), "common.jsonl")
        mined += self._stage("Mining easy ones", mine_easy, range(easy_games), "easy.jsonl")
        mined += self._stage("Mining rare motifs", mine_rare, range(rare_games), "rare.jsonl")
        unrated = self._filed(mined, keep_all=False)
        return self._write(unrated, map(int, self._stage("Rating", rate, unrated, "ratings.txt")))

    def retag(self, puzzles: dict[str, Puzzle]) -> Path:
        """File some puzzles under today's reasons. Those that none explains are left out."""
        found = self._stage("Finding rivals", find_again, list(puzzles.values()), "again.jsonl")
        unrated = self._filed(found, keep_all=True)
        return self._write(unrated, (puzzles[each.board].rating for each in unrated))

    def _filed(self, mined: list[str], keep_all: bool) -> list[Puzzle]:
        every = (_find(*each) for text in mined for each in json.loads(text))
        finds = list({Position.parse(find.board).canonical(): find for find in every}.values())
        tags = map(_tags, self._stage("Tagging", tag, finds, "tags.jsonl"))
        return file_under_motifs(list(zip(finds, tags, strict=True)), keep_all)

    def _write(self, unrated: list[Puzzle], ratings: Iterable[int]) -> Path:
        puzzles = [x._replace(rating=rating) for x, rating in zip(unrated, ratings, strict=True)]
        puzzles.sort(key=lambda puzzle: (puzzle.rating, puzzle.board))
        target = self._folder / "puzzles.tsv"
        with atomic_output(target) as file:
            made_by = f"engine {ENGINE_VERSION}, ladder {LADDER_VERSION}"
            file.write(puzzles_text(puzzles, made_by).encode())
        return target

    def _stage(
        self, title: str, function: Callable[[Item], str], items: Sequence[Item], name: str
    ) -> list[str]:
        results: list[str] = []
        run_batch(
            function,
            items,
            Progress(title, len(items)),
            job=f"puzzles {name} engine={ENGINE_VERSION}",
            output=self._folder / name,
            workers=self._workers,
            scheduler=self._scheduler,
            on_result=lambda _, text: results.append(text),
        )
        return results


def _find(board: str, lines: list[list[str]], scores: list[float]) -> Find:
    return Find(board, [tuple(map(Move, line)) for line in lines], scores)


def _tags(text: str) -> Tags:
    return {Motif(name): (worth, rival) for name, (worth, rival) in json.loads(text).items()}
