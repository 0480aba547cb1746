"""Writing a file so that it is either whole or untouched."""

import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from outflank.formats.details import printable
from outflank.messages import Message
from outflank.rules.errors import OutflankError


@contextmanager
def atomic_output(
    path: str | os.PathLike[str], inputs: Iterable[Path | int] = ()
) -> Iterator[IO[bytes]]:
    """Give a file that takes the place of `path` only if the block ends without an error.

    Args:
        path: The file to write. A link is followed; a device or a pipe is written directly.
        inputs: Paths or descriptors of the files being read, none of which may be replaced.
    """
    path = Path(path)
    if path.exists() and not path.is_file():
        with path.open("wb") as file:
            yield file
        return
    refuse_own_input(path, inputs)
    target = path.resolve()
    if target.exists():
        target.open("ab").close()  # Renaming would get round a file's being read-only.
    draft = target.with_name(f".outflank-{secrets.token_hex(6)}.part")
    try:
        with draft.open("xb") as file:
            with suppress(OSError):
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        if error.filename == str(draft):  # The user has never heard of that file.
            error.filename = str(path)
        raise
    finally:
        with suppress(OSError):
            draft.unlink()


def file_error(error: OSError, name: object = None) -> OutflankError:
    """Return the one wording of a file that cannot be used: its name, and the system's reason."""
    name, reason = name or error.filename, error.strerror or str(error)
    if not name:
        return OutflankError(Message("formats.system_error", reason=reason))
    return OutflankError(Message("formats.file_error", name=printable(str(name)), reason=reason))


def refuse_own_input(path: Path, inputs: Iterable[Path | int]) -> None:
    """Raise if `path` is one of the inputs, under any name."""
    for source in inputs:
        with suppress(OSError):
            if os.path.samestat(os.stat(source), path.stat()):  # noqa: PTH116
                name = printable(str(path))
                raise OutflankError(Message("formats.own_input", name=name))
