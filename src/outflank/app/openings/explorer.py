"""The explorer: what is played in a position, by the book, the player's own games or an archive."""

from collections.abc import Sequence
from typing import Annotated, Literal, TypedDict

from outflank.app.arguments import Board, Moves
from outflank.app.lines import replay
from outflank.app.openings.archive import Name, archive_of
from outflank.app.routes import route
from outflank.app.visit import Visit
from outflank.book.book import Book
from outflank.book.tally import MoveTally
from outflank.messages import Message
from outflank.rules.color import Color
from outflank.rules.game import Game
from outflank.rules.move import Move
from outflank.rules.opening_names import named_openings, opening_at
from outflank.rules.orientation import is_standard
from outflank.rules.position import Position
from outflank.rules.result import counts_of
from outflank.rules.symmetry import Symmetry
from outflank.store.archive import LAST_YEAR, Filter, Reached
from outflank.store.own_openings import OwnOpenings

_MOST_LISTED = 200

Year = Annotated[int, range(LAST_YEAR + 1)]


class ExploredMove(TypedDict):
    """A move, with its results for the mover and the book's estimate of the final margin.

    `prepared` lists the colours whose repertoire has it.
    """

    move: Move
    games: int
    wins: int
    draws: int
    losses: int
    score: float | None
    opening: Message | None
    prepared: list[Color]


class ListedGame(TypedDict):
    """A game that reached the position, turned to match it. `at` is how many moves that took."""

    black: str
    white: str
    event: str
    date: str
    result: str
    recorded: str
    move: Move | None
    start: str | None
    moves: str
    at: int


class ExplorerView(TypedDict):
    """What is played in a position. `games` is how many reached it."""

    games: int
    moves: list[ExploredMove]
    listed: list[ListedGame]
    more: bool


class NamedOpening(TypedDict):
    """A traditional name, and one way to its position."""

    label: Message
    english: str
    japanese: str
    moves: str


class NamesView(TypedDict):
    """Every named opening."""

    openings: list[NamedOpening]


@route("POST", "/explorer")
def explore(
    visit: Visit,
    source: Literal["book", "own", "archive"] = "book",
    start: Board | None = None,
    moves: Moves = "",
    color: Color | None = None,
    player: Name = "",
    event: Name = "",
    since: Year = 0,
    until: Year = LAST_YEAR,
    listing: Annotated[int, range(_MOST_LISTED + 1)] = 10,
) -> ExplorerView:
    """Return the moves after a line. `color` is one's own, or that of the archive's `player`."""
    visit.check_may_be_helped()
    game = replay(start, moves)
    position, listed = game.position, list[Reached]()
    tallies: Sequence[MoveTally]
    if source == "book":
        tallies = sorted(Book().moves(position, distinct=True), key=lambda each: -each.games)
        games = sum(each.games for each in tallies)
    elif source == "own":
        games, tallies = OwnOpenings(visit.database, visit.player).explore(game, color)
    else:
        only, page = Filter(player, event, since, until, color), range(listing)
        games, tallies, listed = archive_of(visit).explore(position, only, page)
    return {
        "games": games,
        "moves": _moves(visit, position, tallies),
        "listed": [_listed(each, position) for each in listed],
        "more": bool(listed) and len(listed) < min(games, _MOST_LISTED),
    }


@route("GET", "/openings")
def names(_: Visit) -> NamesView:
    """List the traditional names."""
    return {
        "openings": [
            {"label": x.label, "english": x.english, "japanese": x.japanese, "moves": x.transcript}
            for x in named_openings()
        ]
    }


def _moves(visit: Visit, position: Position, tallies: Sequence[MoveTally]) -> list[ExploredMove]:
    scores = {each.move: each.score for each in Book().moves(position)}
    colors = Color if is_standard(position) else ()
    prepared = {color: visit.repertoires.get(color).moves(position) for color in colors}
    return [
        {
            "move": each.move,
            "games": each.games,
            "wins": each.wins,
            "draws": each.draws,
            "losses": each.losses,
            "score": scores.get(each.move),
            "opening": named.label if (named := opening_at(position.play(each.move))) else None,
            "prepared": [color for color in prepared if each.move in prepared[color]],
        }
        for each in tallies
    ]


def _listed(reached: Reached, position: Position) -> ListedGame:
    game = _turned(reached.game, position)
    result = game.recorded_result
    counts = result and counts_of(result, position.size)
    return {
        "black": game.black,
        "white": game.white,
        "event": game.event,
        "date": game.date,
        "result": "{}–{}".format(*counts) if counts else str(result or ""),
        "recorded": str(result or ""),
        "move": reached.move,
        "start": None if game.start == Position.start() else str(game.start),
        "moves": game.transcript,
        "at": game.start.empties - position.empties,
    }


def _turned(game: Game, position: Position) -> Game:
    """Return a game as it would lie on the board, if that leaves its start as it is."""
    for symmetry in Symmetry:
        keeps_start = game.start.transform(symmetry) == game.start
        if keeps_start and position.transform(symmetry.inverse) in game.positions:
            return game.transform(symmetry)
    return game
