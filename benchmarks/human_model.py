"""How often the model of human moves names the move played, beside plain searches.

python -m benchmarks.human_model --data ../shared/data
"""

import argparse
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from random import Random
from statistics import mean, stdev

from outflank import Engine, Game, Limit, Move, Position, read_games
from outflank.lab.ladder.samples import HELD_OUT_YEARS, human_games, wthor_files

DEPTHS = (1, 2, 3, 4, 5, 6, 8)
BINS = (0.02, 0.1, 0.2, 0.4, 0.6, 0.8, 0.95)


def held_out_games(folder: Path) -> list[Game]:
    """Return the games of the years that the fit leaves out."""
    files = wthor_files(folder)
    return [game for year in HELD_OUT_YEARS for game in human_games(files[year])]


def choices(games: Iterable[Game]) -> list[tuple[Position, Move]]:
    """Return moves 21 to 50, where there was a choice."""
    return [
        (position, move)
        for game in games
        for position, move in zip(game.positions, game.moves, strict=False)
        if 10 < position.empties <= 40 and len(position.legal_moves) > 1
    ]


def main() -> None:
    """Print each one's share of hits, and how often moves of each chance were played."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--positions", type=int, default=20_000)
    parser.add_argument("--games", type=Path, help="a file to take in place of WTHOR's")
    options = parser.parse_args()
    games = read_games(options.games) if options.games else held_out_games(options.data / "wthor")
    hits, by_chance = defaultdict(list), defaultdict(list)
    with Engine() as engine:
        for position, played in Random(0).sample(choices(games), options.positions):
            chances = engine.predict(position)
            hits["model"].append(next(iter(chances)) == played)
            for move, chance in chances.items():
                by_chance[bisect(BINS, chance)].append((chance, move == played))
            for depth in DEPTHS:
                found = engine.analyse(position, Limit(depth=depth))
                hits[f"depth {depth}"].append(found.move == played)
    for name, found in hits.items():
        leads = [ours - theirs for ours, theirs in zip(hits["model"], found, strict=True)]
        error = 2 * stdev(leads) / len(leads) ** 0.5
        print(f"{name:8} {mean(found):.1%}   the model leads by {mean(leads):.1%} ± {error:.1%}")
    for _, moves in sorted(by_chance.items()):
        said, seen = map(mean, zip(*moves, strict=True))
        print(f"{len(moves):6} moves given {said:5.1%} were played {seen:5.1%} of the time")


if __name__ == "__main__":
    main()
