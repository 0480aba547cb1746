"""What a route can ask for, as FastAPI dependencies."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request

from outflank.hosts.server.thinking import EngineQueue, Priority, T, Work
from outflank.play.session import Session
from outflank.store.database import Database


@dataclass(frozen=True)
class Visit:
    """The player who is asking, with the data and the engine."""

    player: str
    database: Database
    engines: EngineQueue

    @property
    def session(self) -> Session:
        """The player's games, as the page plays them."""
        return Session(self.database, self.player, "page")

    async def think(self, priority: Priority, work: Work[T]) -> T:
        """Run `work(engine, stop)` in its turn. Closing the page sets the stop."""
        return await self.engines.run(self.player, priority, work)


def _visit(request: Request) -> Visit:
    state = request.app.state
    return Visit(state.visitors.identify(request), state.database, state.engines)


Visitor = Annotated[Visit, Depends(_visit)]
