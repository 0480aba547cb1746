"""Builds and checks the table behind the Perfect level."""

from collections.abc import Callable, Iterator

from outflank.engine.deepening import Task
from outflank.engine.limit import Limit, Stop
from outflank.engine.perfect import SOLVED_GAMES, ProvenTable
from outflank.engine.perfect_play import LIVE_NODES, PROOF_LIMIT
from outflank.native.team import Team
from outflank.native.weights import shipped_weights
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError
from outflank.rules.move import Move
from outflank.rules.position import Position


class Prover:
    """Proves margins: live, as Perfect would in a game, or with all the time it needs."""

    def __init__(self, threads: int) -> None:
        self._live, self._patient = Team(1, table_mb=32), Team(threads, table_mb=256)

    def value(self, position: Position) -> int:
        """Return a position's exact margin."""
        return int(self._task(self._patient, position, Limit()).best_move(None).score)

    def at_least(self, position: Position, margin: int) -> tuple[Move | None, int]:
        """Return what `Task.at_least` does, however long it takes."""
        proof = self._task(self._patient, position, Limit()).at_least(margin)
        assert proof is not None
        return proof

    def holds_live(self, position: Position, margin: int, limit: Limit) -> bool:
        """Return whether a margin is proven within a limit, from an empty table."""
        self._live.clear()
        proof = self._task(self._live, position, limit).at_least(margin)
        return proof is not None and proof[0] is not None

    @staticmethod
    def _task(team: Team, position: Position, limit: Limit) -> Task:
        team.set_game(position, shipped_weights(position.size))
        return Task(team, position, limit, Stop(), Stop())


def build(prover: Prover, advance: Callable[[], object]) -> ProvenTable:
    """Solve the games, and store each reply that Perfect could meet but not prove in time."""
    table = ProvenTable({game: prover.value(Position.start(*game)) for game in SOLVED_GAMES}, {})
    for position in _turns(table):
        due = table.due(position)
        if not prover.holds_live(position, due, Limit(nodes=LIVE_NODES)):
            move, least = prover.at_least(position, due)
            assert move is not None
            table.replies[position] = move, least
        advance()
    return table


def check(table: ProvenTable, prover: Prover, advance: Callable[[], object]) -> int:
    """Prove every claim again, and that play can go on live wherever the table ends.

    Returns the number of positions checked, or raises at the first that fails.
    """
    for game in SOLVED_GAMES:
        if (value := prover.value(Position.start(*game))) != table.values.get(game):
            raise OutflankError(f"The table lacks the value of {game}, which is {value}.")
    checked = 0
    for position in _turns(table):
        check_position(table, prover, position)
        checked += 1
        advance()
    return checked


def check_position(table: ProvenTable, prover: Prover, position: Position) -> None:
    """Raise unless the stored reply keeps its margin or, with none stored, a live proof does."""
    due = table.due(position)
    if position in table.replies:
        move, least = table.replies[position]
        _, reply_bound = prover.at_least(position.play(move), 2 - least)
        if least < due or reply_bound > -least:
            raise OutflankError(f"{position}: {move} does not keep {max(least, due):+d}.")
    elif not prover.holds_live(position, due, PROOF_LIMIT):
        raise OutflankError(f"{position}: no reply is stored, and none is proven in time.")


def _turns(table: ProvenTable) -> Iterator[Position]:
    """Yield Perfect's turns on 6x6, as either colour, as far as the stored replies lead."""
    seen = set()
    for color in Color:
        waiting = [Position.start(6)]
        while waiting:
            position = waiting.pop().canonical()
            if (color, position) in seen:
                continue
            seen.add((color, position))
            if position.turn is not color or position.must_pass:
                waiting += map(position.play, position.legal_moves)
            elif not position.is_over:
                yield position
                if position in table.replies:
                    waiting.append(position.play(table.replies[position][0]))
