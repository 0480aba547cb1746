"""The discs that opponents lose, by phase and by size, beside those that WTHOR's players lose.

python -m benchmarks.human_losses --data ../shared/data heron fox lynx wolf
"""

import argparse
from bisect import bisect
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import mean, median

from outflank import Color, Engine, Game, Limit
from outflank.lab.ladder.samples import HELD_OUT_YEARS, human_games, wthor_files

DEPTH, EXACT_FROM = 7, 14  # well beyond what the opponents see
SIZES = (1, 4, 10)  # discs
RUN = 5  # moves that each lose less than a disc

Losses = list[tuple[int, float]]  # one side's choices in a game: the phase, and the discs lost


def losses(engine: Engine, game: Game, color: Color) -> Losses:
    """Judge each choice that a side had."""
    found = []
    for position, move in zip(game.positions, game.moves, strict=False):
        if position.turn is color and len(position.legal_moves) > 1:
            limit = Limit() if position.empties <= EXACT_FROM else Limit(depth=DEPTH)
            best = engine.analyse(position, limit).line[0]
            both = [] if move == best else engine.analyse_moves(position, limit, moves=(best, move))
            lost = sum(both[0].score - each.score for each in both if each.move == move)
            found.append(((60 - position.empties) // 20, lost))
    return found


def people(folder: Path) -> dict[str, list[tuple[Game, Color]]]:
    """Return the sides of the held-out games, by how often their players win."""
    files, sides = wthor_files(folder), defaultdict(list)
    for year in HELD_OUT_YEARS:
        for game in human_games(files[year]):
            sides[game.black].append((game, Color.BLACK))
            sides[game.white].append((game, Color.WHITE))
    wins = {
        name: mean(game.position.winner is color for game, color in played)
        for name, played in sides.items()
        if len(played) >= 10
    }
    middle = median(wins[name] for name in wins for _ in sides[name])
    return {
        "WTHOR, weaker half": [s for name in wins if wins[name] < middle for s in sides[name]],
        "WTHOR, stronger half": [s for name in wins if wins[name] >= middle for s in sides[name]],
    }


def self_play(engine: Engine, name: str, games: int) -> list[tuple[Game, Color]]:
    """Return both sides of some games that an opponent plays against itself."""
    played = [Game() for _ in range(games)]
    for game in played:
        while not game.position.is_over:
            game.play(engine.choose(game.position, name))
    return [(game, color) for game in played for color in Color]


def row(name: str, sides: list[Losses]) -> str:
    """Return a line of the table."""
    moves = [move for side in sides for move in side]
    by_phase = [mean(lost for at, lost in moves if at == phase) for phase in range(3)]
    by_size = [mean(bisect(SIZES, lost) == size for _, lost in moves) for size in range(4)]
    after_runs = [
        side[at][1] >= SIZES[-1]
        for side in sides
        for at in range(RUN, len(side))
        if all(lost < SIZES[0] for _, lost in side[at - RUN : at])
    ]
    means = (f"{discs:.2f}" for discs in (mean(lost for _, lost in moves), *by_phase))
    shares = (f"{share:.1%}" for share in (*by_size, mean(after_runs or [0])))
    return f"| {' | '.join((name, *means, *shares))} |"


def main() -> None:
    """Print a table in Markdown."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--sides", type=int, default=200, help="of games, for each row")
    parser.add_argument("opponents", nargs="+")
    options = parser.parse_args()
    print(
        "| Player | A move | 1-20 | 21-40 | 41-60 | Under 1 | 1-4 | 4-10 | 10+ | 10+ after a run |"
    )
    with Engine(seed=0) as engine:
        groups = people(options.data / "wthor")
        groups = {name: Random(0).sample(sides, options.sides) for name, sides in groups.items()}
        groups |= {name: self_play(engine, name, options.sides // 2) for name in options.opponents}
        for name, sides in groups.items():
            print(row(name, [losses(engine, *side) for side in sides]), flush=True)


if __name__ == "__main__":
    main()
