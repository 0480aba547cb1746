"""An annotated game as one HTML file, which needs no Outflank to be stepped through or printed.

All the text and the diagrams are in the markup. The script only adds the board that follows it.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from html import escape
from pathlib import Path

from outflank.booklet.diagram import draw_diagram
from outflank.formats.details import clean, clean_comment
from outflank.formats.writing import FORMATS, Format
from outflank.messages import ENGLISH, Message
from outflank.rules.color import Color
from outflank.rules.game import Game
from outflank.rules.position import Position
from outflank.rules.tree import Node, glyphs

_STEPS = {"first": "|‹", "back": "‹", "next": "›", "last": "›|"}
_MOST_DIAGRAMS = 12


def booklet(language: str = ENGLISH) -> Format:
    """Return the format, for `open_writer`. A file is its `header`, then `write(game)` for each."""
    head = Path(__file__).with_name("head.html").read_text("utf-8").replace("LANGUAGE", language)
    keeps = FORMATS["pgn"].keeps.replace("times", "").replace("clocks", "")
    return Format("HTML", ".html", keeps, partial(_article, language=language), head)


def _article(game: Game, language: str) -> str:
    def say(id: str, **arguments: object) -> str:
        return escape(Message(id, **arguments).render(language))

    names = {side.value: clean(getattr(game, side)) or Message(f"common.{side}") for side in Color}
    tags = dict(game.tags)
    title = escape(clean(tags.pop("Title", "")))
    details = [game.event, game.date, *(f"{name}: {value}" for name, value in tags.items())]
    if result := game.recorded_result or game.result:
        details.insert(0, str(result))
    if title and (game.black or game.white):
        details.insert(0, Message("booklet.title", **names).render(language))
    buttons = "".join(
        f'<button data-step="{step}" aria-label="{say(f"booklet.{step}")}">{sign}</button>'
        for step, sign in _STEPS.items()
    )
    nodes, writer = [node for _, node in game.root.walk()], _Moves(game, language)
    whole = draw_diagram(game, language=language, numbers=True, monochrome=True)
    has_values = any(node.value is not None for node in nodes)
    return f"""<article data-size="{game.start.size}">
<header><h1>{title or say("booklet.title", **names)}</h1>
<p>{" · ".join(escape(clean(each)) for each in details if each)}</p></header>
<div class="viewer" hidden><div class="board" role="img"></div><nav>{buttons}</nav>
<p class="said" aria-live="polite"></p></div>
<div class="text"><figure class="whole">{whole}</figure>
{f'<p class="key">{say("booklet.values")}</p>' * has_values}
<div class="moves">{"".join(writer.whole(say("booklet.start")))}</div></div>
</article>
"""


class _Moves:
    """Writes a tree as a book does: the main line, with comments and variations set between."""

    def __init__(self, game: Game, language: str) -> None:
        self._game, self._language, self._count = game, language, 0
        main = [
            node for node in game.nodes if node.move and node.comment and node.position.legal_moves
        ]
        gravest = sorted(main, key=lambda node: -(node.mark.count("?") - node.mark.count("!") / 2))
        self._drawn = set(gravest[:_MOST_DIAGRAMS])

    def whole(self, start: str) -> Iterator[str]:
        root = self._game.root
        yield f'<span class="move start" data-board="{_cells(root.position)}">'
        yield f"{start}</span> {_comment(root)}"
        yield from self._line(root, 0, 1, is_main=True)

    def _line(self, parent: Node, before: int, number: int, is_main: bool) -> Iterator[str]:
        """Yield what follows a node. `before` is its place among all the moves written."""
        options: Sequence[Node] = parent.children
        while options and not (is_main and parent is self._game.last):
            node, *others = options
            yield self._move(parent, node, before, number)
            place = self._count
            if is_main and node in self._drawn:
                mark = f"{node.move}={number}"
                position = Game(parent.position)
                svg = draw_diagram(position, None, [mark], self._language, monochrome=True)
                yield f"<figure>{svg}</figure>"
            yield _comment(node)
            yield from self._variations(parent, others, before, number)
            parent, options, before, number = node, node.children, place, number + 1
        yield from self._variations(parent, options, before, number)

    def _variations(
        self, parent: Node, options: Sequence[Node], before: int, number: int
    ) -> Iterator[str]:
        for node in options:
            yield f'<div class="variation">{self._move(parent, node, before, number)}'
            yield _comment(node)
            yield from self._line(node, self._count, number + 1, is_main=False)
            yield "</div>"

    def _move(self, parent: Node, node: Node, before: int, number: int) -> str:
        self._count += 1
        mark = glyphs(node.mark)
        value = (
            "" if node.value is None else f" <small>{node.value:+zg}</small>".replace("+0<", "0<")
        )
        data = (
            f'data-before="{before}" data-move="{node.move}" data-board="{_cells(node.position)}"'
        )
        return (
            f'<span class="move {parent.position.turn}" {data}>'
            f"<i>{number}.</i> <b>{node.move}{escape(mark)}</b>{value}</span> "
        )


def _cells(position: Position) -> str:
    return str(position).split()[0]


def _comment(node: Node) -> str:
    return node.comment and f'<p class="comment">{escape(clean_comment(node.comment))}</p>'
