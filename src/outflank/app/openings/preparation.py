"""Preparing for an opponent: their openings in the archive, beside the book and the repertoire."""

from typing import TypedDict

from outflank.app.openings.archive import Name, archive_of
from outflank.app.routes import route
from outflank.app.visit import Visit
from outflank.book.book import Book
from outflank.book.preparation import Line, Preparation
from outflank.book.tally import DRAW, LOSS, WIN
from outflank.messages import Message
from outflank.rules.color import Color
from outflank.rules.opening_names import opening_of
from outflank.rules.position import Position
from outflank.store.archive import Filter

_MOST_GAMES = 300  # The latest: a player's habits change.


class TheirLine(TypedDict):
    """A line, with the opponent's results in it and any remark on its last move."""

    moves: str
    opening: Message | None
    games: int
    wins: int
    draws: int
    losses: int
    remark: Message | None


class PreparationView(TypedDict):
    """`games` of their `all_games` with this colour were used. `players` bear the name."""

    players: list[str]
    games: int
    all_games: int
    usual: list[TheirLine]
    out_of_book: list[TheirLine]
    weakest: list[TheirLine]
    unanswered: list[TheirLine]
    can_drill: bool


@route("GET", "/preparation")
def prepare(visit: Visit, player: Name, color: Color) -> PreparationView:
    """Return what a player does with a colour."""
    visit.check_may_be_helped()
    archive, repertoire = archive_of(visit), visit.repertoires.get(color.opponent)
    found = archive.explore(Position.start(), Filter(player, color=color), range(_MOST_GAMES))
    games = [each.game for each in found.listed if each.game.start == Position.start()]
    theirs = Preparation(visit.paced(games), color)
    return {
        "players": sorted({getattr(game, color) for game in games}),
        "games": len(games),
        "all_games": found.games,
        "usual": [_view(line) for line in theirs.usual()],
        "out_of_book": [_view(line, _books_opinion(line)) for line in theirs.out_of_book()],
        "weakest": [_view(line) for line in theirs.weakest()],
        "unanswered": [_view(line) for line in theirs.unanswered(repertoire)],
        "can_drill": bool(repertoire.questions),
    }


def _view(line: Line, remark: Message | None = None) -> TheirLine:
    opening = opening_of(line.moves)
    return {
        "moves": line.moves,
        "opening": opening.label if opening else None,
        "games": line.games,
        "wins": line.endings[WIN],
        "draws": line.endings[DRAW],
        "losses": line.endings[LOSS],
        "remark": remark,
    }


def _books_opinion(line: Line) -> Message:
    best, *others = Book().moves(line.before.position if line.before else line.position)
    for known in others:
        if known.move == line.move:
            lost = round(best.score - known.score)
            return Message("prepare.poor", move=line.move, best=best.move, count=lost)
    return Message("prepare.unknown", move=line.move, best=best.move)
