"""The players that a worker makes from entrants."""

import time
from abc import ABC, abstractmethod
from random import Random
from typing import Any

import outflank
from outflank.book.book import Book
from outflank.engine.limit import Limit, Stop
from outflank.match.bot_process import BotProcess
from outflank.match.bots import Bot, BotFile, ask_bot
from outflank.match.entrant import Entrant
from outflank.match.external.gtp_host import GtpHost
from outflank.match.external.nboard_host import DEFAULT_DEPTH, NboardHost
from outflank.match.external.process import EngineFaultError, EngineProcess
from outflank.opponents.levels import NAMES, greedy_move
from outflank.rules.game import Game

_LEAST_CLOCK = 1e-4  # Seconds for a side whose clock has run out.
_SHALLOW_TABLE_MB = 8  # for the opponents who search to a small, fixed depth


class Player(ABC):
    """Only `think` is timed. Any of the first three may raise `EngineFaultError`."""

    def begin(self, game: Game, clock: float | None, seed: int) -> None:  # noqa: B027
        """Get ready for a new game."""

    def prepare(self, game: Game, clock: float | None) -> None:  # noqa: B027
        """Catch up with the game before a move."""

    @abstractmethod
    def think(self, game: Game, clock: float | None) -> str:
        """Return a move for the side to move, which has one."""

    def stop(self) -> None:  # noqa: B027
        """Abandon the game in hand. Another thread may call this."""

    def close(self) -> None:
        """Release the engine."""
        self.stop()


def make_player(entrant: Entrant, timeout: float) -> Player:
    """Return a player. An outside engine may take `timeout` seconds over each answer."""
    if isinstance(entrant.bot, BotFile):
        return _IsolatedBot(entrant.bot, entrant.seconds)
    if entrant.bot is not None:
        return _Function(entrant.bot, entrant.seconds)
    return _Outsider(entrant, timeout) if entrant.command else _Ours(entrant)


class _Function(Player):
    """A bot in this process. It cannot be stopped, so it is found late only once it answers."""

    def __init__(self, bot: Bot, seconds: float | None) -> None:
        self._bot, self._seconds = bot, seconds

    def think(self, game: Game, clock: float | None) -> str:
        started, answer = time.monotonic(), ask_bot(self._bot, game.position)
        if self._seconds and time.monotonic() > started + self._seconds:
            raise EngineFaultError("silent", seconds=f"{self._seconds:.3g}")
        return answer


class _IsolatedBot(Player):
    def __init__(self, file: BotFile, seconds: float | None) -> None:
        self._process, self._seconds = BotProcess(file), seconds
        self._process.start()

    def prepare(self, game: Game, clock: float | None) -> None:
        self._process.start()

    def think(self, game: Game, clock: float | None) -> str:
        return self._process.ask(game.position, self._seconds)

    def stop(self) -> None:
        self._process.stop()

    def close(self) -> None:
        self._process.close()


class _Ours(Player):
    def __init__(self, entrant: Entrant) -> None:
        self._entrant = entrant
        self._random, self._stop = Random(), Stop()
        options: dict[str, Any] = {"threads": entrant.threads or 1, "book": entrant.book != "off"}
        if entrant.kind not in ("engine", "master", "perfect"):
            options["table_mb"] = _SHALLOW_TABLE_MB
        if entrant.weights:
            options["weights"] = entrant.weights
        self._engine = None if entrant.kind == "easy" else outflank.Engine(**options)

    def begin(self, game: Game, clock: float | None, seed: int) -> None:
        self._random.seed(seed)
        if self._engine:
            self._engine.clear()

    def think(self, game: Game, clock: float | None) -> str:
        entrant, position = self._entrant, game.position
        if self._engine is None:
            return greedy_move(position, self._random)
        if entrant.kind in NAMES:
            seed = self._random.getrandbits(32)
            return self._engine.choose(position, entrant.kind, seed=seed, stop=self._stop)
        if len(position.legal_moves) == 1:
            return position.legal_moves[0]
        if entrant.book == "on" and (known := Book().choose(position, self._random)):
            return known
        clock = None if clock is None else max(clock, _LEAST_CLOCK)
        limit = Limit(entrant.seconds, entrant.depth, entrant.nodes, clock)
        return str(self._engine.analyse(position, limit, stop=self._stop).move)

    def stop(self) -> None:
        self._stop.set()

    def close(self) -> None:
        if self._engine:
            self._engine.close()


class _Outsider(Player):
    """An engine in a process of its own, which is started again after a fault."""

    _host: GtpHost | NboardHost

    def __init__(self, entrant: Entrant, timeout: float) -> None:
        self._entrant, self._timeout = entrant, timeout
        self._process: EngineProcess | None = None

    def begin(self, game: Game, clock: float | None, seed: int) -> None:
        if self._process is None:
            entrant = self._entrant
            self._process = process = EngineProcess(entrant.command, entrant.folder)
            if entrant.kind == "gtp":
                self._host = GtpHost(process, self._timeout)
            else:
                self._host = NboardHost(process, self._timeout, entrant.depth or DEFAULT_DEPTH)
        self._host.begin(game, clock)

    def prepare(self, game: Game, clock: float | None) -> None:
        self._host.prepare(game, clock)

    def think(self, game: Game, clock: float | None) -> str:
        return self._host.think(game, clock)

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            process.close()
