"""The explorer: what is played in a position, by the book, the player's own games or an archive."""

import io
from collections.abc import Sequence
from functools import partial
from typing import Annotated, Literal, TypedDict

from outflank.app.arguments import Board, Count, Longest, Moves
from outflank.app.lines import replay
from outflank.app.routes import MIB, Done, route
from outflank.app.uploads import uploaded
from outflank.app.visit import Visit
from outflank.book.book import Book
from outflank.book.tally import MoveTally
from outflank.formats.bundles import File
from outflank.formats.reading import open_file
from outflank.messages import Message
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError
from outflank.rules.game import Game
from outflank.rules.move import Move
from outflank.rules.opening_names import named_openings, opening_at
from outflank.rules.orientation import is_standard
from outflank.rules.position import Position
from outflank.rules.result import counts_of
from outflank.rules.symmetry import Symmetry
from outflank.store.archive import LAST_YEAR, Archive, Filter, Reached
from outflank.store.archive_files import Remark, add_files
from outflank.store.own_openings import OwnOpenings

_GAMES_A_PAGE = 10
_MOST_REMARKS = 100

Name = Annotated[str, Longest(200)]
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
    move: Move | None
    start: str | None
    moves: str
    at: int


class ArchiveView(TypedDict):
    """How many games the archive has and may have, and whether this player may change it."""

    games: int
    most: int | None
    can_change: bool


class ExplorerView(TypedDict):
    """What is played in a position. `games` is how many reached it."""

    games: int
    moves: list[ExploredMove]
    listed: list[ListedGame]
    more: bool
    archive: ArchiveView | None


class NamedOpening(TypedDict):
    """A traditional name, and one way to its position."""

    label: Message
    english: str
    japanese: str
    moves: str


class NamesView(TypedDict):
    """Every named opening."""

    openings: list[NamedOpening]


class AddedView(TypedDict):
    """What became of the files."""

    notes: list[Message]
    errors: list[Message]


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
    offset: Count = 0,
) -> ExplorerView:
    """Return the moves after a line. `color` filters one's own games, and the rest the archive."""
    visit.check_may_be_helped()
    game = replay(start, moves)
    position, listed = game.position, list[Reached]()
    archive: ArchiveView | None = None
    tallies: Sequence[MoveTally]
    if source == "book":
        tallies = sorted(Book().moves(position, distinct=True), key=lambda each: -each.games)
        games = sum(each.games for each in tallies)
    elif source == "own":
        games, tallies = OwnOpenings(visit.database, visit.player).explore(game, color)
    else:
        only, page = Filter(player, event, since, until), range(offset, offset + _GAMES_A_PAGE)
        games, tallies, listed = _archive(visit).explore(position, only, page)
        archive = {
            "games": _archive(visit).contents().games,
            "most": visit.app.most_archive_games,
            "can_change": visit.is_owner,
        }
    return {
        "games": games,
        "moves": _moves(visit, position, tallies),
        "listed": [_listed(each, position) for each in listed],
        "more": bool(listed) and offset + len(listed) < games,
        "archive": archive,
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


@route("POST", "/archive", 64 * MIB)
def add(visit: Visit, file: bytes, name: Annotated[str, Longest(1000)] = "?") -> AddedView:
    """Add to the archive the file of this name, or the several files of a form."""
    added: AddedView = {"notes": [], "errors": []}

    def on_remark(remark: Remark) -> None:
        said = added["errors"] if remark.is_error else added["notes"]
        if len(said) < _MOST_REMARKS:
            said.append(remark.text)

    files = [partial(_open, own or name, data) for own, data in uploaded(file)]
    add_files(_own_archive(visit), files, Position.start(), on_remark, visit.pause)
    return added


@route("DELETE", "/archive")
def clear(visit: Visit) -> Done:
    """Delete the archive. The record is not touched."""
    _own_archive(visit).clear()
    return {}


def _archive(visit: Visit) -> Archive:
    return Archive(visit.database.path, visit.app.most_archive_games)


def _own_archive(visit: Visit) -> Archive:
    if not visit.is_owner:
        raise OutflankError(Message("archive.owner_only"))
    return _archive(visit)


def _open(name: str, data: bytes) -> File:
    return open_file(io.BytesIO(data), name)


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
