"""Check the coach's reasons on fresh games, and write out key moments for a reader to judge.

    python -m benchmarks.explanations eothello.csv --seed 1 --moments moments.txt

Half of the moments come from games of the weaker half of the ladder, and half from a file of real
games. `tests/coach/checker/` checks every reason of those games, key moment or not.
"""

import argparse
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from pathlib import Path
from random import Random

from outflank import OPPONENTS, Color, Engine, Game, Position, read_games
from outflank.coach.judge import ESTIMATE, TABLE_MB, proof_limit
from outflank.coach.judgement import MISTAKE, Judgement
from outflank.coach.moments import Moment, question
from outflank.coach.reasons.comparison import Line
from outflank.coach.reasons.reason import Claim
from outflank.coach.review import judge_game
from outflank.coach.summary import summarise
from outflank.messages import Message
from tests.coach import checker

HALF = 50  # moments


def ladder_games(engine: Engine, seed: int) -> Iterator[Game]:
    """Yield games of each opponent in turn against another within two rungs."""
    random, half = Random(seed), OPPONENTS[: len(OPPONENTS) // 2]
    for number in count():
        rung = number % len(half)
        near = [each for at, each in enumerate(half) if 0 < abs(at - rung) <= 2]
        players = dict(zip(Color, random.sample([half[rung], random.choice(near)], 2), strict=True))
        game, luck = Game(), random.getrandbits(32)
        while not (position := game.position).is_over:
            game.play(engine.choose(position, players[position.turn].name, seed=luck))
        yield game


def described(engine: Engine, judgements: Sequence[Judgement], moment: Moment) -> str:
    """Return a key moment as a reader needs it, with nothing of how the reason was chosen."""
    each, side = judgements[moment.index], moment.side
    position, reason = each.position, each.reason
    values = engine.analyse_moves(position, proof_limit(position) if each.exact else ESTIMATE)
    rows = (
        f"{x.move} {x.score:+.0f} ({len(position.flips(x.move))}/"
        f"{len(position.play(x.move).legal_moves)})"
        for x in values
    )
    return f"""Game so far: {"".join(x.move for x in judgements[: moment.index])}
{position.draw()}
X is Black, O is White. The player is {side.title()}, and played {each.move} as move \
{moment.index + 1}{", the move that lost the game" * moment.lost_the_game}. \
The coach recommends {each.better}.
Every move, with its final margin ({"proven" if each.exact else "estimated"}) and (discs flipped/\
replies left): {", ".join(rows)}
Line after {each.move}: {" ".join(each.line)}
Line after {each.better}: {" ".join(each.better_line)}
What the player gets:
  1. On this board: "{question(judgements, moment.index, side)}"
  2. {_scene(each, each.line, reason.fault, reason.fault_text(side))}
  3. {_scene(each, each.better_line, reason.remedy, reason.remedy_text(side))}
"""


def _scene(each: Judgement, line: Sequence[str], claim: Claim, text: Message) -> str:
    arrows = ", ".join(f"{side.title()} {start}->{end}" for start, end, side in claim.arrows)
    played = " ".join(Line(each.position, line[: claim.plies]).moves)
    marks = f"Lit: {' '.join(claim.squares) or 'nothing'}. Arrows: {arrows or 'none'}."
    return f'"{text}"\n     [The board plays {played}. {marks}]'


def sample(engine: Engine, games: Iterable[Game], tally: Counter[str]) -> list[str]:
    """Review games until they have given enough key moments, and check each reason on the way."""
    moments: dict[Position, str] = {}  # Games that begin alike may share a moment.
    for game in games:
        judgements = judge_game(engine, game)
        for each in (each for each in judgements if each.reason):
            costly = each.loss >= MISTAKE
            tally.update(reasons=1, costly=costly, hard=costly and not each.motif)
            try:
                checker.check(each.position, each.line, each.better_line, each.exact, each.reason)
            except AssertionError as error:
                tally["false"] += 1
                print(error)
        tally["games"] += 1
        chosen = summarise(engine, judgements).moments
        moments |= {judgements[x.index].position: described(engine, judgements, x) for x in chosen}
        if len(moments) >= HALF:
            break
    return list(moments.values())[:HALF]


def main() -> None:
    """Print how many reasons are false, and how many costly moves have no idea."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("real_games", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--moments", type=Path, help=f"write {2 * HALF} key moments here")
    options, tally = parser.parse_args(), Counter[str]()
    real = list(read_games(options.real_games))
    Random(options.seed).shuffle(real)
    with Engine(table_mb=TABLE_MB) as engine:
        sources = ladder_games(engine, options.seed), real
        moments = [moment for games in sources for moment in sample(engine, games, tally)]
    print(f"{tally['games']} games, {tally['reasons']} reasons, {tally['false']} of them false.")
    print(f"{tally['costly']} moves lost {MISTAKE} discs or more; {tally['hard']} have no idea.")
    if options.moments:
        parts = (f"## {number}\n{text}" for number, text in enumerate(moments, start=1))
        options.moments.write_text("\n".join(parts), "utf-8")


if __name__ == "__main__":
    main()
