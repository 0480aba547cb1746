"""The archive of other people's games: what it holds, and adding and removing files."""

import io
from functools import partial
from typing import Annotated, TypedDict

from outflank.app.arguments import Longest
from outflank.app.routes import MIB, Done, route
from outflank.app.uploads import uploaded
from outflank.app.visit import Visit
from outflank.formats.bundles import File
from outflank.formats.reading import open_file
from outflank.messages import Message
from outflank.rules.errors import OutflankError
from outflank.rules.position import Position
from outflank.store.archive import Archive
from outflank.store.archive_files import Remark, add_files

_MOST_REMARKS = 100
_MOST_NAMES = 6

Name = Annotated[str, Longest(200)]
FileName = Annotated[str, Longest(1000)]


class ArchiveView(TypedDict):
    """How many games the archive has and may have; and its files, if this player may change it."""

    games: int
    most: int | None
    files: dict[str, int] | None


class PlayersView(TypedDict):
    """Names of players, each with a count of games."""

    players: list[tuple[str, int]]


class AddedView(TypedDict):
    """What became of the files."""

    notes: list[Message]
    errors: list[Message]


@route("GET", "/archive")
def contents(visit: Visit) -> ArchiveView:
    """Say what the archive holds."""
    archive = archive_of(visit)
    return {
        "games": archive.count(),
        "most": visit.app.most_archive_games,
        "files": archive.files() if visit.is_owner else None,
    }


@route("GET", "/archive/players")
def players(visit: Visit, name: Name) -> PlayersView:
    """Complete a player's name."""
    return {"players": archive_of(visit).players(name)[:_MOST_NAMES]}


@route("POST", "/archive", 64 * MIB)
def add(visit: Visit, file: bytes, name: FileName = "?", several: bool = False) -> AddedView:
    """Add to the archive the file of this name, or `several`."""
    added: AddedView = {"notes": [], "errors": []}

    def on_remark(remark: Remark) -> None:
        said = added["errors"] if remark.is_error else added["notes"]
        if len(said) < _MOST_REMARKS:
            said.append(remark.text)

    files = [partial(_open, own or name, data) for own, data in uploaded(file, several)]
    add_files(_own_archive(visit), files, Position.start(), on_remark, visit.pause)
    return added


@route("DELETE", "/archive")
def clear(visit: Visit) -> Done:
    """Delete the archive. The record is not touched."""
    _own_archive(visit).clear()
    return {}


@route("DELETE", "/archive/files")
def remove(visit: Visit, name: FileName) -> Done:
    """Take a file's games out again."""
    _own_archive(visit).remove(name)
    return {}


def archive_of(visit: Visit) -> Archive:
    """Return the archive, which everybody on a server shares."""
    return Archive(visit.database.path, visit.app.most_archive_games)


def _own_archive(visit: Visit) -> Archive:
    if not visit.is_owner:
        raise OutflankError(Message("archive.owner_only"))
    return archive_of(visit)


def _open(name: str, data: bytes) -> File:
    return open_file(io.BytesIO(data), name)
