"""Changing the moves of a game's tree. Each function takes a node by the moves that lead to it."""

from typing import NamedTuple

from outflank.rules.game import Game, follow
from outflank.rules.tree import Node


class Mended(NamedTuple):
    """How many moves came after a mended one in its line, and how many of them still do."""

    kept: int
    had: int


def add_line(game: Game, line: str) -> None:
    """Add moves. Those that go on from the end are the main line, unless a result closes it."""
    if line.startswith(game.transcript) and not (game.recorded_result or game.last.children):
        follow(game, line)
    else:
        game.root.add_line(line)


def promote(game: Game, line: str) -> None:
    """Make the main line go through a node, and on to the end of that node's own line."""
    follow(game, line + _continuation(game.root.add_line(line)))


def delete(game: Game, line: str) -> None:
    """Remove a move and all that follows it."""
    parent, node = game.root.find(line[:-2]), game.root.find(line)
    if line and parent and node:
        parent.remove(node)
        if game.transcript.startswith(line):
            promote(game, line[:-2])


def mend(game: Game, line: str, move: str, *, insert: bool = False) -> Mended:
    """Play a move in place of a line's last, or before it, and keep the rest as far as it is legal.

    The new line takes the old one's place. If any move is left behind, the old stays beside it.

    >>> game = Game.from_transcript("f5d6c3d3c4f4")
    >>> mend(game, "f5d6c3d3c4", "c2"), game.transcript
    (Mended(kept=1, had=1), 'f5d6c3d3c2f4')
    """
    before, main = line[:-2], game.transcript
    parent, old = game.root.add_line(before), game.root.add_line(line)
    new = Node(parent.position).add(move)
    is_on_main = main.startswith(line)
    rest = (line[-2:] if insert else "") + (main[len(line) :] if is_on_main else _continuation(old))
    if not insert:
        _copy_remarks(old, new)
    is_whole = _graft(new, (old,) if insert else old.children)
    kept = max(end for end in range(0, len(rest) + 1, 2) if new.find(rest[:end]))
    if (tried := parent.child(new.move)) and tried is not old:
        new.merge(tried)
        parent.remove(tried)
    elif tried and not is_whole:
        new.merge(old)
    siblings = list(parent.children)
    place = siblings.index(old)
    siblings[place : place + 1] = [new] if is_whole or tried is old else [new, old]
    parent.children = tuple(siblings)
    if is_on_main:
        follow(game, f"{before}{new.move}{rest[:kept]}")
    return Mended(kept // 2, len(rest) // 2)


def _graft(stem: Node, branches: tuple[Node, ...]) -> bool:
    """Copy branches onto another position as far as they are legal, and say if all of them are."""
    is_whole = True
    for branch in branches:
        if branch.move and branch.move in stem.position.legal_moves:
            twin = stem.add(branch.move)
            _copy_remarks(branch, twin)
            is_whole &= _graft(twin, branch.children)
        else:
            is_whole = False
    return is_whole


def _copy_remarks(source: Node, target: Node) -> None:
    """Copy all that is said of a move but its value, which was that of another position."""
    target.comment, target.mark, target.seconds = source.comment, source.mark, source.seconds
    target.clock = source.clock


def _continuation(node: Node) -> str:
    return next(line for line, end in node.walk() if not end.children)
