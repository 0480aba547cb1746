"""A player's own games by their openings. Few of them are replayed, so that thousands are quick."""

from collections import defaultdict
from functools import lru_cache

from outflank.book.tally import DRAW, LOSS, WIN, MoveTally, tallies_of
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError
from outflank.rules.game import Game, game_from
from outflank.rules.move import Move
from outflank.rules.opening_names import LONGEST_NAMED, Opening, opening_of, squares_filled
from outflank.rules.position import Position
from outflank.rules.symmetry import Symmetry, transform_bits
from outflank.store.database import Repository
from outflank.store.game_rows import Row

# Near the end all games have filled much the same squares, so they are also compared at this move.
_CHECKPOINT = 24


class OwnOpenings(Repository):
    """The finished games in which a player had one side."""

    def results(self) -> dict[tuple[Opening, Color], list[int]]:
        """Return the player's wins, draws and losses for each named opening and colour."""
        results = defaultdict[tuple[Opening, Color], list[int]](lambda: [0, 0, 0])
        for row in self._lines(Position.start(), LONGEST_NAMED):
            if opening := opening_of(row["line"]):
                color = Color(row["color"])
                results[opening, color][_ending(row, color)] += row["games"]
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
        for row in self._lines(game.start, length + 1):
            line, following = row["line"][: 2 * length], row["line"][2 * length :]
            if color not in (None, row["color"]) or _marks(line, early, length) not in wanted:
                continue
            if ways := ways_back.get(_after(game.start, line)):
                reached += row["games"]
                if following:
                    move = max(back.move(following, position.size) for back in ways)
                    counts[move][_ending(row, position.turn)] += row["games"]
        return reached, tallies_of(counts)

    def _lines(self, start: Position, length: int) -> list[Row]:
        sql = """
            SELECT substr(moves, 1, 2 * min(played, ?)) AS line, color, result, count(*) AS games
            FROM games WHERE player = ? AND start = ? AND origin IN ('here', 'live', 'link')
                AND color IN ('black', 'white') AND result NOTNULL
            GROUP BY 1, 2, 3
        """
        return self._database.query(sql, (length, self._player, str(start)))


def _marks(line: str, *lengths: int) -> tuple[int, ...]:
    """Return the squares that were filled by each of these moves; fewer for a shorter line."""
    filled = [0, *squares_filled(line)]
    return tuple(filled[length] for length in lengths if length < len(filled))


@lru_cache(4096)
def _after(start: Position, line: str) -> Position:
    try:
        return game_from(start, line).position
    except OutflankError:  # A damaged game counts nowhere.
        return start


def _ending(row: Row, side: Color) -> int:
    return DRAW if row["result"] == "draw" else WIN if row["result"] == side else LOSS
