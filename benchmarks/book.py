"""The book's size, how long a year's games stay in it, its values on a drawn line, and its worth.

python -m benchmarks.book --data ../shared/data [--games 400 --nodes 20000]
"""

import argparse
from pathlib import Path
from random import Random
from statistics import mean, median, stdev

from outflank import Book, Color, Engine, Game, Limit, read_games
from outflank.book.file import SHIPPED

DRAWN_LINE = "f5d6c3d3c4f4f6f3e6e7d7c5b6d8c6c7"  # of Takizawa's weak solution (arXiv 2310.19387)
GIVEN_MOVES = 4, 10  # With too few, the same handful of games would be played again and again.
SEARCHED_UNTIL = 20  # empty squares; the time that the book saves is spread over the moves to here


def main() -> None:
    """Print each figure."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--year", type=int, default=2023, help="one that the book did not count")
    parser.add_argument("--book", type=Path, default=SHIPPED)
    parser.add_argument("--games", type=int, default=0, help="with the book against without")
    parser.add_argument("--nodes", type=int, default=20_000, help="a move, in those games")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    book = Book(options.book)
    print(f"{len(book):,} positions in {options.book.stat().st_size:,} bytes; {book.origin}")
    games = list(read_games(options.data / "wthor" / f"WTH_{options.year}.wtb"))
    stays = [moves_in_book(book, game) for game in games]
    share = mean(stay >= 16 for stay in stays)
    print(f"{options.year}: median {median(stays)} moves in the book; {share:.1%} stay for 16")
    line = Game.from_transcript(DRAWN_LINE)
    values = [
        next(each.score for each in book.moves(position) if each.move == move)
        for position, move in zip(line.positions, line.moves, strict=False)
    ]
    print("The drawn line's moves:", *values)
    print("Its best moves:", *(book.moves(position)[0].score for position in line.positions))
    if options.games:
        match(book, Random(options.seed).sample(games, options.games // 2), options.nodes)


def moves_in_book(book: Book, game: Game) -> int:
    """Return how many of a game's moves, from the first on, the book lists."""
    for count, (position, move) in enumerate(zip(game.positions, game.moves, strict=False)):
        if move not in [each.move for each in book.moves(position)]:
            return count
    return len(game.moves)


def match(book: Book, sources: list[Game], nodes: int) -> None:
    """Play both colours from the first moves of each game, with the book against without."""
    random, margins = Random(0), []
    with Engine(table_mb=16) as booked, Engine(table_mb=16) as plain:
        for source in sources:
            given = source.transcript[: 2 * random.randint(*GIVEN_MOVES)]
            for side in Color:
                game = Game.from_transcript(given)
                play_out(game, {side: booked, side.opponent: plain}, side, book, nodes, random)
                black, white = game.position.official_score
                margins.append(black - white if side is Color.BLACK else white - black)
    points = [(margin > 0) + (margin == 0) / 2 for margin in margins]
    pairs = [mean(pair) for pair in zip(points[::2], points[1::2], strict=True)]
    error = 1.96 * stdev(pairs) / len(pairs) ** 0.5
    results = ", ".join(str(points.count(each)) for each in (1, 0.5, 0))
    print(f"With the book: won, drew, lost {results}: {mean(points):.1%} ± {error:.1%}")
    print(f"{mean(margins):+.1f} discs a game")


def play_out(
    game: Game, engines: dict[Color, Engine], booked: Color, book: Book, nodes: int, random: Random
) -> None:
    """Finish a game in which both sides have as many nodes, as they would have time on a clock."""
    saved = 0
    for engine in engines.values():
        engine.clear()
    while not (position := game.position).is_over:
        if position.turn is booked and (move := book.choose(position, random)):
            saved += nodes
            game.play(move)
            continue
        extra = 0
        if position.turn is booked:
            extra = saved // max(1, (position.empties - SEARCHED_UNTIL) // 2)
            saved -= extra
        # A little more or less each time, or games from one start would repeat each other.
        limit = Limit(nodes=round((nodes + extra) * random.uniform(0.5, 1.5)))
        game.play(engines[position.turn].analyse(position, limit).line[0])


if __name__ == "__main__":
    main()
