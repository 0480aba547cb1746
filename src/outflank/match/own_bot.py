"""A bot as a person's opponent, in the page, the terminal or a GTP host."""

import threading
from collections.abc import Sequence

from outflank.engine.limit import Stop
from outflank.match.bot_process import BotProcess
from outflank.match.bots import BotFile
from outflank.match.entrant import league_entrants
from outflank.match.external.process import EngineFaultError
from outflank.match.referee import checked
from outflank.messages import Message
from outflank.opponents.levels import BOT
from outflank.rules.errors import OutflankError, quote
from outflank.rules.move import Move
from outflank.rules.position import Position

MOVE_SECONDS = 20


class OwnBot:
    """Answers one position at a time. Its process ends when ours does."""

    def __init__(self, name: str, file: BotFile) -> None:
        """Load the file now, so that one which gives no bot is refused at once."""
        self._name, self._process, self._turn = name, BotProcess(file), threading.Lock()
        self._process.start()

    def __call__(self, position: Position, stop: Stop) -> Move:
        """Return a legal move, or raise an error that has the bot's own traceback."""
        if not self._turn.acquire(timeout=MOVE_SECONDS):
            raise OutflankError(Message("match.own.busy", name=self._name))
        try:
            return checked(self._process.ask(position, MOVE_SECONDS, stop), position)
        except EngineFaultError as error:
            self._process.stop()  # so that a file which has been mended is read again
            fault = error.about(self._name)
            trace = fault.arguments.get("traceback", "")
            said = Message("match.own.failed", fault=fault, traceback=trace, board=str(position))
            raise OutflankError(said) from None
        finally:
            self._turn.release()


def own_bots(files: Sequence[str]) -> dict[str, OwnBot]:
    """Load some `FILE.py[:FUNCTION]`, and return them by their levels."""
    bots = {}
    for text, entrant in zip(files, league_entrants(files, None), strict=True):
        if not isinstance(entrant.bot, BotFile):
            raise OutflankError(Message("match.own.not_a_file", text=quote(text, 80)))
        name = entrant.name[-28:]  # A request can name a level of 32 characters.
        bots[BOT + name] = OwnBot(name, entrant.bot)
    return bots
