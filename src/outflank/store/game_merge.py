"""Merging the copies of a game that two devices hold. No move is lost.

If one line extends another, the longer stands. If they part, both are kept: one under a new id,
with the first id as its `original`. A declared ending is the last step of its line, so a
resignation parts from play that went on elsewhere. A loss on time does not: the player was moving
on the other device. The result depends only on the set of copies.
"""

from os.path import commonprefix

from outflank.store.deletions import digest
from outflank.store.game_rows import Row


def identity(row: Row) -> str:
    """Return what all copies of a game share. A file's game gets a new id wherever it is opened."""
    if row["origin"] == "file":
        return digest(row["start"], row["moves"], row["tags"])
    return str(row["original"] or row["id"])


def path_of(row: Row) -> str:
    """Return a game's path, for deletions."""
    return f"{_reach(row)}{'ended/' * _has_ended(row)}{_line(row)}."


def path_to_delete(row: Row, others: list[Row]) -> str | None:
    """Return the shortest path that covers a game but none of its other copies, if there is one."""
    path = path_of(row)
    shared = (len(commonprefix([path, path_of(other)])) + 1 for other in others)  # noqa: RUF071
    length = max([len(_reach(row)), *shared])
    return path[:length] if length <= len(path) else None


def _reach(row: Row) -> str:
    """Return the widest path: neither a friend's copy, nor one that was finished elsewhere."""
    side = "" if row["origin"] == "file" else row["color"]
    return f"{identity(row)}/{side}/{'' if _has_ended(row) else 'open/'}"


def _has_ended(row: Row) -> bool:
    return row["result"] is not None and row["ending"] != "timeout"


def merge_games(copies: list[Row]) -> list[Row]:
    """Return the games that stand, of which at most one is rated."""
    if len(copies) == 1:
        return copies
    standing: list[Row] = []
    for row in sorted(copies, key=_completeness, reverse=True):
        if not any(extends(kept, row) for kept in standing):
            standing.append(row)
    merged: list[Row] = []
    for row in sorted(standing, key=_precedence):
        game = row | {"id": _free_id(row, copies, {each["id"] for each in merged})}
        game["original"] = None if row["origin"] == "file" else _original(game, identity(row))
        game["rated"] = int(_was_rated(row, copies) and not any(x["rated"] for x in merged))
        if row["origin"] == "file":
            chosen = max((each for each in copies if extends(row, each)), key=_choice_of_side)
            game |= {"color": chosen["color"], "revision": chosen["revision"]}
        if row["result"] is None:
            game["helped"] = max(each["helped"] for each in copies if extends(row, each))
        # A window that still shows another line under this id must be refused its next move.
        replaced = (x for x in copies if x["id"] == game["id"] and _board(x) != _board(row))
        game["revision"] = max([game["revision"], *(each["revision"] + 1 for each in replaced)])
        merged.append(game)
    return merged


def extends(longer: Row, shorter: Row) -> bool:
    """Return whether one copy holds all that another does."""
    went_on = shorter["ending"] == "timeout" and len(longer["moves"]) > len(shorter["moves"])
    held = _line(shorter | {"ending": None} if went_on else shorter)
    return longer["start"] == shorter["start"] and _line(longer).startswith(held)


def _line(row: Row) -> str:
    if row["origin"] == "file":  # Its moves are in its identity. Its comments may differ.
        return digest(row["details"]) if row["details"] else ""
    ending = f" {row['ending']} {row['loser']}" if row["ending"] else ""
    return f"{row['color']} {row['moves']}{ending}"  # Two friends' games by link share an id.


def _board(row: Row) -> tuple[str, int]:
    return _line(row), row["played"]


def _completeness(row: Row) -> tuple[object, ...]:
    """Rank a longer line first."""
    rest = (row[name] for name in ("updated", "played", "helped", "tags", "times", "revision"))
    return len(row["moves"]), len(_line(row)), *rest, _line(row)


def _choice_of_side(row: Row) -> tuple[int, str]:
    """Rank the latest choice first. In a file's game, the revision counts them."""
    return row["revision"], row["color"] or ""


def _precedence(row: Row) -> tuple[object, ...]:
    """The result that came first counts, so that a loss cannot be played again elsewhere."""
    return row["result"] is None, row["updated"], _line(row)


def _was_rated(row: Row, copies: list[Row]) -> bool:
    return any(each["rated"] for each in copies if _line(each) == _line(row))


def _free_id(row: Row, copies: list[Row], taken: set[str]) -> str:
    """Keep the id of the nearest copy that no other line has taken."""
    held = [each for each in copies if extends(row, each) and each["id"] not in taken]
    nearest = min(held, key=lambda each: (-len(_line(each)), each["id"]), default=None)
    return str(nearest["id"]) if nearest else digest(row["id"], row["start"], _line(row))


def _original(game: Row, first_id: str) -> str | None:
    return None if game["id"] == first_id else first_id
