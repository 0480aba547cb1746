"""Whether the ladder fits its players: scripted beginners, and newcomers who take its advice.

python -m benchmarks.climbing beginners --count 400
python -m benchmarks.climbing newcomers --count 10
"""

import argparse
from collections import Counter
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import mean

from outflank import OPPONENTS, Color, Engine, Move, Position
from outflank.lab.ladder.beginners import BEGINNERS
from outflank.play.rating import RatedGame, rating_history, suggested_opponent

Player = Callable[[Position], Move]


def play(engine: Engine, player: Player, opponent: str, number: int) -> RatedGame:
    """Play one game from the standard start. The player is Black in the even ones."""
    color, position = Color.WHITE if number % 2 else Color.BLACK, Position.start()
    while not position.is_over:
        move = player(position) if position.turn is color else engine.choose(position, opponent)
        position = position.play(move)
    black, white = position.official_score
    margin = black - white if color is Color.BLACK else white - black
    return RatedGame(opponent, (margin > 0) + (margin == 0) / 2, margin, time=0)


def beginners(engine: Engine, games: int) -> None:
    """Take each beginner up the ladder until it scores less than 35%."""
    for name, script in BEGINNERS.items():
        player = partial(script, random=Random(0))
        for opponent in OPPONENTS:
            score = mean(play(engine, player, opponent.name, n).score for n in range(games))
            print(f"{name:8} scores {score:4.0%} against {opponent.name}", flush=True)
            if score < 0.35:
                break


def newcomers(engine: Engine, count: int) -> None:
    """Let each opponent but Master begin a record `count` times, and play ten suggested games."""
    everyone = Counter[int]()
    for rung, newcomer in enumerate(OPPONENTS[:-1]):
        player, misses = partial(engine.choose, level=newcomer.name), Counter[int]()
        for _ in range(count):
            games, suggested = list[RatedGame](), suggested_opponent(None)
            for number in range(10):
                games.append(play(engine, player, suggested.name, number))
                suggested = suggested_opponent(rating_history(games)[-1])
            misses[OPPONENTS.index(suggested) - rung] += 1
        print(f"{newcomer.name:10} rungs off: {dict(sorted(misses.items()))}", flush=True)
        everyone += misses
    print(f"{sum(everyone[off] for off in (-1, 0, 1))} of {everyone.total()} within one rung")


def main() -> None:
    """Run one of the two."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("who", choices=("beginners", "newcomers"))
    parser.add_argument("--count", type=int, default=100, help="of games, or of records")
    options = parser.parse_args()
    with Engine(seed=0) as engine:
        (beginners if options.who == "beginners" else newcomers)(engine, options.count)


if __name__ == "__main__":
    main()
