"""The moves of a move list or a PGN game, with their comments, variations and closing result."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import reduce
from itertools import product

from outflank.formats import limits, replay
from outflank.formats.details import clean_comment, read_seconds, set_result, unescape
from outflank.messages import Message
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError, ParseError
from outflank.rules.game import Game, fork, name_the_move
from outflank.rules.move import MOVES, PASS, Move
from outflank.rules.position import RULES, Position
from outflank.rules.transcript import fold, split_moves
from outflank.rules.tree import Node

SQUARE = re.compile(r"[a-h][1-8]")
RESULT = re.compile(
    r"(?:(?<![^\s,;:])|(?=\())\(?"
    r"(\*|1/2-1/2|\d\d? ?- ?\d\d?|[bw]\+(?:\d\d?|[rtf])|black wins|white wins|draw)"
    r"\)?[ ,;.]{0,9}$"
)
_PARTS = re.compile(
    r"(\{[^{}]*\}|\((?![^()]*\{)[^()\d]{3,60}\)|[()]|\$\d{1,3}|(?<=[a-hA-H][1-8])[!?]{1,2}(?![!?]))"
)
# The commands in a comment that a node has a place for. Any other stays in the comment.
COMMAND = re.compile(r"\[%(emt|clk|eval) +([-+]?\d[\d:]{0,12}(?:\.\d{1,9})?) *\]")
# A move without its marks, a query, or the letters up to the next move.
_WRITTEN = re.compile(r"(pass|(?:[a-z]\d|\?+|[a-z]+?(?![a-z](?!\d))))(?:(?<=\d)[!?]*)?")
_ACTIONS = re.compile(r"(?<![\w.:+-])\d\d?(?:[\s,;]{1,20}\d\d?(?![\w.:-])){2,}")
_SIGNS = {"+": Color.BLACK, "-": Color.WHITE}
_CHESS = re.compile(r"\b(?:[nrqk][a-h]?x?[a-h][1-8]|b[a-h][1-8]|[a-h]x[a-h][1-8]|o-o)\b")
_BEYOND_8X8 = re.compile(r"(?<![a-z])(?:[ij][1-9]|[a-j](?:9|10))")

Describe = Callable[[Game], object]  # gives a game its details, once it has been played


def read_moves(text: str, start: Position, describe: Describe, *, assumed: bool = False) -> Game:
    """Replay a move list as `play_moves` does. Its closing result yields to the details'."""
    names, result = split_names(text)

    def with_result(game: Game) -> None:
        set_result(game, result)
        describe(game)

    return play_moves(names, text, start, with_result, assumed=assumed)


def split_names(text: str) -> tuple[Iterator[str], str]:
    """Return the names in a move list, as `play_moves` takes them, and its closing result."""
    parts = [part for part in _PARTS.split(bare_result(text)) if part and part.strip()] or [""]
    result = ""
    last = max((at for at, part in enumerate(parts) if part[:1] != "{"), default=0)
    if parts[last][:1] not in ("{", "("):
        parts[last], result = split_result(fold(parts[last]).strip())
    return _names(parts), result


def _names(parts: list[str]) -> Iterator[str]:
    for at, part in enumerate(parts, 1):
        if part[:1] in ("{", "(", ")"):
            yield part if len(part) == 1 and part != "{" else "{" + part[1:-1]
        elif part and part[0] in "!?$" and _PARTS.fullmatch(f"a1{part}", 2):
            yield "$" + part
        else:
            yield from split_moves(_without_padding(part) if at == len(parts) else part)


def play_moves(
    names: Iterable[str], text: str, start: Position, describe: Describe, *, assumed: bool
) -> Game:
    """Replay moves ("+f5" is Black's), comments ("{text"), marks ("$!") and variations.

    `text` is how they were written. An `assumed` start was left unsaid, so it may be the mirrored.
    """
    written = _main_line(text)
    first = SQUARE.search(text := _PARTS.sub(" ", fold(text)).strip())
    game = Game(replay.facing(start, first[0]) if assumed and first else start)
    try:
        with replay.keeping_sheet(game, written):
            _play_lines(game, names)
    except OutflankError as error:
        if assumed:
            _explain(error, text, game, start)
        raise
    finally:
        describe(game)  # The legal part of a bad game has its details too.
    return game


def _main_line(text: str) -> Iterator[str]:
    """Yield what stands in the place of each move of the main line, whether or not it is one."""
    depth = 0
    for part in filter(None, _PARTS.split(split_result(fold(bare_result(text)).strip())[0])):
        depth += (part == "(") - (part == ")")
        if not depth and part[0] not in "{()$" and not (part[0] in "!?" and part == part.strip()):
            yield from filter(None, _WRITTEN.findall(part))


def spell_actions(text: str, start: Position) -> str:
    """Put squares for action numbers, such as `Boards` takes, if the first three are legal.

    >>> spell_actions("Game 7: [37, 43, 18, 19]", Position.start())
    'Game 7: [f5 d6 c3 d3]'
    """

    def spell(found: re.Match[str]) -> str:
        numbers = list(map(int, re.findall(r"\d+", found[0])))
        for first in range(min(len(numbers) - 2, 3)):  # A game's number or result may come first.
            names = [MOVES[n] if n < len(MOVES) else "?" for n in numbers[first:]]
            with suppress(OutflankError):
                reduce(Position.play, names[:3], start)
                return " ".join(names)
        return found[0]

    return _ACTIONS.sub(spell, text)


