"""Telling formats apart as the text goes by, so that files joined together are read whole.

Whatever has a signature goes straight to its reader. What is left is loose text.
"""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby, pairwise

from outflank.formats import boards, fen, ggf, json_games, pgn, properties, sgf, table
from outflank.formats.labels import Field, is_advice, labels_in
from outflank.formats.loose import gather
from outflank.formats.movetext import RESULT, SQUARE, spell_actions
from outflank.formats.replay import Record, failed
from outflank.formats.runs import Item, Run, annotated, runs_in
from outflank.formats.text import Text
from outflank.messages import Message
from outflank.rules.errors import ParseError
from outflank.rules.position import Position
from outflank.rules.transcript import fold

_COMMENT = re.compile(r"(?:^|\s)(?:#(?!\d+\W+[a-hA-H]\d|#)|%|//).*")
_MARKUP = re.compile(r'<svg\b|<!doctype html>.*name="generator" content="Outflank"', re.DOTALL)
_NUMBERS = re.compile(r"[^\n[]*\[[-\d,\s]+\].*(?=\n|$)")


def records_in_text(chunks: Iterable[str], start: Position) -> Iterator[Record | Message]:
    """Yield the records of a text. `start` serves the games that do not give their own."""
    text = Text(chunks)
    if _MARKUP.match(text.ahead(200)):  # Its diagrams' labels would pass for moves.
        raise ParseError(Message("formats.markup"))
    scanner, found = _Scanner(text, start), False
    for is_loose, items in groupby(
        scanner.items(), lambda item: isinstance(item, Run | tuple | None)
    ):
        for record in gather(_labelled(items), start) if is_loose else items:
            if isinstance(record, ParseError):
                raise record
            found |= callable(record)
            yield record  # type: ignore[misc]
    # With no other game in sight, the squares in a comment or a note were meant for one.
    for record in () if found else gather(iter(scanner.spare), start):
        found = True
        yield record
    if not found and scanner.has_text:
        raise ParseError(Message("formats.no_game"))


def _labelled(items: Iterable[object]) -> Iterator[Run]:
    """Give each run the labels above it."""
    above: deque[Field | None] = deque(maxlen=100)
    for item in items:
        if isinstance(item, Run):
            heading, value = above[-1] or ("", "") if above else ("", "")
            item.is_offered = is_advice(heading) and not (value or item.compact or item.board)
            item.above, above = list(above), deque(maxlen=100)
            yield item
        elif isinstance(item, tuple) or not above or above[-1]:
            above.append(item if isinstance(item, tuple) else None)
    yield Run(above=list(above))


