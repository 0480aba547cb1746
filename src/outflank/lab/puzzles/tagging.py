"""Files each position under the motif that explains its answer."""

import json
from collections import Counter
from collections.abc import Sequence

from outflank.coach.judge import TABLE_MB
from outflank.coach.motifs import Motif
from outflank.coach.puzzles import ENDGAME_EMPTIES, Puzzle
from outflank.coach.reasons.causes import Causes
from outflank.coach.reasons.comparison import Candidate, Comparison
from outflank.coach.reasons.explain import candidates, strongest
from outflank.coach.reasons.strength import chance
from outflank.jobs.worker import worker_engine
from outflank.lab.puzzles.mining import Find
from outflank.rules.position import Position

# For each motif: how well it explains the answer, from 0 to 100, and against which line.
Tags = dict[Motif, tuple[int, int]]

# A puzzle may be filed under a motif well short of its strongest, as no advanced one is plain.
_NEARLY, _WEAKEST = 0.08, 1
_MOST_OF_A_MOTIF = 300


def tag(find: Find) -> str:
    """Return the `Tags` of the motifs that pass the coach's test of cause, as JSON."""
    engine, position = worker_engine(table_mb=TABLE_MB), Position.parse(find.board)
    best_line, exact = find.lines[0], position.empties <= ENDGAME_EMPTIES
    tags: Tags = {}
    least: float = _WEAKEST
    for number, line in enumerate(find.lines[1:], 1):
        loss = find.scores[0] - find.scores[number]
        causes = Causes(engine, position, line[0], best_line[0], loss)
        plainest: dict[Motif, Candidate] = {}
        for each in candidates(Comparison(position, line, best_line, exact)):
            plainest.setdefault(each.motif, each)
        for motif, each in plainest.items():
            # A reason is no stronger than it is plain, which spares most of the searches.
            if 100 * chance(each.odds) >= least and (idea := strongest([each], causes)):
                tags[motif] = max(tags.get(motif, (0, 0)), (idea.strength, number))
                least = max(least, _NEARLY * idea.strength)
    return json.dumps({motif: found for motif, found in tags.items() if found[0] >= least})


def file_under_motifs(tagged: Sequence[tuple[Find, Tags]], keep_all: bool = False) -> list[Puzzle]:
    """Return puzzles with no rating. The rarest motif picks first, and takes its clearest cases.

    With `keep_all`, a find that no motif has room for goes under its strongest.
    """
    supply = Counter(motif for _, tags in tagged for motif in tags)
    filed: dict[str, Puzzle] = {}
    for motif in sorted(Motif, key=supply.__getitem__):
        left = [(tags[motif], x) for x, tags in tagged if motif in tags and x.board not in filed]
        for (_, rival), find in sorted(left, reverse=True)[:_MOST_OF_A_MOTIF]:
            filed[find.board] = _puzzle(find, motif, rival)
    for find, tags in tagged if keep_all else ():
        if tags and find.board not in filed:
            motif = max(tags, key=tags.__getitem__)
            filed[find.board] = _puzzle(find, motif, tags[motif][1])
    return list(filed.values())


def _puzzle(find: Find, motif: Motif, rival: int) -> Puzzle:
    lines = " ".join(find.lines[0]), " ".join(find.lines[rival])
    return Puzzle(find.board, *lines, round(find.scores[0]), motif, rating=0)
