"""Our engine, speaking the NBoard protocol (version 2)."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import IO, TYPE_CHECKING

from outflank.book.book import Book
from outflank.engine.analysis import Analysis
from outflank.engine.limit import Limit
from outflank.formats.reading import parse_games
from outflank.hosts.protocols.inbox import Inbox
from outflank.match.external.clock import LONGEST_SEARCH, Clock, clocks_of
from outflank.match.external.lines import TOO_LONG, read_count, split_move
from outflank.match.external.nboard_host import DEFAULT_DEPTH
from outflank.messages import Message
from outflank.rules.color import Color
from outflank.rules.errors import IllegalMoveError, OutflankError
from outflank.rules.move import PASS, Move
from outflank.rules.position import Position

if TYPE_CHECKING:
    from outflank.facade import Engine

_DEEPEST = 64


class NboardEngine:
    """One session. A command that fails changes nothing, and is reported as the status."""

    def __init__(self, engine: "Engine", stream: IO[bytes], send: Callable[[str], object]) -> None:
        self._engine, self._send = engine, send
        self._inbox = Inbox(
            stream,
            interrupts=lambda line: line.split()[:1] == ["ping"],
            quits=lambda line: line.split() == ["quit"],
        )
        self._positions = [Position.start()]  # After each move, passes included.
        self._clocks: dict[Color, Clock] = {}
        self._depth = DEFAULT_DEPTH
        self._commands: dict[str, Callable[[str], object]] = {
            "nboard": lambda _: send("set myname Outflank"),
            "set depth": self._set_depth,
            "set game": self._set_game,
            "set contempt": lambda _: None,  # It values book draws, and `go` uses no book.
            "move": self._move,
            "hint": self._hint,
            "go": self._go,
            "ping": lambda number: send(f"pong {number}"),
            "learn": lambda _: send("learned"),
            "analyze": self._analyze,
        }

    def run(self) -> None:
        """Obey commands until `quit` or the end of input. Unknown lines are ignored."""
        for line in self._inbox:
            words = line.split()
            length = 2 if words[:1] == ["set"] else 1
            name = " ".join(words[:length])
            try:
                if line.is_cut:
                    self._send(f"status Ignored {TOO_LONG}")
                elif name in self._commands:
                    self._commands[name](" ".join(words[length:]))
            except OutflankError as error:
                self._send(f"status Cannot {name}: {' '.join(str(error).split())}")

    @property
    def _position(self) -> Position:
        return self._positions[-1]

    def _set_depth(self, text: str) -> None:
        self._depth = min(read_count(text, 1), _DEEPEST)
        self._send(f"set myname Outflank{self._depth}")

    def _set_game(self, ggf: str) -> None:
        game = next(parse_games(ggf), None)
        if game is None:
            raise OutflankError(Message("protocols.no_game"))
        self._positions, self._clocks = list(game.positions), clocks_of(game)
        # A `Game` makes a forced pass at once. If it is yet to be stated, the host may ask for it.
        with suppress(IllegalMoveError):
            game.play(PASS)
            self._positions.pop()

    def _move(self, text: str) -> None:
        name, seconds = split_move(text)
        move, steps = Move(name), [self._position]
        if move is not PASS and self._position.must_pass:
            steps.append(self._position.play(PASS))
        self._positions += [*steps[1:], steps[-1].play(move)]
        if steps[-1].turn in self._clocks:
            self._clocks[steps[-1].turn].spend(seconds)

    def _limit(self, position: Position) -> Limit:
        # Solving costs about as much as a midgame search of this depth, or a little more.
        solves_from = min(2 * self._depth, 14 + self._depth // 2)
        exact = position.empties <= solves_from
        return Limit(depth=max(self._depth, position.empties if exact else 0))

    def _go(self, _: str) -> None:
        position = self._position
        if position.is_over or position.must_pass:
            self._send("=== PA")
            return
        limit = self._limit(position)
        if position.turn in self._clocks:
            limit = self._clocks[position.turn].bound(limit, position)
        with self._inbox.thinking(LONGEST_SEARCH) as stop:
            best = self._engine.analyse(position, limit, on_progress=self._report_one, stop=stop)
        self._report_one(best)
        self._send(f"=== {_name(best.move)}/{_score(best)}/{best.seconds:.3f}")

    def _hint(self, text: str) -> None:
        position, count = self._position, read_count(text or "1", 1)
        if position.is_over:
            return
        limit = self._limit(position)
        self._report_book(count)
        self._send("status Thinking")
        with self._inbox.thinking(LONGEST_SEARCH) as stop:
            if count == 1:
                report = self._report_one
                report(self._engine.analyse(position, limit, on_progress=report, stop=stop))
            else:

                def report_best(moves: Sequence[Analysis]) -> None:
                    self._report(moves[:count])

                report_best(
                    self._engine.analyse_moves(position, limit, on_progress=report_best, stop=stop)
                )
        self._report_book(count)  # again, since NBoard shows the last line sent for each move
        self._send("status")

    def _analyze(self, _: str) -> None:
        self._send("status Analysing the game")
        with self._inbox.thinking(LONGEST_SEARCH) as stop:
            # Backwards, so that the table holds what was learnt of the later positions.
            for ply, position in reversed(list(enumerate(self._positions))):
                analysis = self._engine.analyse(position, self._limit(position), stop=stop)
                if stop.is_set():
                    break
                # NBoard's graph takes these scores for Black's, whoever is to move.
                score = analysis.score if position.turn is Color.BLACK else -analysis.score
                self._send(f"analysis {ply} {score:z.2f}")
        self._send("status")

    def _report_book(self, count: int) -> None:
        for known in Book().moves(self._position)[:count]:
            self._send(f"book {_name(known.move)} {known.score:z.2f} {known.games} {known.depth}")

    def _report_one(self, analysis: Analysis) -> None:
        self._report([analysis])

    def _report(self, moves: Sequence[Analysis]) -> None:
        for analysis in moves:
            line = "".join(map(_name, analysis.line or [analysis.move]))
            depth = "100%" if analysis.exact else "100%W" if analysis.outcome else analysis.depth
            self._send(f"search {line} {_score(analysis)} 0 {depth}")
        if moves:
            nodes, seconds = max((move.nodes, move.seconds) for move in moves)
            self._send(f"nodestats {nodes} {seconds:.3f}")


def _name(move: Move | None) -> str:
    return "PA" if move is None or move is PASS else move.upper()


def _score(analysis: Analysis) -> str:
    return f"{analysis.score:z.2f}"
