"""How near a review's skill comes to a known rating, and how true its winning chances are.

    python -m benchmarks.skill skill --seed 1
    python -m benchmarks.skill chances --seed 2

Each human-like opponent plays ten games against the rung three above, and ten against the rung
three below. For the chances it plays itself, and a short search values every fifth position.
"""

import argparse
import math
from itertools import product
from statistics import fmean

from outflank import OPPONENTS, Color, Engine, Game, Limit
from outflank.coach import chances
from outflank.coach.review import turns
from outflank.coach.skill import decision, estimate_rating
from outflank.opponents.ladder import Imitating

GAP, GAMES, TARGET = 3, 10, 150
HUMAN_LIKE = [each for each in OPPONENTS if isinstance(each.method, Imitating)]

Sample = tuple[float, int, int, float]  # the score, the empty squares, the rating and the result


def play(engine: Engine, black: str, white: str, seed: int) -> Game:
    """Return a game between two opponents."""
    game = Game()
    while not (position := game.position).is_over:
        game.play(engine.choose(position, black if position.turn == "black" else white, seed=seed))
    return game


def skill(engine: Engine, name: str, against: str, seed: int) -> tuple[int, int]:
    """Return an opponent's skill over ten games together, and the mean of each game's own."""
    games = []
    for number in range(GAMES):
        side = list(Color)[number % 2]
        game = play(engine, *[name, against][:: -1 if number % 2 else 1], seed + number)
        own = [(p, move) for p, move in turns(game) if p.turn is side and len(p.legal_moves) > 1]
        games.append([decision(engine, position, move) for position, move in own])
    together = estimate_rating(move for game in games for move in game)
    return together, round(fmean(map(estimate_rating, games)))


def samples(engine: Engine, games: int, seed: int) -> list[Sample]:
    """Return positions from games between equals, each with how the game ended for its mover."""
    found = []
    for number, player in enumerate(HUMAN_LIKE * games):
        game = play(engine, player.name, player.name, seed + number)
        winner = game.position.winner
        for position, _ in turns(game)[number % 5 :: 5]:
            depth = position.empties if position.empties <= 14 else 6
            score = engine.analyse(position, Limit(depth=depth)).score
            result = 0.5 if winner is None else float(winner is position.turn)
            found.append((score, position.empties, player.rating, result))
    return found


def log_loss(found: list[Sample], curve: chances.Curve) -> float:
    """Return how badly a curve foretells the results."""
    told = ((curve.chance(*sample), result) for *sample, result in found)
    return -fmean(r * math.log(p + 1e-9) + (1 - r) * math.log(1 - p + 1e-9) for p, r in told)


def fitted(found: list[Sample]) -> chances.Curve:
    """Return the best curve, by small steps from today's."""
    best, steps = chances.CURVE, list(product((0.96, 1, 1.04), repeat=3))
    while True:
        near = [chances.Curve(*(a * b for a, b in zip(best, x, strict=True))) for x in steps]
        if (better := min(near, key=lambda curve: log_loss(found, curve))) == best:
            return best
        best = better


def print_skills(engine: Engine, seed: int) -> None:
    """Print the error in each opponent's skill, when it wins and when it is routed."""
    print(f"{'':<10}{'rating':>7}  error in skill (and in the mean of ten skills)")
    errors: dict[str, list[int]] = {"winning": [], "routed": []}
    for player in HUMAN_LIKE:
        rung, row = OPPONENTS.index(player), []
        for label, other in (("winning", rung - GAP), ("routed", rung + GAP)):
            if 0 <= other < len(OPPONENTS) - 1:  # Master is too slow.
                seed += GAMES
                together, mean = skill(engine, player.name, OPPONENTS[other].name, seed)
                errors[label].append(together - player.rating)
                row.append(f"{label} {together - player.rating:+} ({mean - player.rating:+})")
        print(f"{player.name:<10}{player.rating:>7}  {', '.join(row)}", flush=True)
    for label, some in errors.items():
        near, worst = sum(abs(error) <= TARGET for error in some), max(some, key=abs)
        print(f"{label}: {near} of {len(some)} within {TARGET};", end=" ")
        print(f"mean error {fmean(some):+.0f}, worst {worst:+}")


def print_chances(found: list[Sample]) -> None:
    """Print the chances given beside the results, a fifth of the range at a time."""
    told = [(chances.CURVE.chance(*sample), result) for *sample, result in found]
    for fifth in range(5):
        some = [pair for pair in told if min(4, int(5 * pair[0])) == fifth]
        said, won = map(fmean, zip(*some, strict=True))
        print(f"{len(some):>5} positions given {said:.0%} scored {won:.0%}")


def main() -> None:
    """Run one of the two measurements, or fit the curve of chances."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=["skill", "chances", "fit"])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--games", type=int, default=30, help="for the chances, by each opponent")
    options = parser.parse_args()
    seed = options.seed * 1_000_000
    with Engine(table_mb=4) as engine:
        if options.task == "skill":
            print_skills(engine, seed)
        elif options.task == "chances":
            print_chances(samples(engine, options.games, seed))
        else:
            print(fitted(samples(engine, options.games, seed)))


if __name__ == "__main__":
    main()
