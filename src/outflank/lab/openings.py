"""Finds balanced openings."""

from collections.abc import Iterator
from random import Random

from outflank.engine.limit import Limit
from outflank.facade import Engine
from outflank.rules.game import Game

MOVES = 8
# A shallow search rejects most openings; the deep one decides. Each has its margin in discs.
_SIEVES = ((Limit(depth=6), 2.5), (Limit(depth=14), 2.0))


def find_openings(engine: Engine, seed: int) -> Iterator[str]:
    """Yield random openings that are about even, no two of them alike by symmetry."""
    random, seen = Random(seed), set()
    while True:
        game = Game.from_transcript("f5")
        while len(game.moves) < MOVES:
            game.play(random.choice(game.position.legal_moves))
        position = game.position
        if len(game.transcript) != 2 * MOVES or position.canonical() in seen:
            continue
        seen.add(position.canonical())
        engine.clear()
        if all(abs(engine.analyse(position, limit).score) <= most for limit, most in _SIEVES):
            yield game.transcript
