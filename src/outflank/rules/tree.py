"""A game and its variations as one tree of moves, with comments."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from outflank.messages import Message
from outflank.rules.errors import OutflankError
from outflank.rules.game import Game
from outflank.rules.move import PASS, Move
from outflank.rules.position import Position
from outflank.rules.transcript import split_moves


@dataclass(slots=True)
class Node:
    """A position, and the moves that were tried from it. Forced passes have no nodes.

    >>> root = tree_of(Game.from_transcript("f5d6"))
    >>> root.add("f5").add("f6").comment = "The diagonal opening."
    >>> [(line.transcript, line.comments) for line in game_of(root).variations]
    [('f5f6', {2: 'The diagonal opening.'})]

    Attributes:
        position: The position after `move`, and after any pass that it forces.
        move: None at the root.
        comment: What is said of `move`, or at the root of the game.
        children: The main line comes first.
        stop: If a line ends here although others go on, its place among the children.
    """

    position: Position
    move: Move | None = None
    comment: str = ""
    children: dict[Move, "Node"] = field(default_factory=dict)
    stop: int | None = None

    def __post_init__(self) -> None:
        if self.position.must_pass:
            self.position = self.position.play(PASS)

    def add(self, move: str) -> "Node":
        """Return the child for a legal move, making it the last variation if it is new."""
        move = Move(move)
        if move not in self.children:
            self.children[move] = Node(self.position.play(move), move)
        return self.children[move]

    def find(self, transcript: str) -> "Node | None":
        """Return the node that these moves lead to, if the tree has it."""
        node: Node | None = self
        for move in map(Move, split_moves(transcript)):
            if node and move is not PASS:
                node = node.children.get(move)
        return node

    def promote(self, move: str) -> None:
        """Make a move the main line from here."""
        self.children, self.stop = {Move(move): self.add(move)} | self.children, None

    def walk(self, transcript: str = "") -> Iterator[tuple[str, "Node"]]:
        """Yield this node and all below it, the main line first, each with the moves to it."""
        yield transcript, self
        for move, child in self.children.items():
            yield from child.walk(transcript + move)

    def branches(self) -> list["Node | None"]:
        """Return the children in order, with None for a line that ends here."""
        branches: list[Node | None] = [*self.children.values()]
        if self.stop is not None or not branches:
            branches.insert(self.stop or 0, None)
        return branches


def tree_of(game: Game) -> Node:
    """Return a game's moves, variations and comments as a tree."""
    root, tips = Node(game.start), []
    for line in _lines(game):
        if line.start != game.start:
            raise OutflankError(Message("rules.variation_start"))
        path = [root]
        for move, after in zip(line.moves, line.positions[1:], strict=True):
            if move is not PASS:
                path.append(path[-1].children.setdefault(move, Node(after, move)))
        for depth, comment in line.comments.items():
            if depth < len(path) and comment not in path[depth].comment:
                path[depth].comment = f"{path[depth].comment}\n{comment}".strip()
        if path[-1].stop is None:
            path[-1].stop = len(path[-1].children)
            tips.append(path[-1])
    for tip in tips:
        if not tip.children:
            tip.stop = None
    return root


def game_of(root: Node, details_from: Game | None = None) -> Game:
    """Return a tree as a game with variations. A comment goes to the first line through its node.

    Args:
        root: The tree.
        details_from: A game from the same start, whose names, date and tags to take. Its result
            and its times are taken too, if the main line is still its own.
    """
    start = details_from.start if details_from else root.position
    game, *variations = _games(root, Game(start))
    game.variations = variations
    if old := details_from:
        game.black, game.white, game.event, game.date = old.black, old.white, old.event, old.date
        game.tags, game.move_scores = old.tags.copy(), old.move_scores.copy()
        if game.moves == old.moves:
            game.recorded_result, game.move_times = old.recorded_result, old.move_times.copy()
    return game


def _lines(game: Game) -> Iterator[Game]:
    yield game
    for variation in game.variations:
        yield from _lines(variation)


def _games(node: Node, line: Game) -> Iterator[Game]:
    if node.move:
        line.play(node.move)
    if node.comment:
        line.comments[len(line.transcript) // 2] = node.comment
    branches = node.branches()
    lines = [line, *(fork(line) for _ in branches[1:])]
    for child, game in zip(branches, lines, strict=True):
        yield from _games(child, game) if child else [game]


def fork(line: Game) -> Game:
    """Return the moves of a line alone, for a variation to go on from."""
    twin = Game(line.start)
    twin._positions, twin._moves = line._positions.copy(), line._moves.copy()
    twin._unstated_pass = line._unstated_pass
    return twin
