"""The book while it is being built: positions joined by moves, with values backed up."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from outflank.book.file import TENTHS, Row
from outflank.lab.book.counts import FEWEST_EMPTIES
from outflank.rules.move import PASS, Move
from outflank.rules.orientation import orient, position_of
from outflank.rules.position import Position


@dataclass(slots=True)
class Edge:
    """A move. Its score comes from the position that it leads to, or else from a search."""

    counts: Sequence[int] = (0, 0, 0)
    child: "Node | None" = None
    score: float = -math.inf
    depth: int = 0


@dataclass(slots=True, eq=False)
class Node:
    """A position in its standard image.

    Attributes:
        edges: The moves that the book lists.
        unlisted: The other legal moves.
        games: How many games went on from here.
        depth: How deep its ways out of the book are searched.
    """

    position: Position
    edges: dict[Move, Edge]
    unlisted: list[Move]
    games: int
    depth: int

    @property
    def best(self) -> Edge:
        """The move with the highest score."""
        return max(self.edges.values(), key=lambda edge: edge.score)

    def deepen(self, depth: int) -> None:
        """Forget the searches made here, so that they are made again at this depth."""
        self.depth = depth
        for move, edge in list(self.edges.items()):
            if not edge.child and not any(edge.counts):
                del self.edges[move]
                self.unlisted.append(move)
            edge.depth = 0

    def edge(self, move: Move) -> Edge:
        """Return a move's edge, listing the move if it was not."""
        if move not in self.edges:
            self.unlisted.remove(move)
            self.edges[move] = Edge()
        return self.edges[move]


class Graph:
    """The positions of a book, by `Orientation.key`."""

    def __init__(self) -> None:
        self.nodes: dict[bytes, Node] = {}
        self._ways_out: dict[bytes, list[tuple[Node, Move]]] = {}

    def add(self, key: bytes, played: Mapping[str, Sequence[int]], depth: int) -> None:
        """Add a position, and link it to all its neighbours, even by moves that nobody plays."""
        position = position_of(key)
        orientation = orient(position)
        moves = sorted(set(map(orientation.to_key, position.legal_moves)))
        games = sum(map(sum, played.values()))
        node = self.nodes[key] = Node(position, {}, moves.copy(), games, depth)
        for move in moves:
            if move in played:
                node.edge(move).counts = played[move]
            after = orient(position.play(move)).key
            if after in self.nodes:
                node.edge(move).child = self.nodes[after]
            else:
                self._ways_out.setdefault(after, []).append((node, move))
        for parent, move in self._ways_out.pop(key, ()):
            parent.edge(move).child = node

    def back_up(self) -> None:
        """Give each move the minimax value of the position that it leads to."""
        for node in reversed(self._top_down()):
            for edge in node.edges.values():
                if edge.child:
                    best = edge.child.best
                    edge.score, edge.depth = -best.score, best.depth + 1

    def frontier(self, discs_a_move: float) -> list[tuple[Node, Move | None]]:
        """Return each position, and each listed move that leaves the book, cheapest to reach first.

        A way costs the discs that both sides give up on it, and `discs_a_move` for its length.
        It may also set out from any position that people play, for a disc each time that the
        number of games halves: such values matter, whether or not the play so far was best.
        """
        nodes, costs = self._top_down(), dict[Node, float]()
        most = max(node.games for node in nodes)
        ways: list[tuple[float, Node, Move | None]] = []
        for node in nodes:
            cost, best = costs.get(node, math.inf), node.best.score
            if node.games:
                cost = min(cost, math.log2(most / node.games))
            ways.append((cost, node, None))
            for move, edge in node.edges.items():
                further = cost + best - edge.score + discs_a_move
                if edge.child:
                    costs[edge.child] = min(further, costs.get(edge.child, math.inf))
                elif node.position.empties > FEWEST_EMPTIES + 1:
                    ways.append((further, node, move))
        return [(node, move) for _, node, move in sorted(ways, key=lambda way: way[0])]

    def rows(self) -> dict[bytes, list[Row]]:
        """Return each position's moves as the file holds them, best first."""
        return {
            key: sorted(
                (
                    Row(move.square, round(TENTHS * edge.score), edge.depth, *edge.counts)
                    for move, edge in node.edges.items()
                ),
                key=lambda row: (-row.tenths, -row.wins - row.draws - row.losses, row.square),
            )
            for key, node in self.nodes.items()
        }

    def _top_down(self) -> list[Node]:
        """Return the positions, each before all that it leads to."""
        return sorted(
            self.nodes.values(), key=lambda node: (-node.position.empties, PASS not in node.edges)
        )