class _Scanner:
    """Takes from a text whatever comes next: a game in a strict format, a row, a grid or a line."""

    def __init__(self, text: Text, start: Position) -> None:
        self.has_text = False
        self.spare: deque[Run] = deque(maxlen=1000)
        self._text, self._start = text, start
        self._table: table.Table | None = None
        self._above: deque[str] = deque(maxlen=3)
        self._gap, self._in_json = 0, False
        self._unread: set[str] = set()  # properties that a note has named

    def items(self) -> Iterator[Item | ParseError]:
        try:
            while head := self._text.ahead(2000):
                self._gap += 1
                yield from self._next(head)
        except ParseError as error:
            yield error  # A limit ends the file, but only after the games above it.

    def _next(self, head: str) -> Iterator[Item | ParseError]:
        text, line, rows = self._text, head.partition("\n")[0], self._table
        if not line:
            yield from self._line(text.take_line(line))
            return
        opening = properties.opening(head, len(line))
        is_tree = opening == 0 and line.rstrip()[-1:] in (")", "]")  # and no name that begins so
        if rows and not is_tree and rows.fits(row := self._row()) and not self._header(row):
            yield from rows.items(text.take_line(row), self._start)
        elif pgn.TAG_START.match(line):
            yield pgn.take(text, self._start)
        elif games := json_games.take(text, self._start, self._in_json):
            self._in_json = True
            yield from games
        elif opening is not None:
            yield from self._trees()
        elif position := fen.FEN.search(line):
            text.take_line(text.line())
            yield partial(pgn.read_fen_line, position)
        elif boards.begins_grid(line) and (grid := self._grid()):
            yield from self._placed([grid])
        elif header := self._header(line := text.line()):
            self._table = header
            text.take_line(line)
        elif rows and not rows.guessed and rows.delimiter in line:
            yield from rows.items(text.take_line(self._row()), self._start)
        elif run := self._annotated(head):
            yield from self._placed([run])
        else:
            yield from self._line(self._take_mended(head))

    def _take_mended(self, head: str) -> str:
        """Take a line, with the rest of a list, a board or a move that a line break has cut."""
        text = self._text
        if numbers := _NUMBERS.match(head):
            return " ".join(text.take_line(numbers[0]).split())
        height = boards.wrapped_height(map(fold, head.split("\n", 20)[:20]))
        line = " ".join(text.take_line(text.line()) for _ in range(height or 1))
        if SQUARE.match(fold(line[-3:])) and line[-1].isalpha():
            below = text.ahead(9)
            if (rest := below.lstrip("> ") if line[0] == ">" else below)[:1].isdigit():
                text.skip(len(below) - len(rest) + 1)
                return line + rest[0]
        return line

    def _row(self) -> str:
        line = self._text.line()
        found = line.count('"') % 2 and table.ROW.match(self._text.ahead(len(line) + 10_000))
        return found[0] if found else line

    def _header(self, line: str) -> table.Table | None:
        below = self._text.ahead(len(line) + 2000)[len(line) :].split("\n")
        found = table.read_header(line, next((row for row in below if row.strip("\t;,|-: ")), ""))
        return None if found and found.guessed and self._table and self._table.fits(line) else found

    def _trees(self) -> Iterator[Item | ParseError]:
        for found in properties.take_trees(self._text):
            if isinstance(found, str):
                yield from _Scanner(Text([found]), self._start).items()
            elif isinstance(found, ParseError):
                yield failed(found)
            else:
                reader = ggf if ggf.is_ggf(found) else sgf
                yield partial(reader.read, found, self._start)
                if unread := sorted(found.keys() - reader.PROPERTIES - self._unread)[:20]:
                    self._unread.update(unread)
                    yield Message("formats.unread_properties", names=[key[:9] for key in unread])

    def _grid(self) -> Run | None:
        lines = self._text.ahead(4000).split("\n", 24)[:24]
        if not (found := boards.grid_in(list(map(fold, lines)), fold("\n".join(self._above)))):
            return None
        board, moves, height = found
        self._text.take_line("\n".join(lines[:height]))
        self._above.clear()
        return Run(moves, [0] * len(moves), moves[:], board, compact=True, picture=True)

    def _annotated(self, head: str) -> Run | None:
        """Take a move list with brackets or marks, which may go on for several lines."""
        line, _, rest = head.partition("\n")
        if not (SQUARE.match(fold(line).lstrip("1234567890. ")) and {*"({!?$"} & {*line, rest[:1]}):
            return None
        depth, lines = 0, self._text.ahead(20_000).split("\n", 100)[:100]
        for count, (line, below) in enumerate(pairwise([*lines, ""]), 1):
            depth += line.count("(") + line.count("{") - line.count(")") - line.count("}")
            if depth <= 0 and (below[:1] not in ("(", "{") or below[:2] in ("(;", '{"')):
                if run := annotated(text := "\n".join(lines[:count])):
                    self._text.take_line(text)
                return run
        return None

    def _line(self, whole: str) -> Iterator[Item]:
        self._above.append(whole)
        if not whole.strip(" \t\x1a"):
            yield None
            return
        self.has_text, line = True, _COMMENT.sub("", whole)
        around = "\n".join([*self._above, self._text.ahead(200).partition("\n")[0]])
        if found := boards.split_board(fold(line), fold(around)):
            self._above.clear()
            runs = [Run(board=found[0], picture=line[:1].isalpha() and ":" in line[:20])]
            yield from self._placed(runs + runs_in(found[1]))
            return
        if RESULT.fullmatch(fold(line).strip()):
            yield "Result", line
        labels, line = labels_in(spell_actions(line, self._start))
        runs = runs_in(line)
        yield from labels
        yield from self._placed(runs)
        spare = [run for run in runs if run.aside]
        if not runs and line != whole:
            spare = [run for run in runs_in(whole) if run.compact]
        self.spare += [replace(run, gap=9, aside=False) for run in spare]

    def _placed(self, runs: list[Run]) -> Iterator[Run]:
        for run in runs:
            run.gap, self._gap = self._gap, int(bool(run.result))
            yield run
