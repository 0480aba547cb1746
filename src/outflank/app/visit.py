"""What a host gives the application, and what a use case knows of whoever is asking."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import TYPE_CHECKING, Literal, Protocol, TypeVar

from outflank.app.errors import ForbiddenError
from outflank.app.events import Events
from outflank.app.timekeeper import Timekeeper
from outflank.engine.limit import Stop
from outflank.messages import ENGLISH, Message
from outflank.play.state import GameState
from outflank.rules.errors import OutflankError
from outflank.rules.move import Move
from outflank.rules.position import Position
from outflank.store.cards import Cards
from outflank.store.database import Database
from outflank.store.days import Days
from outflank.store.games import Games, LiveGames, Shelf
from outflank.store.players import OWNER
from outflank.store.progress import Progress
from outflank.store.repertoires import Repertoires
from outflank.store.reviews import Reviews

if TYPE_CHECKING:
    from outflank.facade import Engine

T = TypeVar("T")
Work = Callable[["Engine", Stop], T]
Bots = Mapping[str, Callable[[Position, Stop], Move]]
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

    def run(
        self, player: str, priority: Priority, work: Work[T], stop: Stop, all_threads: bool = False
    ) -> T:
        """Return what `work(engine, stop)` returns, or raise if it was stopped."""


def _on_a_timer(seconds: float, work: Callable[[], None]) -> None:
    timer = threading.Timer(seconds, work)
    timer.daemon = True
    timer.start()


@dataclass
class Application:
    """The parts that a host supplies.

    Attributes:
        clock: Gives the date, in seconds since 1970.
        monotonic: Gives seconds that only pass, whatever is done to the date.
        later: Does some work after so many seconds. Only a server is asked to.
        bots: The user's own bots, by their levels.
    """

    database: Database
    engines: Engines
    clock: Callable[[], float] = time.time
    # Where other devices find the server: nowhere unless it is shared, and None with no server.
    network: tuple[str, ...] | None = None
    events: Events = field(init=False, default_factory=Events)
    most_archive_games: int | None = None  # set by a host with little room
    monotonic: Callable[[], float] = time.monotonic
    later: Callable[[float, Callable[[], None]], None] = _on_a_timer
    bots: Bots = field(default_factory=dict)
    timekeeper: Timekeeper = field(init=False, default_factory=Timekeeper)
    replies_due: set[tuple[str, int]] = field(init=False, default_factory=set)


@dataclass(frozen=True)
class Visit:
    """One request.

    Attributes:
        player: Whose record it opens.
        place: "page" or "terminal". Each has its own open game.
        language: What the host will render the answer's messages in.
        browser: Which browser is asking, if it has shown a cookie.
        stop: Set by the host when nobody waits for the answer any more.
        arrived: When it reached the host, by `Application.monotonic`, if it may have had to wait.
        pause: A long loop calls this at each step. The host may make it wait its turn there, or
            end it if nobody waits for the answer.
    """

    app: Application
    player: str = OWNER
    place: str = "page"
    language: str = ENGLISH
    browser: str | None = None
    stop: Stop = field(default_factory=Stop)
    arrived: float | None = None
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
    def live_games(self) -> LiveGames:
        """The games that the server referees."""
        return LiveGames(self.database)

    def shelf_of(self, state: GameState) -> Shelf:
        """Return where a game is kept."""
        return self.live_games if state.is_refereed else self.games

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
    def days(self) -> Days:
        """What the player has done, day by day."""
        return Days(self.database, self.player)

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

    def check_may_be_helped(self) -> None:
        """Raise while the visitor is seated in a room's live game. The engine and the book ask."""
        if self.live_games.is_playing_in_a_room(self.browser):
            raise ForbiddenError(Message("together.no_help"))

    def think(self, priority: Priority, work: Work[T], all_threads: bool = False) -> T:
        """Return what `work(engine, stop)` returns.

        Deep work has all the threads that the host can spare, and other work may ask for them.

        A host with one thread may abandon the use case here and run it again from the start. So
        before this call, write only what it does no harm to write twice.
        """
        self.check_may_be_helped()
        all_threads = all_threads or priority is Priority.DEEP
        return self.app.engines.run(self.player, priority, work, self.stop, all_threads)
