"""Writing games in any format."""

import io
import os
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from outflank.formats import ggf, obf, pgn, sgf, table, wthor
from outflank.formats.atomic import atomic_output
from outflank.formats.details import printable
from outflank.formats.reading import OnError, OnNote, locate, place
from outflank.messages import Message
from outflank.rules.errors import OutflankError, quote
from outflank.rules.game import Game

Target = str | os.PathLike[str] | IO[bytes]


@dataclass(frozen=True)
class Format:
    """A format that can be written. `write` gives one game as text, if the format is text."""

    label: str
    suffix: str
    keeps: str  # the kinds of thing, as `_left_out` names them, for which it has a place
    write: Callable[[Game], str] | None
    header: str = ""


_NAMED = "moves names event year date result ending"
_TAGGED = f"{_NAMED} tags"
# Kinds of annotation, and the attributes of a node that hold them.
_SAID = {
    "comments": "comment",
    "times": "seconds",
    "marks": "mark",
    "values": "value",
    "clocks": "clock",
}
FORMATS = {
    "transcript": Format("Move list", ".txt", "moves", obf.write_moves),
    "obf": Format("Board string", ".obf", "scores", obf.write),
    "ggf": Format("GGF", ".ggf", f"{_TAGGED} times values", ggf.write),
    "sgf": Format("SGF", ".sgf", f"{_TAGGED} comments variations", sgf.write),
    "pgn": Format("PGN", ".pgn", f"{_TAGGED} variations {' '.join(_SAID)}", pgn.write),
    "csv": Format("CSV", ".csv", _NAMED, table.write, table.HEADER),
    "wthor": Format("WTHOR", ".wtb", "moves names event year result theoretical", None),
}
_MOST_PARTS = 20
_ALIASES = {format.suffix[1:]: name for name, format in FORMATS.items()} | {
    "moves": "transcript",
    "board": "obf",
}


def choose_format(name: str | None, target: object = None) -> Format:
    """Return the format of this name or, with no name, the one for the target's suffix."""
    suffix = Path(target).suffix if isinstance(target, str | os.PathLike) else ""
    key = (name or suffix).lower().lstrip(".")
    if found := FORMATS.get(_ALIASES.get(key, key)):
        return found
    id = "formats.unknown_format" if name else "formats.no_format"
    raise OutflankError(Message(id, text=quote(name or ""), formats=list(FORMATS)))


def format_game(game: Game, format: str) -> str:
    """Return a game as text: "transcript", "obf", "ggf", "sgf", "pgn" or "csv".

    >>> format_game(Game.from_transcript("f5d6"), "obf")
    '---------------------------OX------OXX-----O-------------------- X;'
    """
    chosen = choose_format(format)
    if chosen.write is None:
        raise OutflankError(Message("formats.not_text", format=chosen.label))
    return (chosen.header + chosen.write(game)).rstrip("\n")


def encode_games(games: Iterable[Game], format: str, on_note: OnNote = None) -> bytes:
    """Return the bytes of a file that holds these games."""
    file = io.BytesIO()
    write_games(games, file, format, on_note=on_note)
    return file.getvalue()


def write_games(
    games: Iterable[Game],
    target: Target,
    format: str | None = None,
    *,
    on_error: OnError = None,
    on_note: OnNote = None,
) -> int:
    """Write games one at a time, and return how many. A path is replaced only once it is whole.

    Args:
        games: The games.
        target: A path, or a file open for bytes. Text is written as UTF-8.
        format: As for `format_game`, or "wthor". A path's suffix will do instead.
        on_error: Called with the error for each game that the format cannot hold.
        on_note: Called at the end with each remark on what was left out or changed.

    Raises:
        OutflankError: At the first such game, if there is no `on_error`.
    """
    count = 0
    with open_writer(target, choose_format(format, target), on_note=on_note) as write:
        for number, game in enumerate(games, 1):
            try:
                write(game)
            except OutflankError as error:
                locate(error, place("", number))
                if on_error is None:
                    raise
                on_error(error)
            else:
                count += 1
    return count


@contextmanager
def open_writer(
    target: Target, format: Format, inputs: Iterable[Path | int] = (), on_note: OnNote = None
) -> Iterator[Callable[[Game], object]]:
    """Give a function that writes one game. `inputs` are files that must not be replaced."""
    inputs, lost, last, binary = list(inputs), dict[Message | str, None](), None, None
    kept = set(format.keeps.split())
    for archive in [p for p in inputs if isinstance(p, Path) and p.suffix.lower() == ".wtb"]:
        inputs += [p for name, p in wthor.neighbours(archive).items() if wthor.is_table(name)]

    def write(game: Game) -> None:
        nonlocal last
        if binary:
            binary.add(game)
        elif format.write:
            text = format.write(game)
            # A move list that could be the rest of the game above it is set apart.
            goes_on = format.suffix == ".txt" and last and text[:2] in last.position.legal_moves
            file.write(("\n" + text if goes_on else text).encode())
        if len(lost) < _MOST_PARTS:
            lost.update(dict.fromkeys(_left_out(game, kept)))
        last = game

    with ExitStack() as stack:
        if isinstance(target, str | os.PathLike):
            path, file = Path(target), stack.enter_context(atomic_output(target, inputs))
        else:
            path, file = None, target
        if format.write is None:
            paths = _tables_for(path).items()
            tables = {end: stack.enter_context(atomic_output(at, inputs)) for end, at in paths}
            binary = wthor.Writer(stack.enter_context(tempfile.TemporaryFile()), named=bool(tables))
        file.write(format.header.encode())
        yield write
        if binary:
            binary.finish(file)
            file.flush()  # A full disk must show before the tables are put in place.
            for suffix, table_file in tables.items():
                table_file.write(binary.table(suffix))
    notes = [Message("formats.lost.parts", parts=list(lost))] if lost else []
    for note in [*notes, *(binary.notes() if binary else ())]:
        if on_note:
            on_note(note)


def _left_out(game: Game, kept: set[str]) -> Iterator[Message | str]:
    """Yield the name of each kind of thing that a game has, but for the kinds that are kept."""
    keeps_tree = "variations" in kept and kept.issuperset(_SAID)
    result, nodes = game.recorded_result, [] if keeps_tree else [n for _, n in game.root.walk()]
    said = {name for node in nodes if node.is_annotated for name in node.annotations()}
    has = {
        "moves": game.last.move,
        "names": game.black or game.white,
        "event": game.event,
        "date" if len(game.date) > 4 else "year": game.date,
        "ending" if result and result.ending else "result": result and result != game.result,
        "variations": len(nodes) > len(game.nodes),
        **{kind: name in said for kind, name in _SAID.items()},
        "scores": game.move_scores,
    }
    yield from (Message(f"formats.part.{it}") for it in has if has[it] and it not in kept)
    for name in () if "tags" in kept else game.tags:
        if not (name in ("TheoreticalScore", "TheoreticalEmpties") and "theoretical" in kept):
            yield printable(name[:40])


def _tables_for(path: Path | None) -> dict[str, Path]:
    """Return where a WTHOR file's names go: beside it, under its own name."""
    if path is None or (path.exists() and not path.is_file()):
        return {}
    beside = wthor.neighbours(path)
    own = {end: beside.get(path.stem.lower() + end) for end in (".jou", ".trn")}
    if wthor.is_table(path.name) or (
        path.stem.lower() in wthor.SHARED_TABLES and any(own.values())
    ):
        raise OutflankError(Message("formats.shared_names", name=printable(path.name)))
    return {end: found or path.with_suffix(end) for end, found in own.items()}
