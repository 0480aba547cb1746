"""Score sheets and screenshots in, and diagrams out. What does the work is loaded at first use."""

from typing import Annotated, TypedDict

from outflank.app.arguments import Board, Count, Longest, Moves, Word
from outflank.app.lines import replay
from outflank.app.routes import MIB, route
from outflank.app.study.files import SHEET_TAG, FoundGame, found_game
from outflank.app.visit import Priority, Visit
from outflank.formats.replay import Sheet
from outflank.messages import Message
from outflank.play import exchange
from outflank.rules.color import Color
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
