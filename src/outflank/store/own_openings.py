"""A player's own games by their openings. Few of them are replayed, so that thousands are quick."""

from collections import Counter, defaultdict
from functools import lru_cache
from itertools import accumulate, repeat

from outflank.book.tally import DRAW, LOSS, WIN, MoveTally, tallies_of
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError
from outflank.rules.game import Game, game_from
from outflank.rules.move import MOVES, Move
from outflank.rules.opening_names import LONGEST_NAMED, Opening, opening_of
from outflank.rules.position import Position
from outflank.rules.symmetry import Symmetry, transform_bits
from outflank.store.database import Repository

# Near the end all games have filled much the same squares, so they are also compared at this move.
_CHECKPOINT = 24
_BITS = {tuple(move): 1 << move.square for move in MOVES}


class OwnOpenings(Repository):
    """The finished games in which a player had one side."""

    def results(self) -> dict[tuple[Opening, Color], list[int]]:
        """Return the player's wins, draws and losses for each named opening and colour."""
        results = defaultdict[tuple[Opening, Color], list[int]](lambda: [0, 0, 0])
        for (color, result), lines in self._lines(Position.start(), LONGEST_NAMED).items():
            for opening, games in Counter(map(opening_of, lines)).items():
                if opening:
                    results[opening, color][_ending(result, color)] += games
        return results

    def explore(self, game: Game, color: Color | None = None) -> tuple[int, list[MoveTally]]:
        """Return how many games reached a line's position, and their moves, commonest first."""
        position, length = game.position, len(game.transcript) // 2
        ways_back = defaultdict[Position, list[Symmetry]](list)
        for symmetry in Symmetry:
            ways_back[position.transform(symmetry)].append(symmetry.inverse)
        early = min(length, _CHECKPOINT)
        marks = _marks(game.transcript, early, length)
        wanted = {tuple(transform_bits(m, each, position.size) for m in marks) for each in Symmetry}
        reached, counts = 0, defaultdict[Move, list[int]](lambda: [0, 0, 0])
        for (own, result), lines in self._lines(game.start, length + 1, with_files=True).items():
            for longer, games in Counter(lines).items():
                line, following = longer[: 2 * length], longer[2 * length :]
                if color not in (None, own) or _marks(line, early, length) not in wanted:
                    continue
                if ways := ways_back.get(_after(game.start, line)):
                    reached += games
                    if following:
                        move = max(back.move(following, position.size) for back in ways)
                        counts[move][_ending(result, position.turn)] += games
        return reached, tallies_of(counts)

    def _lines(
        self, start: Position, length: int, with_files: bool = False
    ) -> dict[tuple[Color, str], list[str]]:
        """Return the games' first moves, by the player's colour and the result."""
        # A row for each game would take three times as long to fetch.
        sql = """
            SELECT color, result, group_concat(substr(moves, 1, 2 * min(played, ?))) AS lines
            FROM games WHERE player = ? AND start = ?
                AND (origin IN ('here', 'live', 'link') OR ? AND origin = 'file')
                AND color IN ('black', 'white') AND result NOTNULL
            GROUP BY color, result
        """
        rows = self._database.query(sql, (length, self._player, str(start), with_files))
        return {(Color(row["color"]), row["result"]): row["lines"].split(",") for row in rows}


def _marks(line: str, *lengths: int) -> tuple[int, ...]:
    """Return the squares that were filled by each of these moves; fewer for a shorter line."""
    moves = zip(line[::2], line[1::2], strict=False)
    filled = [0, *accumulate(map(_BITS.get, moves, repeat(0)))]  # A damaged move fills nothing.
    return tuple(filled[length] for length in lengths if length < len(filled))


@lru_cache(4096)
def _after(start: Position, line: str) -> Position:
    try:
        return game_from(start, line).position
    except OutflankError:  # A damaged game counts nowhere.
        return start


def _ending(result: str, side: Color) -> int:
    return DRAW if result == "draw" else WIN if result == side else LOSS
