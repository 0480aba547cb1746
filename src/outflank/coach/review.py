"""A whole game's judgements, and what they add up to."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from outflank.coach.judge import ESTIMATE, judge
from outflank.coach.judgement import Judgement
from outflank.engine.backwards import compared, goals_of
from outflank.engine.findings import Findings
from outflank.engine.limit import Limit, Stop
from outflank.rules.color import Color
from outflank.rules.game import Game
from outflank.rules.move import PASS, Move
from outflank.rules.position import Position

if TYPE_CHECKING:
    from outflank.facade import Engine

_XOT_MOVES = 8


def turns(game: Game) -> list[tuple[Position, Move]]:
    """Return each move that placed a disc, after the position in which it was played."""
    played = zip(game.positions, game.moves, strict=False)
    return [(position, move) for position, move in played if move is not PASS]


def given_moves(game: Game) -> int:
    """Return how many moves of a game from a file were not its players' own: eight, in XOT."""
    is_xot = any(re.search(r"\bxot\b", text, re.I) for text in (game.event, *game.tags.values()))
    return _XOT_MOVES if is_xot and game.start == Position.start() else 0


def judge_game(
    engine: "Engine",
    game: Game,
    limit: Limit = ESTIMATE,
    stop: Stop | None = None,
    proofs: Iterable[Findings] = (),
) -> list[Judgement]:
    """Judge every move of a game but the passes, by any `proofs` that are at hand."""
    known = {each.position: each for each in proofs}
    return [
        judge(engine, at, move, limit, stop, compared(known[at], move) if at in known else None)
        for at, move in turns(game)
    ]


def prove_backwards(
    engine: "Engine", game: Game, exact_from: int, known: Callable[[Position], Findings] = Findings
) -> Iterator[Findings]:
    """Yield the proofs of a game's last moves, the last first, going on from what is `known`."""
    for position, goal in goals_of(game, exact_from, None):
        found = known(position)
        while not goal.is_met(found):
            found = engine.deepen(found, goal, carry_on=True)
        yield found


def restore(game: Game, stored: Sequence[object]) -> list[Judgement]:
    """Return a game's stored judgements, as far as they fit its moves."""
    judgements = []
    for (position, move), data in zip(turns(game), stored, strict=False):
        try:
            judgement = Judgement.from_data(position, data)
        except ValueError:
            break
        if judgement.move != move:
            break
        judgements.append(judgement)
    return judgements


def discs_lost(judgements: Sequence[Judgement], side: Color) -> int:
    """Return the sum of one side's losses."""
    return sum(each.loss for each in judgements if each.position.turn is side)
