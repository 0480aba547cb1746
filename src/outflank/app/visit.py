"""What a host gives the application, and what a use case knows of whoever is asking."""

import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from typing import TYPE_CHECKING, Literal, Protocol, TypeVar

from outflank.app.events import Events
from outflank.engine.limit import Stop
from outflank.messages import ENGLISH
from outflank.rules.errors import OutflankError
from outflank.store.cards import Cards
from outflank.store.database import Database
from outflank.store.games import Games
from outflank.store.players import OWNER
from outflank.store.progress import Progress
from outflank.store.repertoires import Repertoires
from outflank.store.reviews import Reviews

if TYPE_CHECKING:
    from outflank.facade import Engine

T = TypeVar("T")
Work = Callable[["Engine", Stop], T]
EngineState = Literal["starting", "ready", "failed"]


class Priority(IntEnum):
    """How urgent some engine work is, most urgent first."""

    MOVE = 0
    HINT = 1
    REVIEW = 2
    ANALYSIS = 3
    DEEP = 4  # on all cores, with a large table that lasts from one call to the next


class BusyError(OutflankError):
    """The engine cannot take this work now."""


class Engines(Protocol):
    """A host's way to run long work."""

    state: EngineState

    def run(self, player: str, priority: Priority, work: Work[T], stop: Stop) -> T:
        """Return what `work(engine, stop)` returns, or raise if it was stopped."""


@dataclass
class Application:
    """The parts that a host supplies. `clock` gives the time in seconds since 1970."""

    database: Database
    engines: Engines
    clock: Callable[[], float] = time.time
    # Where other devices find the server: nowhere unless it is shared, and None with no server.
    network: tuple[str, ...] | None = None
    events: Events = field(init=False, default_factory=Events)
    most_archive_games: int | None = None  # set by a host with little room
    started: float = field(init=False)

    def __post_init__(self) -> None:
        self.started = self.clock()


@dataclass(frozen=True)
class Visit:
    """One request.

    Attributes:
        player: Whose record it opens.
        place: "page" or "terminal". Each has its own open game.
        language: What the host will render the answer's messages in.
        browser: Which browser is asking, if it has shown a cookie.
        stop: Set by the host when nobody waits for the answer any more.
        pause: A long loop calls this at each step. The host may make it wait its turn there, or
            end it if nobody waits for the answer.
    """

    app: Application
    player: str = OWNER
    place: str = "page"
    language: str = ENGLISH
    browser: str | None = None
    stop: Stop = field(default_factory=Stop)
    pause: Callable[[], None] = lambda: None

    @property
    def database(self) -> Database:
        """All players' data."""
        return self.app.database

    @property
    def games(self) -> Games:
        """The player's games."""
        return Games(self.database, self.player)

    @property
    def reviews(self) -> Reviews:
        """The player's reviews."""
        return Reviews(self.database, self.player)

    @property
    def progress(self) -> Progress:
        """The player's puzzle rating and lessons."""
        return Progress(self.database, self.player)

    @property
    def puzzles(self) -> Cards:
        """The puzzles that the player has met, and their own mistakes."""
        return Cards(self.database, self.player, "puzzles")

    @property
    def drills(self) -> Cards:
        """The positions of the player's repertoires that have been drilled."""
        return Cards(self.database, self.player, "drills")

    @property
    def repertoires(self) -> Repertoires:
        """The player's repertoires."""
        return Repertoires(self.database, self.player)

    @property
    def is_owner(self) -> bool:
        """Whether the player owns this Outflank, rather than being a guest on it."""
        return self.player == OWNER

    def now(self) -> float:
        """Return the time."""
        return self.app.clock()

    def paced(self, items: Iterable[T]) -> Iterator[T]:
        """Yield the steps of a long loop, with a `pause` before each."""
        for item in items:
            self.pause()
            yield item

    def think(self, priority: Priority, work: Work[T]) -> T:
        """Return what `work(engine, stop)` returns.

        A host with one thread may abandon the use case here and run it again from the start. So
        before this call, write only what it does no harm to write twice.
        """
        return self.app.engines.run(self.player, priority, work, self.stop)
