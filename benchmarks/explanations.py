"""Check the coach's reasons on real mistakes, and count how many are specific.

    python -m benchmarks.explanations WTH_2023.wtb

Half the mistakes come from the file's games. The rest are made by either side in games of a
careless player against Easy and Medium. `tests/coach/checker.py` checks every sentence.
"""

import argparse
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count, islice
from random import Random

from outflank import Engine, Game, Limit, read_games
from outflank.coach.judge import TABLE_MB, judge
from outflank.coach.judgement import MISTAKE, Judgement
from outflank.coach.review import turns
from tests.coach import checker

# A shallow look passes over the moves that are plainly sound, which are most of them.
SCREEN, SUSPECT = Limit(depth=8), 3


def games_against(engine: Engine, level: str) -> Iterator[Game]:
    """Yield games between a level and a player who mixes Medium's moves with random ones."""
    for seed in count():
        random, game = Random(seed), Game()
        computer = random.choice(["black", "white"])
        while not (position := game.position).is_over:
            if position.turn == computer:
                game.play(engine.choose(position, level, seed=seed))
            elif random.random() < 0.25:
                game.play(random.choice(position.legal_moves))
            else:
                game.play(engine.choose(position, "medium", seed=seed))
        yield game


def mistakes(engine: Engine, games: Iterable[Game]) -> Iterator[Judgement]:
    """Yield the moves that lose 8 discs or more, as a review judges them."""
    for game in games:
        for position, move in turns(game):
            if position.empties > 14:
                engine.clear()
                best = engine.analyse(position, SCREEN)
                [played] = engine.analyse_moves(position, SCREEN, moves=[move])
                if best.score - played.score < SUSPECT:
                    continue
            if (judgement := judge(engine, position, move)).loss >= MISTAKE:
                yield judgement


def main() -> None:
    """Print the share of specific reasons for each source. A false sentence ends the run."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", help="a file of games between people")
    parser.add_argument("--mistakes", type=int, default=1000)
    parser.add_argument("--show", type=int, default=0, help="print this many, chosen at random")
    options = parser.parse_args()
    forms, seen = Counter[str](), list[Judgement]()
    with Engine(table_mb=TABLE_MB) as engine:
        for source, games, share in (
            ("The file", read_games(options.games), 2),
            ("Against Easy", games_against(engine, "easy"), 4),
            ("Against Medium", games_against(engine, "medium"), 4),
        ):
            found = list(islice(mistakes(engine, games), options.mistakes // share))
            for each in found:
                lines, reason = (each.line, each.best_line), each.reason
                forms[checker.check(each.position, *lines, each.exact, reason)] += 1
            specific = sum(each.reason.habit is not None for each in found)
            print(f"{source}: {specific} of {len(found)} specific ({specific / len(found):.1%})")
            seen += found
    specific = len(seen) - forms["reason.hard"]
    print(f"In all: {specific} of {len(seen)} specific ({specific / len(seen):.1%}), none false")
    print(", ".join(f"{form} {number}" for form, number in forms.most_common()))
    for each in Random(0).sample(seen, options.show):
        print(f"\n{each.position.draw()}\n{each.explanation}")
        print(*each.line[:10], "|", *each.best_line[:10])


if __name__ == "__main__":
    main()
