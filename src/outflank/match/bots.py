"""Bots: Python functions that take a position and return a move."""

import importlib.util
import inspect
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import SupportsIndex

from outflank.match.external.process import EngineFaultError
from outflank.messages import Message
from outflank.rules.errors import OutflankError, quote
from outflank.rules.move import as_move
from outflank.rules.position import Position

# The answer is a move's name, or an action of `Boards`.
Bot = Callable[[Position], str | SupportsIndex]

_LONGEST_TRACEBACK = 4000  # characters


@dataclass(frozen=True)
class BotFile:
    """A bot in a Python file, which each worker loads for itself.

    Attributes:
        function: Its name. By default it is `bot`, or else the file's only public function.
        checksum: Of the file, so that a match is not resumed with an edited bot.
    """

    path: Path
    function: str | None
    checksum: int

    def __call__(self, position: Position) -> str | SupportsIndex:
        """Ask the bot. What it prints goes to standard error, apart from the result."""
        with redirect_stdout(sys.stderr):
            return load_bot(self)(position)


@cache
def load_bot(file: BotFile) -> Bot:
    """Run the file as a module that can import its neighbours, and return its bot."""
    spec = importlib.util.spec_from_file_location(f"outflank_bot_{file.checksum}", file.path)
    assert spec is not None
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    sys.path.append(str(file.path.parent))
    try:
        with redirect_stdout(sys.stderr):
            # Compiled from the text, since Python's cache misses an edit made within a second.
            exec(compile(file.path.read_bytes(), file.path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        fault = Message("match.bot.failed", path=file.path.name, **_describe(error))
        raise OutflankError(fault) from None
    own = [
        name
        for name, value in vars(module).items()
        if inspect.isfunction(value) and value.__module__ == spec.name and name[0] != "_"
    ]
    bot: Bot | None = vars(module).get(file.function or "bot")
    if not bot and not file.function and len(own) == 1:
        bot = vars(module)[own[0]]
    if not callable(bot):
        id = "match.bot.missing" if file.function else "match.bot.which"
        raise OutflankError(Message(id, path=file.path.name, function=file.function))
    return bot


def ask_bot(bot: Bot, position: Position) -> str:
    """Return a bot's answer as text, unchecked. What it raises becomes an `EngineFaultError`."""
    try:
        answer = bot(position)
    except (Exception, SystemExit) as error:
        raise EngineFaultError("raised", **_describe(error)) from None
    with suppress(TypeError, OutflankError):
        return answer if isinstance(answer, str) else as_move(answer)
    return str(answer)


def own_traceback(frames: traceback.StackSummary, *ending: str) -> str:
    """Return a traceback without Outflank's part of it."""
    lines = "".join([*traceback.format_list(_theirs(frames)), *ending])
    return f"Traceback (most recent call last):\n{lines[-_LONGEST_TRACEBACK:]}"


def _theirs(frames: traceback.StackSummary) -> list[traceback.FrameSummary]:
    package = Path(__file__).parents[1]
    found = (frame for frame in frames if not frame.filename.startswith("<frozen"))
    return [frame for frame in found if not Path(frame.filename).is_relative_to(package)]


def _describe(error: BaseException) -> dict[str, str | Message]:
    """Return what a bot raised, the last line of its own file on the way, and its traceback."""
    frames = traceback.extract_tb(error.__traceback__)
    theirs = _theirs(frames)
    own = [frame for frame in theirs if frame.filename == theirs[0].filename]
    last = error if isinstance(error, SyntaxError) else (own or frames)[-1]
    return {
        "traceback": own_traceback(frames, *traceback.format_exception_only(error)),
        "error": f"{type(error).__name__}({quote(str(error), 200) if str(error) else ''})",
        "place": Message("match.bot.place", file=Path(last.filename or "").name, line=last.lineno),
    }
