"""Refusals that a host answers with a status of their own."""

from outflank.messages import Message
from outflank.rules.errors import OutflankError


class ForbiddenError(OutflankError):
    """A request that is somebody else's to make."""


class GoneError(OutflankError):
    """A link that leads nowhere."""


class OutOfDateError(OutflankError):
    """The game has moved on, in another tab or window, since the caller last saw it."""

    def __init__(self) -> None:
        super().__init__(Message("game.out_of_date"))
