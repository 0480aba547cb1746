"""Othello Quest's JSON: one game, a list of games, or a game on each line."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import Any

from outflank.formats import limits, replay
from outflank.formats.details import clean, read_date
from outflank.formats.movetext import read_moves
from outflank.messages import Message
from outflank.rules.errors import ParseError, quote
from outflank.rules.game import Game, name_the_move
from outflank.rules.move import PASS
from outflank.rules.position import Position
from outflank.rules.result import Ending, Result
from outflank.rules.transcript import fold

START = re.compile(r'^[ \t]*(?:\[\s*)?\{\s*"', re.M)

_STRUCTURE = re.compile(r'"(?:[^"\\\n]++|\\.)*+"?|[{}]|\n(?=\{)')
_LOOK_AHEAD = 2000
_WRAPPER = re.compile('"(?:games|args)"')  # the names under which the site lists games
_ENDINGS: dict[str, Ending] = {"resign": "resigned", "timeup": "timeout", "timeout": "timeout"}


def records(chunks: Iterable[str]) -> Iterator[replay.Record]:
    """Yield each game, holding only one outermost object at a time."""
    for text in _objects(chunks):
        try:
            value = json.loads(text, strict=False)
        except json.JSONDecodeError as error:
            near = quote(text[min(error.pos, len(text) - 12) :])
            yield replay.failed(ParseError(Message("formats.bad_json", text=near)))
        except (RecursionError, ValueError):
            yield replay.failed(ParseError(Message("formats.deep_json")))
        else:
            inner = _get(value, "games") or _get(value, "args")
            for game in inner if isinstance(inner, list) else [value]:
                yield partial(_read, game)


def _objects(chunks: Iterable[str]) -> Iterator[str]:
    held = ""
    depth = begun = at = 0
    for chunk in chain(chunks, [None]):
        held += chunk or ""
        for token in _STRUCTURE.finditer(held, at):
            if chunk is not None and token.end() > len(held) - _LOOK_AHEAD:
                break  # What it means may depend on the next chunk.
            at = token.end()
            if token[0] == "{":
                begun = begun if depth else token.start()
                depth += 1
            elif depth and (token[0] == "}" or _is_cut_off(token, held, begun)):
                depth = depth - 1 if token[0] == "}" else 0
                if not depth:
                    yield held[begun:at]
        done = begun if depth else at
        held, begun, at = held[done:], 0, at - done
        limits.check("game", len(held))
    if depth:
        yield held


def _is_cut_off(token: re.Match[str], text: str, begun: int) -> bool:
    """Whether a new game begins on the next line, although the one at `begun` is still open."""
    if token[0] != "\n" or _WRAPPER.search(text, begun, begun + 200):
        return False
    game_follows = '"position"' in text[token.end() : token.end() + _LOOK_AHEAD].partition("\n")[0]
    return game_follows or text[token.start() - 1] not in ",[:"


def _get(value: Any, key: str) -> Any:
    if not isinstance(value, dict):
        return None
    return value.get(key, next((v for k, v in value.items() if k.lower() == key.lower()), None))


def _text(value: Any) -> str:
    return "" if value is None or isinstance(value, dict | list) else str(value)


def _read(value: Any) -> Game:
    position = _get(value, "position")
    entries = _get(position, "moves")
    if not isinstance(entries, list):
        raise ParseError(Message("formats.not_quest"))
    kind = fold(_text(_get(value, "gtype")))
    if kind.startswith(("go", "shogi", "chess")):
        raise ParseError(Message("formats.other_game", text=quote(kind)))
    if "anti" in kind:
        raise ParseError(replay.ANTI)
    start = Position.start(replay.read_size(_text(_get(position, "size")) or "8"))
    opening = _get(position, "startPos")
    if isinstance(opening, list):
        entries, opening = opening + entries, ""
    game = read_moves(_text(opening), start)
    for entry in entries:
        name = _text(entry if isinstance(entry, str) else _get(entry, "m")).strip()
        if name:
            if not game.moves:
                game = Game(replay.facing(start, fold(name)))
            replay.play(game, PASS if name == "-" else name)
        elif entry is not entries[-1] and not _get(entry, "s"):
            error = ParseError(Message("formats.no_square"))
            name_the_move(error, game)
            raise error
    if entries:
        _set_early_end(game, entries)
    players = _get(value, "players")
    if isinstance(players, list) and len(players) == 2:
        game.black, game.white = (clean(_text(_get(p, "name") or _get(p, "id"))) for p in players)
    game.date = read_date(_text(_get(value, "created")))
    return game


def _set_early_end(game: Game, entries: list[Any]) -> None:
    """Read a status such as LOSE:RESIGN, which speaks for the player whose entry it is."""
    outcome, _, reason = fold(_text(_get(entries[-1], "s"))).partition(":")
    if outcome in ("win", "lose") and not _get(entries[-1], "m") and not game.position.is_over:
        # The game has made any forced pass already, though the player may not have.
        owes_pass = PASS in game.moves[-1:] and (len(entries) < 2 or _get(entries[-2], "m") != "-")
        player = game.position.turn.opponent if owes_pass else game.position.turn
        winner = player if outcome == "win" else player.opponent
        game.recorded_result = Result(winner, None, _ENDINGS.get(reason, "forfeit"))
