"""The tree of moves. A `Game` is its main line."""

from collections.abc import Iterator, Mapping, MutableMapping
from typing import Any, TypeVar

from outflank.rules.move import PASS, Move
from outflank.rules.position import Position
from outflank.rules.symmetry import Symmetry
from outflank.rules.transcript import split_moves

ANNOTATIONS = ("comment", "mark", "seconds", "pass_seconds", "value", "clock")
_GLYPHS = {"$1": "!", "$2": "?", "$3": "!!", "$4": "??", "$5": "!?", "$6": "?!"}
T = TypeVar("T")


class Node:
    """A disc placed, what is said of it, and the moves tried next. A forced pass has no node.

    >>> root = Node(Position.start())
    >>> root.add("f5").add("d6").mark = "!"
    >>> root.add("f5").add("f6").comment = "The diagonal opening."
    >>> [(line, node.annotations()) for line, node in root.walk() if len(line) == 4]
    [('f5d6', {'mark': '!'}), ('f5f6', {'comment': 'The diagonal opening.'})]

    Attributes:
        move: None at the root.
        position: The position after `move`, and after any pass that it forces.
        before_pass: If it forces one, the position in which that pass is made.
        children: The main line comes first.
        comment: What is said of `move`, or at the root of the game.
        mark: As PGN writes it, such as "!", "??" or "$6". Several are parted by spaces.
        seconds: How long the move took.
        pass_seconds: How long the pass after it took.
        value: An estimate of Black's final margin after the move, as in PGN's [%eval].
        clock: The seconds that the mover had left after it, as in PGN's [%clk].
    """

    # Defaults stand on the class, so that replaying a plain game stores only what it must.
    before_pass: Position | None = None
    children: tuple["Node", ...] = ()
    comment = ""
    mark = ""
    seconds: float | None = None
    pass_seconds: float | None = None
    value: float | None = None
    clock: float | None = None

    def __init__(self, position: Position, move: Move | None = None, may_pass: bool = True) -> None:
        """Take the position that `move` leads to. Without `may_pass` it is known to go on."""
        self.move, self.position = move, position
        if may_pass and position.must_pass:
            self.before_pass, self.position = position, position.play(PASS)

    @property
    def is_annotated(self) -> bool:
        """Whether anything is said of `move`."""
        return bool(self.comment or self.mark) or not (
            self.seconds is self.value is self.clock is None
        )

    def child(self, move: str | None) -> "Node | None":
        """Return the child for a move, if it has been tried."""
        return next((child for child in self.children if child.move == move), None)

    def add(self, move: str) -> "Node":
        """Return the child for a legal move, making it the last variation if it is new."""
        move = Move(move)
        if not (child := self.child(move)):
            child = Node(self.position.play(move), move)
            self.children += (child,)
        return child

    def add_line(self, transcript: str) -> "Node":
        """Add each of some moves in turn, and return the node of the last."""
        node = self
        for move in _placements(transcript):
            node = node.add(move)
        return node

    def find(self, transcript: str) -> "Node | None":
        """Return the node that these moves lead to, if the tree has it."""
        node: Node | None = self
        for move in _placements(transcript):
            node = node and node.child(move)
        return node

    def promote(self, child: "Node") -> None:
        """Put a child first."""
        self.remove(child)
        self.children = (child, *self.children)

    def remove(self, child: "Node") -> None:
        """Take a child out of the tree, with all that follows it."""
        self.children = tuple(each for each in self.children if each is not child)

    def walk(self) -> Iterator[tuple[str, "Node"]]:
        """Yield this node and all below it, first children first, each with the moves to it."""
        waiting = [("", self)]
        while waiting:
            line, node = waiting.pop()
            yield line, node
            for child in reversed(node.children):
                waiting.append((f"{line}{child.move}", child))

    def annotations(self) -> dict[str, Any]:
        """Return those of the `ANNOTATIONS` that this node has."""
        known = vars(self)
        return {name: known[name] for name in ANNOTATIONS if known.get(name) not in (None, "")}

    def merge(self, other: "Node") -> None:
        """Add copies of another tree's moves and annotations. Two comments are both kept."""
        comment = self.comment
        if other.comment not in comment:
            comment = f"{comment}\n{other.comment}".strip()
        vars(self).update(other.annotations() | self.annotations(), comment=comment)
        for child in other.children:
            self.add(child.move or PASS).merge(child)

    def copy(self, symmetry: Symmetry | None = None) -> "Node":
        """Return a tree of its own, turned or mirrored if a symmetry is given."""
        twin = object.__new__(Node)
        vars(twin).update(vars(self))
        if symmetry is not None:
            twin.move = self.move and symmetry.move(self.move, self.position.size)
            twin.position = self.position.transform(symmetry)
            twin.before_pass = self.before_pass and self.before_pass.transform(symmetry)
        if self.children:
            twin.children = tuple([child.copy(symmetry) for child in self.children])
        return twin


class Annotations(MutableMapping[int, T]):
    """One kind of annotation along a line, as a dictionary that reads and writes the nodes."""

    def __init__(self, places: Mapping[int, tuple[Node, str]]) -> None:
        """Take, for each key, a node and the name of its attribute."""
        self._places = places

    def __getitem__(self, key: int) -> T:
        node, name = self._places[key]
        found: T = node.annotations()[name]
        return found

    def __setitem__(self, key: int, value: T) -> None:
        setattr(*self._places[key], value)

    def __delitem__(self, key: int) -> None:
        node, name = self._places[key]
        del vars(node)[name]

    def __iter__(self) -> Iterator[int]:
        return iter([key for key in self._places if key in self])

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __repr__(self) -> str:
        return repr(dict(self))


def glyphs(mark: str) -> str:
    """Return a mark as people write it: "?" for PGN's "$2"."""
    return "".join(_GLYPHS.get(each, each) for each in mark.split())


def _placements(transcript: str) -> Iterator[Move]:
    return (move for move in map(Move, split_moves(transcript)) if move is not PASS)
