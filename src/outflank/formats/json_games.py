"""Games in JSON: any object that holds a list of moves, as Othello Quest and Egaroucid save."""

import json
import re
from collections.abc import Iterator
from functools import partial
from itertools import dropwhile
from typing import Any

from outflank.formats import limits, replay
from outflank.formats.labels import Field, is_advice, meaning
from outflank.formats.movetext import SQUARE, spell_actions
from outflank.formats.table import is_moves, read_fields
from outflank.formats.text import Text
from outflank.messages import Message
from outflank.rules.errors import ParseError, quote
from outflank.rules.game import Game
from outflank.rules.move import MOVES, PASS
from outflank.rules.position import Position
from outflank.rules.result import Ending, Result
from outflank.rules.transcript import fold

_START = re.compile(r'[ \t]*+[\[,]?\s{0,99}+(?=\{\s{0,99}+")')
_NEXT = re.compile(r"\n(?=\{)")
_ENDINGS: dict[str, Ending] = {"resign": "resigned", "timeup": "timeout", "timeout": "timeout"}


def take(text: Text, start: Position, expected: bool) -> list[replay.Record]:
    """Take the games of the object that comes next. With none, it is left as loose text."""
    if not (found := _START.match(text.ahead(2000))):
        return []
    at = found.end()
    fault = Message("formats.deep_json")
    for window in text.windows():
        try:
            value, end = json.JSONDecoder(strict=False).raw_decode(window, at)
            games = list(_games_in(value))
        except json.JSONDecodeError as error:
            near = window[min(error.pos, len(window) - 12) :]
            fault = Message("formats.bad_json", text=quote(near))
            if error.pos > len(window) - 12 or error.msg.startswith("Unterminated"):
                continue  # It may go on beyond the window.
        except (RecursionError, ValueError):
            pass
        else:
            listed = '"players"' in window[:end]
            is_empty = listed or (expected and not SQUARE.search(window[:end]))
            if not (games or is_empty):
                return []
            text.skip(end)
            fault = Message("formats.quest_list" if listed else "formats.not_quest")
            records: list[replay.Record] = [partial(_read, game, start) for game in games]
            return records or [replay.failed(ParseError(fault))]
        break
    text.skip(len(text.until(_NEXT, at)))
    return [replay.failed(ParseError(fault))]


def _games_in(value: Any) -> Iterator[dict[str, Any]]:
    """Yield the outermost objects that hold moves, with the objects within each flattened."""
    if isinstance(value, dict):
        flat = dict(_flatten(value))
        lists = [it for key, it in flat.items() if isinstance(it, list) and not is_advice(key)]
        if not (inner := [game for each in lists for game in _games_in(list(each))]):
            known = {meaning(key.rpartition(" ")[2]): each for key, each in flat.items()}
            is_empty = known.get("moves") == [] and "players" not in flat
            inner = [flat] if is_empty or any(_moves(*pair) for pair in flat.items()) else []
        yield from inner
    elif isinstance(value, list):
        yield from (game for each in value for game in _games_in(each))


def _flatten(value: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    if numbered := sorted((int(key), key) for key in value if key.isdecimal() and len(key) < 9):
        yield f"{prefix}moves", [value[key] for _, key in numbered]
    for key, inner in value.items():
        if key.isdecimal() and numbered:
            continue
        if isinstance(inner, dict):
            yield from _flatten(inner, f"{prefix}{key} ")
        else:
            yield prefix + key, inner


def _moves(key: str, value: Any) -> str:
    """Return a value as a move list, if it is one."""
    known = meaning(key.rpartition(" ")[2]) == "moves" or fold(key).endswith("startpos")
    if is_advice(key):
        return ""
    if isinstance(value, list) and value and all(type(each) is int for each in value):
        value = spell_actions(" ".join(str(n) for n in value if n >= 0), Position.start())
    if isinstance(value, str):
        is_list = SQUARE.search(fold(value)) and (known or (len(value) > 8 and is_moves(value)))
        return value if is_list else ""
    names = list(map(_move, value)) if isinstance(value, list) else []
    while names[-1:] == ["null"]:  # Othello Quest ends a game with an entry that has no move.
        names.pop()
    names = list(dropwhile("null".__eq__, names))  # A replay begins with one.
    squares = sum(bool(SQUARE.fullmatch(fold(name))) for name in names)
    return " ".join(names) if squares > (0 if known else max(len(names) // 2, 2)) else ""


def _move(entry: Any) -> str:
    if isinstance(entry, dict) and isinstance(policy := entry.get("policy"), int):
        return MOVES[63 - policy] if 0 <= policy < 64 else ""  # Egaroucid counts squares from h8.
    if isinstance(entry, dict | list):
        named = [text for key, text in _leaves("", entry) if key == "m" or meaning(key) == "move"]
        own = entry if isinstance(entry, list) else [entry[k] for k in entry if not is_advice(k)]
        squares = [text for text in named or own if SQUARE.fullmatch(fold(str(text)))]
        entry = [*squares, *named, *(own if isinstance(entry, list) else ()), None][0]
        entry = None if isinstance(entry, dict | list) else entry
    return PASS if entry == "-" else entry if isinstance(entry, str) else json.dumps(entry)


def _leaves(key: str, value: Any) -> Iterator[tuple[str, str]]:
    """Yield each string within a value, with its key, but for moves that were not played."""
    if isinstance(value, str):
        yield key, value
    elif isinstance(value, list):
        yield from (leaf for each in value for leaf in _leaves(key, each))
    elif isinstance(value, dict):
        yield from (leaf for k in value if not is_advice(k) for leaf in _leaves(k, value[k]))


def _read(flat: dict[str, Any], start: Position) -> Game:
    kind = fold(str(flat.get("gtype", "")))
    if kind.startswith(("go", "shogi", "chess")):
        raise ParseError(Message("formats.other_game", text=quote(kind)))
    if "anti" in kind:
        raise ParseError(replay.ANTI)
    limits.check("details", len(flat))
    fields: list[Field] = []
    found = {key: moves for key, value in flat.items() if (moves := _moves(key, value))}
    opening = " ".join(found.pop(key) for key in list(found) if fold(key).endswith("startpos"))
    best = max(found, key=lambda key: (meaning(key) == "moves", len(found[key])), default="")
    for key, value in flat.items():
        label = key.removeprefix("position ")
        if label == "players" and isinstance(value, list) and len(value) == 2:
            for side, player in zip(("black", "white"), value, strict=True):
                more = player if isinstance(player, dict) else {"name": player}
                more = {"name": more.get("id")} | more
                fields += [(f"{side} {k}", str(v)) for k, v in more.items() if v is not None]
        elif key != best and value not in (None, []) and not fold(key).endswith("startpos"):
            fields.append((label, (value if isinstance(value, str) else json.dumps(value))[:9999]))
    game = read_fields([("moves", f"{opening} {found.get(best, '')} "), *fields], start)
    if isinstance(entries := flat.get(best), list) and isinstance(last := entries[-1], dict):
        # A status such as LOSE:RESIGN speaks for the player whose entry it is.
        outcome, _, reason = fold(str(last.get("s"))).partition(":")
        if outcome in ("win", "lose") and not last.get("m") and not game.position.is_over:
            # The game has made any forced pass already, though the player may not have.
            owes_pass = PASS in game.moves[-1:] and not found[best].endswith(PASS)
            player = game.position.turn.opponent if owes_pass else game.position.turn
            winner = player if outcome == "win" else player.opponent
            game.recorded_result = Result(winner, None, _ENDINGS.get(reason, "forfeit"))
    return game
