"""The moves of a move list or a PGN game, with their comments, variations and closing result."""

import re
from collections.abc import Iterator
from contextlib import suppress

from outflank.formats import replay
from outflank.formats.details import set_result
from outflank.formats.limits import check_branching
from outflank.messages import Message
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError, ParseError
from outflank.rules.game import Game, name_the_move
from outflank.rules.position import Position
from outflank.rules.transcript import fold, split_moves

SQUARE = re.compile(r"[a-h][1-8]")
RESULT = re.compile(
    r"(?:(?<![^\s,;:])|(?=\())\(?"
    r"(\*|1/2-1/2|\d\d? ?- ?\d\d?|[bw]\+(?:\d\d?|[rtf])|black wins|white wins|draw)"
    r"\)?[ ,;.]{0,9}$"
)
_COMMENT = re.compile(r"\{[^{}]*\}|\$\d{1,3}|\([^()\d]{3,60}\)")
_COMPACT = re.compile(r"(?:[a-h][1-8])++")
_BRACKET = re.compile(r"([()])")
_LOGISTELLO = re.compile(r"(\+[a-h]\d(?:[-+][a-h]\d){0,63}) ?(?:: ?([-+]?\d\d?)(?: +\d+)?)?")
_CHESS = re.compile(r"\b(?:[nrqk][a-h]?x?[a-h][1-8]|b[a-h][1-8]|[a-h]x[a-h][1-8]|o-o)\b")
_BEYOND_8X8 = re.compile(r"(?<![a-z])(?:[ij][1-9]|[a-j](?:9|10))")


def read_moves(text: str, start: Position, *, assumed: bool = True) -> Game:
    """Replay a move list.

    Args:
        text: The moves.
        start: The position before them.
        assumed: Whether the file left `start` unsaid, so that it may be the mirrored one.
    """
    text = _COMMENT.sub(" ", fold(text)).strip()
    first = SQUARE.search(text)
    game = Game(replay.facing(start, first[0]) if assumed and first else start)
    try:
        if signed := _LOGISTELLO.fullmatch(text):
            for sign, name in re.findall("([-+])(..)", signed[1]):
                replay.play(game, name, Color.BLACK if sign == "+" else Color.WHITE)
            set_result(game, signed[2] or "", margins=True)
        else:
            moves, result = _split_result(text)
            _play_lines(game, _without_padding(moves))
            set_result(game, result)
    except OutflankError as error:
        if assumed:
            _explain(error, text, game, start)
        raise
    return game


def is_move_list(text: str) -> bool:
    """Whether folded text is made of moves and what may stand among them, legal or not."""
    text = _COMMENT.sub(" ", text).strip()
    if _COMPACT.fullmatch(text) or _LOGISTELLO.fullmatch(text):
        return True
    try:
        for _ in split_moves(_BRACKET.sub(" ", _split_result(text)[0])):
            pass
    except ParseError:
        return False
    return True


def _split_result(text: str) -> tuple[str, str]:
    found = RESULT.search(text, max(len(text) - 24, 0))
    return (text[: found.start()], found[1]) if found else (text, "")


def _without_padding(text: str) -> str:
    """Drop the "--" with which some programs fill up a short game."""
    end = len(text.rstrip("-0123456789.,; \t\n"))
    dashes = text.find("--", end)
    return text if dashes < 0 else re.sub(r"\s\d+$", "", text[:dashes].rstrip())


def _play_lines(game: Game, text: str) -> None:
    lines = [game]
    for part in _BRACKET.split(text) if "(" in text else [text]:
        if part == "(":
            # A variation stands in for the move before it.
            check_branching(len(lines), len(game.variations) + 1)
            lines.append(_before_last_move(lines[-1]))
            game.variations.append(lines[-1])
        elif part == ")":
            if len(lines) == 1:
                raise ParseError(Message("formats.never_opened"))
            lines.pop()
        else:
            play = replay.play if len(lines) == 1 else replay.play_in_variation
            for name in _names(part, lines[-1]):
                play(lines[-1], name)
    if len(lines) > 1:
        raise ParseError(Message("formats.open_variation"))


def _before_last_move(line: Game) -> Game:
    variations, line.variations = line.variations, []
    branch = line.copy()
    line.variations = variations
    if branch.transcript:
        branch.undo()
    return branch


def _names(text: str, game: Game) -> Iterator[str]:
    try:
        yield from split_moves(text)
    except ParseError as error:
        name_the_move(error, game)
        raise


def _explain(error: OutflankError, text: str, game: Game, start: Position) -> None:
    """Name the kind of game, where the moves show that it is not the kind that was assumed."""
    text = text[:2000]
    opening = SQUARE.findall(text)[:4]
    chess = len(_CHESS.findall(text))
    if chess > 1 or (chess and opening[:1] != ["f5"] and len(game.transcript) < 8):
        raise ParseError(replay.CHESS)
    if len(_BEYOND_8X8.findall(text)) > 3:
        raise replay.unplayable_size()
    for size in (8, 6, 4):
        for rules in ("othello", "reversi"):
            if len(opening) > 2 and (size, rules) != (start.size, start.rules):
                with suppress(OutflankError):
                    _play_lines(Game(Position.start(size, rules)), _split_result(text)[0])
                    options = [f"--size {size}"] * (size != start.size)
                    options += [f"--rules {rules}"] * (rules != start.rules)
                    note = Message(
                        "formats.legal_in",
                        size=size,
                        rules=rules.title(),
                        options=" ".join(options),
                    )
                    replay.add_note(error, note)
                    return
    if re.match(r"1\. ?[de]4 [a-h][56]", text) and start.rules == "othello":
        raise ParseError(replay.CHESS)
    if game.start != start:
        replay.add_note(error, Message("formats.mirrored", move=opening[0]))
