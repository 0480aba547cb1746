"""The openings of a match: distinct, in an order that the seed fixes."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from random import Random

from outflank.engine.openings import openings as shipped_openings
from outflank.formats.reading import read_games
from outflank.match.referee import Pairing
from outflank.messages import Message
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError
from outflank.rules.game import Game, game_from
from outflank.rules.move import PASS
from outflank.rules.position import Position

USUAL_MOVES = {4: 2, 6: 4, 8: 8}
_MOST_OWN = 5000  # A longer match goes round its openings again.
_REPEATS_BEFORE_GIVING_UP = 200
_GAMES_COMPARED = 20


def openings_from(games: Iterable[Game], moves: int | None, seed: int) -> list[Game]:
    """Return the first moves of some games, shuffled. Mirror images count as one."""
    found: dict[Position, tuple[Position, str]] = {}
    for game in games:
        length = USUAL_MOVES[game.start.size] if moves is None else moves
        placed = [move for move in game.moves if move is not PASS][:length]
        opening = game_from(game.start, "".join(placed))
        if not opening.position.is_over:
            found.setdefault(opening.position.canonical(), (game.start, opening.transcript))
    if not found:
        raise OutflankError(Message("match.no_openings"))
    lines = list(found.values())
    Random(seed).shuffle(lines)
    return [game_from(*line) for line in lines]


def own_openings(
    start: Position, moves: int | None, seed: int, wanted: int, begun: Path | None = None
) -> list[Game]:
    """Return `wanted` openings, or as many as there are. A longer list begins the same way.

    `begun` is the file of a match that is to be carried on.
    """
    draw = partial(_distinct, start, moves, seed, wanted)
    openings = draw(shipped_openings())
    if begun is None or _began_with(begun, openings):
        return openings
    # The first release drew from another list.
    former = draw(Path(__file__).with_name("first_openings.txt").read_text("ascii").split())
    return former if _began_with(begun, former) else openings


def _distinct(
    start: Position, moves: int | None, seed: int, wanted: int, balanced: list[str]
) -> list[Game]:
    random, repeats = Random(seed), 0
    found: dict[Position, Game] = {}
    while len(found) < min(wanted, _MOST_OWN) and repeats < _REPEATS_BEFORE_GIVING_UP:
        opening = _draw(start, moves, random, balanced)
        position = opening.position.canonical()
        repeats += 1
        if position not in found and not position.is_over:
            found[position], repeats = opening, 0
    if not found:
        raise OutflankError(Message("match.openings_too_long", moves=moves))
    return list(found.values())


def pairings(openings: list[Game], games: int, seed: int) -> Iterator[Pairing]:
    """Yield each opening twice in a row, with the colours swapped."""
    random = Random(seed)
    for opening in islice(cycle(openings), games // 2):
        for color in Color:
            yield Pairing(opening, (color, color.opponent), random.getrandbits(32))


def _began_with(begun: Path, openings: list[Game]) -> bool:
    """Return whether a match's first games, as far as it has any, have these openings."""
    with suppress(OSError, OutflankError):  # The match itself says what is wrong with its file.
        games = read_games(begun) if begun.is_file() else ()
        played = zip(games, pairings(openings, _GAMES_COMPARED, 0), strict=False)
        return all(game.transcript.startswith(each.opening.transcript) for game, each in played)
    return True


def _draw(start: Position, moves: int | None, random: Random, balanced: list[str]) -> Game:
    if moves is None and start == Position.start():
        return Game.from_transcript(random.choice(balanced))
    if moves is None:
        moves = USUAL_MOVES[start.size] + (4 if start.rules == "reversi" else 0)
    game = Game(start)
    while len(game.transcript) < 2 * moves and not game.position.is_over:
        game.play(random.choice(game.position.legal_moves))
    return game
