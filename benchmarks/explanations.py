"""Check the coach's reasons on fresh games of the weaker half of the ladder.

    python -m benchmarks.explanations --games 20 --seed 1 --moments moments.md

`tests/coach/checker.py` checks every fact. The file of key moments is for a reader to judge.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

from outflank import OPPONENTS, Color, Engine, Game
from outflank.coach.judge import TABLE_MB
from outflank.coach.judgement import MISTAKE, Judgement
from outflank.coach.review import judge_game
from outflank.coach.summary import summarise
from tests.coach import checker

MOMENTS = 100


def fresh_games(engine: Engine, count: int, seed: int) -> Iterator[Game]:
    """Yield games of each opponent in turn against another within two rungs."""
    random, half = Random(seed), OPPONENTS[: len(OPPONENTS) // 2]
    for number in range(count):
        rung = number % len(half)
        near = [each for at, each in enumerate(half) if 0 < abs(at - rung) <= 2]
        players = dict(zip(Color, random.sample([half[rung], random.choice(near)], 2), strict=True))
        game, luck = Game(), random.getrandbits(32)
        while not (position := game.position).is_over:
            game.play(engine.choose(position, players[position.turn].name, seed=luck))
        yield game


def described(number: int, each: Judgement) -> str:
    """Return a key moment as a reader needs it, with nothing of how the reason was chosen."""
    reason, side = each.reason, each.position.turn.title()
    arrows = [f"{side} {start}->{end}" for start, end, side in reason.arrows]
    shown = "before" if reason.is_merit else "after"
    return f"""## {number}

```
{each.position.draw()}
```

- X is Black, O is White. {side} played **{each.move}**; **{each.best}** is better.
- Final margin for {side} ({"proven" if each.exact else "estimated"}): \
{each.score:+} after {each.move}, {each.score + each.loss:+} after {each.best}.
- {each.move} flips {" ".join(each.position.flips(each.move))}; \
{each.best} flips {" ".join(each.position.flips(each.best))}.
- Line after the move: {" ".join(each.line[:14])}
- Line after the better move: {" ".join(each.best_line[:14])}
- Shown on the board {shown} the move. Lit: {" ".join(reason.squares) or "nothing"}. \
Arrows: {", ".join(arrows) or "none"}.

> {reason.text}
"""


def main() -> None:
    """Print how many reasons are false, and how many costly moves have no idea."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--moments", type=Path, help=f"write the first {MOMENTS} key moments here")
    options = parser.parse_args()
    reasons, false, costly, moments = 0, 0, Counter[str](), list[Judgement]()
    with Engine(table_mb=TABLE_MB) as engine:
        for game in fresh_games(engine, options.games, options.seed):
            judgements = judge_game(engine, game)
            moments += [judgements[each.index] for each in summarise(engine, judgements).moments]
            for each in (each for each in judgements if each.reason):
                reasons += 1
                costly[each.motif or "none"] += each.loss >= MISTAKE
                try:
                    checker.check(each.position, each.line, each.best_line, each.exact, each.reason)
                except AssertionError as error:
                    false += 1
                    print(error)
    print(f"{reasons} reasons, {false} of them false.")
    print(f"{costly.total()} moves lost {MISTAKE} discs or more; ", end="")
    print(f"{costly['none']} have no idea ({costly['none'] / costly.total():.1%}).")
    print(", ".join(f"{motif} {count}" for motif, count in costly.most_common()))
    if options.moments:
        parts = (described(n, each) for n, each in enumerate(moments[:MOMENTS], start=1))
        options.moments.write_text("\n".join(parts), "utf-8")


if __name__ == "__main__":
    main()
