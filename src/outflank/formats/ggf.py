"""GGF, the format of the GGS server and NBoard."""

import re

from outflank.formats import replay
from outflank.formats.details import result_to_write, set_result
from outflank.formats.tree import Branch, is_reversi, set_details, under_rules, write_details
from outflank.messages import Message
from outflank.rules.color import Color
from outflank.rules.errors import ParseError, quote
from outflank.rules.game import Game
from outflank.rules.position import Position
from outflank.rules.transcript import fold

_TAGS = {"PC": "Site", "RB": "BlackElo", "RW": "WhiteElo", "TI": "Clock", "KM": "Komi"}
_COLORS = {"B": Color.BLACK, "W": Color.WHITE}
_SUFFIXES = {"resigned": ":r", "forfeit": ":r", "timeout": ":t", "agreed": ":s"}


def is_ggf(tree: Branch) -> bool:
    """Whether a tree is GGF. SGF numbers its games, and has no BO."""
    found = dict(tree.properties)
    return not found["GM"].strip().isdigit() if "GM" in found else "BO" in found


def read(tree: Branch) -> Game:
    """Replay a game."""
    found = dict(tree.properties)
    if fold(found.get("GM", "othello")).strip() not in ("othello", "reversi"):
        raise ParseError(Message("formats.other_game", text=quote(found["GM"])))
    if tree.branches:
        raise ParseError(Message("formats.ggf_variation"))
    kind = fold(found.get("TY", ""))
    if "a" in kind.replace("rand", ""):
        raise ParseError(replay.ANTI)
    digits = re.match(r"[a-z]*?(?<!r)(\d+)", kind)
    size = replay.read_size(digits[1]) if digits else 8
    moves = [
        (_COLORS[key], fold(value).partition("/")[0].strip())
        for key, value in tree.properties
        if key in _COLORS
    ]
    if "BO" in found:
        start = under_rules(_read_board(fold(found["BO"])), found)
    else:
        start = Position.start(size, "reversi" if is_reversi(found) else "othello")
        start = replay.facing(start, moves[0][1] if moves else "")
    game = Game(start)
    for color, name in moves:
        replay.play(game, name, color)
    set_details(game, found, _TAGS)
    set_result(game, found.get("RE", ""), margins=True)
    return game


def _read_board(text: str) -> Position:
    found = re.fullmatch(r"\s*+(\d++)(.*)", text, re.S)
    if not found:
        raise ParseError(Message("formats.bad_bo"))
    size, start = replay.read_size(found[1]), Position.parse(found[2])
    if start.size != size:
        raise ParseError(Message("formats.bo_size", size=size, cells=start.size**2))
    return start


def write(game: Game) -> str:
    """Return a game as one line of GGF, with its passes written."""
    size = game.start.size
    cells, side = str(game.start).replace("X", "*").split()[:2]
    rows = " ".join(cells[at : at + size] for at in range(0, size * size, size))
    moves = "".join(
        f"{position.turn[0]}[{move[:2]}]"
        for position, move in zip(game.positions, game.moves, strict=False)
    )
    head = f"GM[Othello]{write_details(game, _TAGS)}RE[{_result(game)}]TY[{size}]"
    return f"(;{head}BO[{size} {rows} {side}]{moves.upper()};)\n"


def _result(game: Game) -> str:
    """Return RE, which has to be a margin even if only the winner is known."""
    result, played = result_to_write(game), game.result
    if result is None:
        return "?"
    margin = result.margin if result.winner else 0
    if margin is None and result.ending:
        margin = game.start.size**2 * (1 if result.winner is Color.BLACK else -1)
    elif margin is None and played and played.winner is result.winner:
        margin = played.margin
    return "?" if margin is None else f"{margin:+.3f}{_SUFFIXES.get(result.ending or '', '')}"
