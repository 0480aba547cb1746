"""Telling a file's format from its content, and cutting it into one record for each game."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain

from outflank.formats import ggf, pgn, quest, sgf, table, transcript
from outflank.formats import properties as tree
from outflank.formats.columns import is_moves
from outflank.formats.obf import is_board
from outflank.formats.replay import Record, failed
from outflank.formats.text import Text
from outflank.messages import Message
from outflank.rules.errors import ParseError
from outflank.rules.game import Game
from outflank.rules.position import Position
from outflank.rules.transcript import fold

_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
_WIDE_PROPERTY = re.compile(r"[BW]［|（[;；]|[ＢＷ]\[")


def records_in_text(chunks: Iterable[str], start: Position) -> Iterator[Record]:
    """Yield the records of a text. `start` serves the games that do not give their own."""
    text = Text(chunks)
    records = _choose(text, start)
    if first := next(records, None):
        yield first
        yield from records
    elif text.head.strip() and not _only_headings(text.head):
        raise ParseError(Message("formats.no_game"))


def _only_headings(head: str) -> bool:
    return "\n" not in head.strip() and table.read_header(head.strip()) is not None


def _choose(text: Text, start: Position) -> Iterator[Record]:
    """Go by the first line that could not be a title."""
    head, at = text.head, 0
    if _WIDE_PROPERTY.search(head[:1000]) and tree.START.search(head.translate(_NARROW)):
        return _trees((chunk.translate(_NARROW) for chunk in text.chunks()), start)
    for line in head.split("\n"):
        if pgn.TAG_START.match(line):
            return pgn.records(text.lines(), start)
        if quest.START.match(head, at):
            chunks = text.chunks()
            return quest.records(chain([next(chunks)[at:]], chunks))
        opening = tree.START.search(head, at, at + len(line) + 30)
        if (opening and opening.start() < at + len(line)) or tree.BARE_NODES.match(line):
            return _trees(text.chunks(), start)
        if (header := table.read_header(line)) and not _is_score_sheet(header, head[at:]):
            return table.records(text.lines(), start)
        if len(line) > 15 and (is_moves(fold(line)) or is_board(fold(line))):
            break
        at += len(line) + 1
    return transcript.records(text.lines(), start)


def _is_score_sheet(header: table.Header, text: str) -> bool:
    """Whether "Black" and "White" head the moves of one game, rather than the names of many."""
    first_row = text.partition("\n")[2].lstrip().partition("\n")[0]
    return set(header.meanings) <= {"", "black", "white"} and is_moves(fold(first_row))


def _trees(chunks: Iterable[str], start: Position) -> Iterator[Record]:
    for found in tree.read_trees(chunks):
        yield failed(found) if isinstance(found, ParseError) else partial(_read_tree, found, start)


def _read_tree(found: tree.Branch, start: Position) -> Game:
    return ggf.read(found) if ggf.is_ggf(found) else sgf.read(found, start)
