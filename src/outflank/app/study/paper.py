"""Score sheets and screenshots in; diagrams and reviews out. Their code loads at first use."""

from contextlib import suppress
from typing import Annotated, TypedDict

from outflank.app.arguments import Board, Count, Longest, Moves, Word
from outflank.app.lines import replay
from outflank.app.routes import MIB, route
from outflank.app.study.files import SHEET_TAG, FoundGame, found_game
from outflank.app.visit import Priority, Visit
from outflank.coach import review
from outflank.coach.summary import Summary
from outflank.formats.replay import Sheet
from outflank.messages import Message
from outflank.play import exchange
from outflank.rules import editing
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError
from outflank.rules.game import Game
from outflank.rules.move import Move


class MendingView(TypedDict):
    """A legal game, what was changed to reach it, and its share of the chance, in percent."""

    game: FoundGame
    change: Message
    percent: int


class Mendings(TypedDict):
    """The likeliest mendings of a score sheet, best first."""

    mendings: list[MendingView]


class PictureSize(TypedDict):
    """A picture's size in pixels."""

    width: int
    height: int


class SightingView(TypedDict):
    """A board in a picture. `box` is its left, top, right and bottom, as shares of the whole."""

    size: int
    cells: str
    turn: Color
    doubtful: list[Move]
    box: list[float]


class Diagram(TypedDict):
    """A picture of a position or a game."""

    svg: str


@route("POST", "/sheets/mendings", MIB)
def mend(
    visit: Visit, start: Board, moves: Moves, tags: dict[str, str], details: str = ""
) -> Mendings:
    """Find the slips in a score sheet, given its legal part as `POST /files` returned that."""
    from outflank.coach.repair import repair

    game = exchange.restored(start, moves, tags, details)
    sheet = Sheet(game, tuple(game.tags.pop(SHEET_TAG, "").split()))
    found: list[MendingView] = []
    for mended, change, chance in visit.think(Priority.REVIEW, lambda it, _: repair(it, sheet)):
        mended.tags = mended.tags | {"Mended": change.render(visit.language)}
        found.append({"game": found_game(mended), "change": change, "percent": round(100 * chance)})
    return {"mendings": found}


def mend_by_hand(game: Game, line: str, move: str, *, insert: bool) -> editing.Mended:
    """Replace or insert a move. In a score sheet, the rest includes the moves that would not go."""
    written, main = game.tags.get(SHEET_TAG, "").split(), game.transcript
    mended = editing.mend(game, line, move, insert=insert)
    if not (main.startswith(line) and "".join(written).startswith(main)):
        return mended
    at = len(line) // 2 - 1
    written[at : at if insert else at + 1] = [move]
    _follow_sheet(game, written)
    return editing.Mended(len(game.nodes) - at - 2, len(written) - at - 1)


def go_on_with_sheet(game: Game, line: str) -> bool:
    """Take a move at the end of a sheet's legal part for its mending, if more then follows."""
    written, at = game.tags.get(SHEET_TAG, "").split(), len(game.nodes) - 1
    is_at_the_slip = at < len(written) and "".join(written[:at]) == game.transcript == line[:-2]
    if not (line and is_at_the_slip):
        return False

    def reach(sheet: list[str]) -> int:
        return len(_follow_sheet(game.copy(), sheet).nodes) - 1

    replaced, inserted = ([*written[:at], line[-2:], *written[end:]] for end in (at + 1, at))
    best = max(replaced, inserted, key=reach)
    if is_mending := reach(best) >= min(at + 2, len(best)):
        _follow_sheet(game, best)
    return is_mending


def _follow_sheet(game: Game, written: list[str]) -> Game:
    """Play on by a sheet as far as it is legal, and keep it unless that is to its end."""
    with suppress(OutflankError):
        for name in written[len(game.nodes) - 1 :]:
            game.play(name)
    game.tags[SHEET_TAG] = " ".join(written)
    if len(game.nodes) > len(written):
        del game.tags[SHEET_TAG]
    return game


@route("GET", "/pictures/size")
def picture_size(visit: Visit, width: Count, height: Count) -> PictureSize:
    """Return the size to which the page scales a picture to be read, or refuse one too large."""
    from outflank.formats.picture import reading_size

    width, height = reading_size(width, height)
    return {"width": width, "height": height}


@route("POST", "/pictures/board", 2 * MIB)
def board_in_picture(visit: Visit, width: Count, height: Count, rgb: bytes) -> SightingView:
    """Find the board in a picture's pixels. Nothing of it is kept."""
    from outflank.formats.picture import read_picture

    position, doubtful, box = read_picture(width, height, rgb, visit.pause)
    return {
        "size": position.size,
        "cells": str(position).split()[0],
        "turn": position.turn,
        "doubtful": list(doubtful),
        "box": list(box),
    }


@route("POST", "/diagram")
def diagram(
    visit: Visit,
    start: Board | None = None,
    moves: Moves = "",
    numbers: bool = False,
    monochrome: bool = False,
    values: bool = False,
    marks: Annotated[list[Word], Longest(64)] | None = None,
) -> Diagram:
    """Draw what `outflank diagram` draws, with the caption in the reader's language."""
    from outflank.booklet.diagram import draw_diagram
    from outflank.coach.annotation import move_values

    game, scores = replay(start, moves), None
    if values:
        scores = visit.think(Priority.ANALYSIS, lambda it, stop: move_values(it, game, stop))
    style = {"numbers": numbers, "monochrome": monochrome}
    return {"svg": draw_diagram(game, scores, marks or (), visit.language, **style)}


def with_review(visit: Visit, game: Game) -> Game:
    """Return a game with its stored review written into it, in the reader's language."""
    from outflank.coach.annotation import annotated

    visit.check_may_be_helped()
    stored, length = visit.reviews.get(game), len(game.nodes) - 1
    judged = review.restore(game, stored.judgements)
    summary = Summary.from_text(stored.summary, length)
    if summary is None or len(judged) < length:
        raise OutflankError(Message("booklet.not_reviewed"))
    return annotated(game, judged, summary, visit.language)
