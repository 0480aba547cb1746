"""Builds and checks the proven replies behind the Perfect level."""

from collections.abc import Callable, Iterator

from outflank.engine.deepening import Task
from outflank.engine.limit import Limit, Stop
from outflank.engine.perfect import SOLVED_GAMES, ProvenReplies
from outflank.engine.perfect_play import LIVE_NODES, PROOF_LIMIT
from outflank.messages import Message
from outflank.native.searcher import NativeSearcher
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError
from outflank.rules.move import Move
from outflank.rules.position import Position


class Prover:
    """Proves margins: live, as Perfect would in a game, or with all the time it needs."""

    def __init__(self, threads: int) -> None:
        self._live = NativeSearcher(1, table_mb=32)
        self._patient = NativeSearcher(threads, table_mb=256)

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
    def _task(searcher: NativeSearcher, position: Position, limit: Limit) -> Task:
        searcher.set_game(position)
        return Task(searcher, position, limit, Stop(), Stop())


def build(prover: Prover, advance: Callable[[], object]) -> ProvenReplies:
    """Solve the games, and store each reply that Perfect could meet but not prove in time."""
    proven = ProvenReplies({game: prover.value(Position.start(*game)) for game in SOLVED_GAMES}, {})
    for position in _turns(proven):
        due = proven.due(position)
        if not prover.holds_live(position, due, Limit(nodes=LIVE_NODES)):
            move, least = prover.at_least(position, due)
            assert move is not None
            proven.replies[position] = move, least
        advance()
    return proven


def check(proven: ProvenReplies, prover: Prover, advance: Callable[[], object]) -> int:
    """Prove every claim again, and that play can go on live wherever the replies end.

    Returns the number of positions checked, or raises at the first that fails.
    """
    for game in SOLVED_GAMES:
        if (value := prover.value(Position.start(*game))) != proven.values.get(game):
            size, rules = game
            raise OutflankError(
                Message("engine.replies_lack_value", size=size, rules=rules, value=value)
            )
    checked = 0
    for position in _turns(proven):
        check_position(proven, prover, position)
        checked += 1
        advance()
    return checked


def check_position(proven: ProvenReplies, prover: Prover, position: Position) -> None:
    """Raise unless the stored reply keeps its margin or, with none stored, a live proof does."""
    due = proven.due(position)
    if position in proven.replies:
        move, least = proven.replies[position]
        _, reply_bound = prover.at_least(position.play(move), 2 - least)
        if least < due or reply_bound > -least:
            margin = f"{max(least, due):+d}"
            raise OutflankError(
                Message("engine.reply_fails", position=str(position), move=move, margin=margin)
            )
    elif not prover.holds_live(position, due, PROOF_LIMIT):
        raise OutflankError(Message("engine.reply_missing", position=str(position)))


def _turns(proven: ProvenReplies) -> Iterator[Position]:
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
                if position in proven.replies:
                    waiting.append(position.play(proven.replies[position][0]))