def is_move_list(text: str) -> bool:
    """Whether folded text is made of moves and what may stand among them, legal or not."""
    try:
        for _ in split_moves(split_result(_PARTS.sub(" ", text).strip())[0]):
            pass
    except ParseError:
        return False
    return True


def split_result(text: str) -> tuple[str, str]:
    """Return folded text without the result that closes it, and that result."""
    found = RESULT.search(text, max(len(text) - 24, 0))
    return (text[: found.start()], found[1]) if found else (text, "")


def bare_result(text: str) -> str:
    """Take the brackets off a closing result, which would pass for a remark or a variation."""
    before, bracket, last = text.rpartition("(")
    is_result = bracket and ")" in last and RESULT.fullmatch(fold(bracket + last).strip())
    return f"{before} {last.partition(')')[0]}" if is_result else text


def _without_padding(text: str) -> str:
    """Drop the "--" with which some programs fill up a short game."""
    end = len(text.rstrip("-0123456789.,; \t\n"))
    dashes = text.find("--", end)
    return text if dashes < 0 else re.sub(r"\s\d+$", "", text[:dashes].rstrip())


def _play_lines(game: Game, names: Iterable[str]) -> None:
    lines, names, forks, name_before = [game], iter(names), 0, ""
    # What is said of each move is gathered first, so that the cost stays in proportion.
    said = {(game.root, ""): (remarks := list[str]())}
    try:
        while name := _next_name(names, line := lines[-1]):
            if name == "(":
                limits.check("nesting", len(lines))
                limits.check("variations", forks := forks + 1)
                lines.append(fork(line, back=1))  # A variation stands in for the move before it.
                remarks = []  # A comment that opens it waits for its first move.
            elif name == ")":
                if lines.pop() is game:
                    raise ParseError(Message("formats.never_opened"))
                remarks = said.setdefault((lines[-1].last, lines[-1].last.move or ""), [])
            elif name[0] in "{$":
                remarks.append(name)
            elif name == "?":
                raise ParseError(Message("formats.bad_number", number=len(line.nodes)))
            else:
                color = _SIGNS.get(name[0]) if len(name) > 2 else None
                replay.play(line, move := name[bool(color) :], color, line is game)
                early = remarks if name_before == "(" else []
                (remarks := said.setdefault((line.last, Move(move)), [])).extend(early)
            name_before = name_before if name[0] in "{$" else name
    finally:
        for (node, move), remarks in said.items():
            if remarks:
                _annotate(node, move, remarks)
    if len(lines) > 1:
        raise ParseError(Message("formats.open_variation"))


def _annotate(node: Node, move: str, remarks: list[str]) -> None:
    marks = [*node.mark.split(), *(each[1:] for each in remarks if each[0] == "$")]
    node.mark = " ".join(dict.fromkeys(marks))
    text = "\n".join(each[1:] for each in remarks if each[0] == "{")
    for kind, figure in dict(COMMAND.findall(text)).items():
        if kind == "eval":
            node.value = float(figure.replace(":", ""))
        elif kind == "emt" and move:
            replay.set_time(node, move, read_seconds(figure))
        elif move != PASS:
            node.clock = read_seconds(figure)
    node.comment = clean_comment(node.comment, unescape(COMMAND.sub("", text)))


def _next_name(names: Iterator[str], game: Game) -> str:
    try:
        return next(names, "")
    except ParseError as error:
        name_the_move(error, game)
        raise


def _legal_elsewhere(moves: str, start: Position) -> Message | None:
    """Say on which other board, or under which other rules, these moves are legal."""
    for size, rules in product((8, 6, 4), RULES):
        options = [f"--size {size}"] * (size != start.size)
        options += [f"--rules {rules}"] * (rules != start.rules)
        if options:
            with suppress(OutflankError):
                Game(Position.start(size, rules)).extend(moves)
                said = {"size": size, "rules": rules.title(), "options": " ".join(options)}
                return Message("formats.legal_in", **said)
    return None


def _explain(error: OutflankError, text: str, game: Game, start: Position) -> None:
    """Name the kind of game, where the moves show that it is not the kind that was assumed."""
    text = text[:2000]
    opening = SQUARE.findall(text)[:4]
    chess = len(_CHESS.findall(text))
    if chess > 1 or (chess and opening[:1] != ["f5"] and len(game.transcript) < 8):
        raise ParseError(replay.CHESS)
    if len(_BEYOND_8X8.findall(text)) > 3:
        raise replay.unplayable_size()
    if len(opening) > 2 and (note := _legal_elsewhere(split_result(text)[0], start)):
        replay.add_note(error, note)
        return
    if re.match(r"1\. ?[de]4 [a-h][56]", text) and start.rules == "othello":
        raise ParseError(replay.CHESS)
    if game.start != start:
        replay.add_note(error, Message("formats.mirrored", move=opening[0]))
