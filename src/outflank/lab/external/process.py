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

from outflank.formats.atomic import file_error
from outflank.lab.external.lines import TOO_LONG, Line, read_lines
from outflank.rules.errors import OutflankError, quote

_LINES_WAITING = 1000
_EXIT_SECONDS = 1.0


class EngineFaultError(Exception):
    """An engine has failed. The message continues its name: "crashed with status 3"."""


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
        places = [f"in {folder}"] * bool(folder) + ["on the PATH"] * (path.name == name)
        message = f"There is no program {quote(name, 200)} {' or '.join(places)}"
        raise OutflankError(message.rstrip() + ".")
    return str(Path(found).absolute())


class EngineProcess:
    """Sends lines to a program, and waits a limited time for its answers."""

    def __init__(self, command: Sequence[str], folder: Path | None = None) -> None:
        """Start the program. No shell is involved."""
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
        self._killed = False
        self._timeout = self._deadline = 0.0
        _in_background(self._read, self._process.stdout)
        _in_background(self._write, self._process.stdin)
        self._complaints = _in_background(self._read_errors, self._process.stderr)

    def send(self, *lines: str, timeout: float) -> None:
        """Send lines, and allow `timeout` seconds for all that must come back."""
        self._timeout, self._deadline = timeout, time.monotonic() + timeout
        self._outgoing.put("".join(line + "\n" for line in lines))

    def receive(self) -> str:
        """Return the next line."""
        while (left := self._deadline - time.monotonic()) > 0:
            try:
                line = self._lines.get(timeout=min(left, 0.25))  # Lets Ctrl-C in on Windows.
            except Empty:
                continue
            if line is None:
                raise EngineFaultError(self._how_it_ended())
            if line.is_cut:
                raise EngineFaultError(f"sent {TOO_LONG}")
            return line
        raise EngineFaultError(f"did not answer within {self._timeout:.3g} s")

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

    def _how_it_ended(self) -> str:
        try:
            status = self._process.wait(_EXIT_SECONDS)
        except subprocess.TimeoutExpired:
            return "closed its output"
        self._complaints.join(_EXIT_SECONDS)
        ending = f"crashed with status {status}" if status else "quit"
        return ending + (f", saying {quote(self._complaint, 200)}" if self._complaint else "")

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
