"""A bot in a process of its own, where it may hang or crash without harm to anything else.

It is sent a board string a line, and answers each with a line of JSON: its move, or its fault.
An empty line asks where it has got to, and "quit" ends it.
"""

import json
import math
import os
import sys
import threading
import traceback
from contextlib import suppress
from pathlib import Path
from queue import Queue
from typing import Any

from outflank.engine.limit import Stop
from outflank.match.bots import BotFile, ask_bot, load_bot, own_traceback
from outflank.match.external.process import EngineFaultError, EngineProcess
from outflank.messages import Message
from outflank.rules.errors import OutflankError, message_of
from outflank.rules.position import Position

_LOADING_SECONDS = 120
_TRACE_SECONDS = 0.5
_QUIT = "quit\n"


class BotProcess:
    """Runs a bot's file, and runs it afresh after a `stop`."""

    def __init__(self, file: BotFile) -> None:
        self._file = file
        self._process: EngineProcess | None = None

    def start(self) -> EngineProcess:
        """Load the bot unless it is running. A file that gives no bot is an `OutflankError`."""
        if process := self._process:
            return process
        # -P keeps a file in the current folder from standing in for a module of ours.
        command = sys.executable, "-P", "-m", __name__, str(self._file.path), self._file.function
        self._process = process = EngineProcess([word or "" for word in command], echo=True)
        try:
            process.send(timeout=_LOADING_SECONDS)
            refusal = json.loads(process.receive())
        except EngineFaultError as fault:
            refusal = fault.about(self._file.path.name).to_data()
        if refusal:
            self.stop()
            raise OutflankError(Message.from_data(refusal))
        return process

    def ask(self, position: Position, seconds: float | None, stop: Stop | None = None) -> str:
        """Return the bot's answer, unchecked, or raise `EngineFaultError`.

        A `stop` means that a person is waiting, who is also told where a silent bot was.
        """
        process = self.start()
        process.send(str(position), timeout=seconds or math.inf)
        try:
            reply = json.loads(process.receive(stop))
        except BaseException as error:
            if isinstance(error, EngineFaultError) and stop:
                with suppress(EngineFaultError, TypeError):
                    process.send("", timeout=_TRACE_SECONDS)
                    error.arguments["traceback"] = json.loads(process.receive())["traceback"]
            self.stop()  # Its late answer must not be taken for the next one.
            raise
        if isinstance(reply, str):
            return reply
        raise EngineFaultError("raised", **Message.from_data(reply).arguments)

    def stop(self) -> None:
        """End the process. Another thread may call this."""
        process, self._process = self._process, None
        if process:
            process.kill()

    def close(self) -> None:
        """Let the bot end as a program does, with its files closed."""
        process, self._process = self._process, None
        if process:
            process.close()


def _serve(file: BotFile) -> None:
    # The bot keeps neither pipe: it reads nothing, and prints to standard error.
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    boards: Queue[str] = Queue()

    def listen() -> None:
        for line in requests:
            if line.strip():
                boards.put(line)
                if line == _QUIT:
                    return
            else:
                frame = sys._current_frames()[threading.main_thread().ident or 0]
                reply({"traceback": own_traceback(traceback.extract_stack(frame))})
        os._exit(0)  # The host has gone, so even a bot that hangs must end.

    def reply(value: Any) -> None:
        print(json.dumps(value), file=replies, flush=True)

    listener = threading.Thread(target=listen, daemon=True)
    listener.start()
    try:
        load_bot(file)
    except OutflankError as error:
        reply(message_of(error).to_data())
        return
    reply(None)
    for board in iter(boards.get, _QUIT):
        try:
            reply(ask_bot(file, Position.parse(board))[:200])
        except EngineFaultError as fault:
            reply(Message("match.fault.raised", **fault.arguments).to_data())
    listener.join()  # While it lives, Python would not close the bot's files.


if __name__ == "__main__":
    _serve(BotFile(Path(sys.argv[1]), sys.argv[2] or None, 0))
