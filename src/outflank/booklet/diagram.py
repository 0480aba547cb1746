"""The diagram that the command, the page and the HTML file all draw."""

from collections.abc import Iterable, Mapping

from outflank.formats.obf import position_in
from outflank.messages import ENGLISH
from outflank.rules.drawing import draw_svg
from outflank.rules.game import Game


def draw_diagram(
    game: Game,
    values: Mapping[str, float] | None = None,
    marks: Iterable[str] = (),
    language: str = ENGLISH,
    *,
    numbers: bool = False,
    monochrome: bool = False,
) -> str:
    """Return a game as SVG. A mark such as "c4" rings a square, and "c4=A" writes on it."""
    given = [mark.partition("=")[::2] for mark in marks]
    rings = [(square, square) for square, text in given if not text]
    labels = {square: text for square, text in given if text}
    played = list(zip(game.positions, game.moves, strict=False)) if numbers else []
    position, last = position_in(game), game.last.move
    return draw_svg(position, last, values, rings, labels, monochrome, played, language)
