"""Who can play which kind of game, and the one level that needs no search."""

from itertools import pairwise
from random import Random

from outflank.messages import Message
from outflank.opponents.ladder import OPPONENTS_BY_NAME, find_opponent
from outflank.rules.errors import OutflankError, quote
from outflank.rules.move import Move
from outflank.rules.position import Position

LEVELS = ("easy", "medium", "hard", "expert", "master", "perfect")
NAMES = (*OPPONENTS_BY_NAME, "perfect")  # every level and opponent, weakest first
BOT = "bot:"  # and a name: the level of a user's own bot, which only a command line can supply


def is_bot(level: str | None) -> bool:
    """Return whether a level is a user's own bot."""
    return level is not None and level.startswith(BOT) and level.isprintable()


def levels_for(size: int, rules: str = "othello") -> tuple[str, ...]:
    """Return the levels on offer, weakest first. Perfect needs a solved game."""
    solved = size == 4 or (size == 6 and rules == "othello")
    return LEVELS if solved else LEVELS[:-1]


def has_ladder(size: int, rules: str = "othello") -> bool:
    """Return whether the whole ladder plays this kind of game, and not only the levels."""
    return (size, rules) == (8, "othello")


def opponents_for(size: int, rules: str = "othello") -> tuple[str, ...]:
    """Return everybody who plays this kind of game, weakest first."""
    return tuple(OPPONENTS_BY_NAME) if has_ladder(size, rules) else levels_for(size, rules)


def level_above(level: str, size: int = 8, rules: str = "othello") -> str | None:
    """Return the next stronger opponent in this kind of game, if there is one."""
    return dict(pairwise(opponents_for(size, rules))).get(level)


def check_name(name: str) -> None:
    """Raise unless a level or an opponent has this name. The error offers the nearest names."""
    if name != "perfect":
        find_opponent(name)


def check_level(level: str, position: Position) -> None:
    """Raise unless the level or opponent can play this kind of game."""
    size, rules = position.size, position.rules
    offered = levels_for(size, rules)
    if level in opponents_for(size, rules):
        return
    check_name(level)
    board = Message(f"opponents.board.{rules}", size=size)
    raise OutflankError(
        Message("opponents.not_offered", board=board, levels=offered, name=quote(level))
    )


def greedy_move(position: Position, random: Random) -> Move:
    """Return Easy's move: the one that flips the most, with ties broken at random."""
    gains = {move: len(position.flips(move)) for move in position.legal_moves}
    most = max(gains.values())
    return random.choice([move for move, gain in gains.items() if gain == most])
