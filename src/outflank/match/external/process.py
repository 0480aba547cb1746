"""An outside engine's process, which may crash, hang or babble at any moment."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from queue import Empty, Full, Queue
from shutil import which
from typing import IO

from outflank.engine.limit import Stop
from outflank.formats.atomic import file_error
from outflank.match.external.lines import LONGEST_LINE, Line, read_lines
from outflank.messages import Message
from outflank.rules.errors import OutflankError, quote

_LINES_WAITING = 1000
_EXIT_SECONDS = 1.0


class EngineFaultError(Exception):
    """A player has failed, and forfeits. `kind` is a key under `match.fault` in the catalogue."""

    def __init__(self, kind: str, /, **arguments: object) -> None:
        self._kind, self.arguments = kind, arguments
        super().__init__(str(self.about(Message("match.fault.someone"))))

    def about(self, name: Message | str) -> Message:
        """Return the reason as a sentence that names the player."""
        return Message(f"match.fault.{self._kind}", name=name, **self.arguments)


def find_program(name: str, folder: Path | None) -> str:
    """Return the full path of a program. Systems differ on whether they look in its folder."""
    path = Path(name).expanduser()
    found = None
    if folder or path.name != name:
        # Given the folder apart from the name, `which` also tries Windows' suffixes.
        found = which(path.name, path=str((folder or Path()) / path.parent))
    if path.name == name:
        found = found or which(name)
    if not found:
        if path.name == name:
            id = "match.no_program_in_or_on" if folder else "match.no_program"
        else:
            id = "match.no_program_in" if folder else "match.no_program_at"
        raise OutflankError(Message(id, name=quote(name, 200), folder=str(folder)))
    return str(Path(found).absolute())


class EngineProcess:
    """Sends lines to a program, and waits a limited time for its answers."""

    def __init__(
        self, command: Sequence[str], folder: Path | None = None, echo: bool = False
    ) -> None:
        """Start the program. No shell is involved. With `echo`, its standard error goes to ours."""
        try:
            # In a group of its own, so that Ctrl-C does not look like its crash.
            self._process = subprocess.Popen(
                [find_program(command[0], folder), *command[1:]],
                cwd=folder,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except OSError as error:
            raise file_error(error, command[0]) from None
        self._lines: Queue[Line | None] = Queue(_LINES_WAITING)
        self._outgoing: Queue[str | None] = Queue()
        self._complaint = ""
        self._echo, self._killed = echo, False
        self._timeout = self._deadline = 0.0
        _in_background(self._read, self._process.stdout)
        _in_background(self._write, self._process.stdin)
        self._complaints = _in_background(self._read_errors, self._process.stderr)

    def send(self, *lines: str, timeout: float) -> None:
        """Send lines, and allow `timeout` seconds for all that must come back."""
        self._timeout, self._deadline = timeout, time.monotonic() + timeout
        self._outgoing.put("".join(line + "\n" for line in lines))

    def receive(self, stop: Stop | None = None) -> str:
        """Return the next line. A `stop` ends the wait as the deadline does."""
        while (left := self._deadline - time.monotonic()) > 0 and not (stop and stop.is_set()):
            try:
                line = self._lines.get(timeout=min(left, 0.25))  # Lets Ctrl-C in on Windows.
            except Empty:
                continue
            if line is None:
                raise self._how_it_ended()
            if line.is_cut:
                raise EngineFaultError("long_line", bytes=LONGEST_LINE)
            return line
        raise EngineFaultError("silent", seconds=f"{self._timeout:.3g}")

    def kill(self) -> None:
        """End the program at once, with any that it started."""
        if not self._killed:
            self._killed = True
            with suppress(OSError):
                if sys.platform == "win32":
                    self._process.kill()
                else:
                    os.killpg(self._process.pid, signal.SIGKILL)
            self._outgoing.put(None)
        self._process.wait()

    def close(self) -> None:
        """Ask the program to quit, and end it if it lingers."""
        self._outgoing.put("quit\n")
        self._outgoing.put(None)
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_EXIT_SECONDS)
        self.kill()

    def _how_it_ended(self) -> EngineFaultError:
        try:
            status = self._process.wait(_EXIT_SECONDS)
        except subprocess.TimeoutExpired:
            return EngineFaultError("closed")
        self._complaints.join(_EXIT_SECONDS)
        kind = ("crashed" if status else "quit") + ("_saying" if self._complaint else "")
        return EngineFaultError(kind, status=status, words=quote(self._complaint, 200))

    def _read(self, stream: IO[bytes]) -> None:
        for line in read_lines(stream):
            if not self._deliver(line):
                return
        self._deliver(None)

    def _deliver(self, line: Line | None) -> bool:
        while True:
            with suppress(Full):
                self._lines.put(line, timeout=0.25)
                return True
            if self._killed:
                return False

    def _read_errors(self, stream: IO[bytes]) -> None:
        for line in read_lines(stream):
            if self._echo:
                print(line, file=sys.stderr)
            self._complaint = line.strip() or self._complaint

    def _write(self, stream: IO[bytes]) -> None:
        # On a thread, since a program that has stopped reading would block the writer.
        while (text := self._outgoing.get()) is not None:
            stream.write(text.encode())
            stream.flush()


def _in_background(job: Callable[[IO[bytes]], None], stream: IO[bytes] | None) -> threading.Thread:
    def run() -> None:
        assert stream is not None
        with suppress(OSError), stream:  # A broken pipe shows as the end of the output.
            job(stream)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    return thread
