"""Names, dates, results and comments, as files spell them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, timedelta
from typing import cast, get_args

from outflank.formats import limits
from outflank.formats.replay import ANTI
from outflank.rules.color import Color
from outflank.rules.errors import ParseError
from outflank.rules.game import Game
from outflank.rules.result import Ending, Result, result_of_counts, result_of_margin
from outflank.rules.transcript import fold

# Control characters, and the marks that turn the rest of a line around.
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]+")
_SURROGATES = re.compile(r"[\ud800-\udfff]")
_SYNTAX = re.compile(r"[][{}\\]|\((?= *;|\()|;(?=\))|&(?=#)")
_REFERENCE = re.compile("&#(38|40|59|9[123]|12[35]);")
_DURATION = re.compile(r"(?:\d{1,9}:){0,2}\d{1,9}(?:\.\d{1,20})?")

_NAMED = ("Event", "Date", "Black", "White")
# Tags that are read into the game itself, so that no other tag may be written under their names.
_OWN = {"event", "date", "black", "white", "result", "margin", "fen", "setup", "size", "boardsize"}

READ_DATE = re.compile(r"\d{4}(-\d\d){0,2}")  # as a game holds one that was understood
_ISO = re.compile(r"(\d{4})(?:[-./](\d\d)[-./](\d\d)|(?:\.(\d\d|\?\?)\.\?\?)?)")
_TIME_OF_DAY = re.compile(r"(\d\d?:\d\d(?::\d\d)?)(?:\.\d+)?[ .]?(.*)")
_DATE_MARKS = str.maketrans("年月日_", "--  ")
_SPREADSHEET_EPOCH, _UNIX_EPOCH = datetime(1899, 12, 30), datetime(1970, 1, 1)
_ANTI = re.compile(r"\banti[- ]?(?:othello|reversi|flipello)")

_NUMBER = r"\d{1,3}(?:[.,]\d{1,6})?"
_COUNTS = re.compile(r"(\d\d?) ?[-:] ?(\d\d?)")
_WINNER = re.compile(rf"(b|w|black|white)(?: wins| won)?(?: ?\+ ?(?:({_NUMBER})|([rtf])[a-z]*)?)?")
_MARGIN = re.compile(rf"([-+]?{_NUMBER})(?::([rts]))?")
_ENDINGS: dict[str, Ending] = {"r": "resigned", "t": "timeout", "s": "agreed", "f": "forfeit"}
_DRAWS = ("0", "=", "draw", "tie", "jigo", "1/2-1/2", "1⁄2-1⁄2", "1/2", "0.5-0.5", "1-1")
_UNKNOWN = ("", "?", "*", "-", "void", "0-0", "-127", "-127.000")  # The last is Edax's.


def clean(text: str) -> str:
    """Return a name or other detail as one line, safe to print. Placeholders become ""."""
    text = one_line(text)
    return "" if text in ("?", "???") else text


def one_line(text: str) -> str:
    """Return a short text, such as a move's mark, as one line that is safe to print."""
    limits.check("detail", len(text))
    return printable(text).strip()


def printable(text: str) -> str:
    """Return text without the characters that would act on a terminal."""
    return text if text.isprintable() else _SURROGATES.sub("\ufffd", _UNSAFE.sub(" ", text))


def clean_comment(*parts: str) -> str:
    """Return comments as one, which may have several lines, safe to print."""
    lines = "\n".join(part for part in parts if part.strip()).split("\n")
    return "\n".join(printable(line).strip() for line in lines).strip()


def escape(text: str, syntax: re.Pattern[str] = _SYNTAX) -> str:
    """Write brackets as character references, for the places that have no escapes of their own."""
    return syntax.sub(lambda mark: f"&#{ord(mark[0])};", text)


def unescape(text: str) -> str:
    """Undo `escape`."""
    return _REFERENCE.sub(lambda code: chr(int(code[1])), text)


def describe(game: Game, details: dict[str, str]) -> None:
    """Set a game's names, date, result and tags, from details under their PGN names."""
    own = {fold(name): clean(value) for name, value in details.items()}
    game.black, game.white, game.event = (own.get(key, "") for key in ("black", "white", "event"))
    if _ANTI.search(fold(game.event)):  # PlayStrategy says so nowhere else.
        raise ParseError(ANTI)
    game.date, time = read_date(own.get("date", ""))
    if time and "time" not in own:
        game.tags["Time"] = time
    set_result(game, own.get("result", ""))
    set_result(game, own.get("margin", ""), margins=True)
    if game.recorded_result and own.get("termination") in get_args(Ending):
        ending = cast(Ending, own.pop("termination"))
        game.recorded_result = replace(game.recorded_result, ending=ending)
    for name in details:
        if fold(name) not in _OWN and own.get(fold(name), "") not in ("", "-"):
            game.tags[clean(name)] = own[fold(name)]


def details_of(game: Game) -> dict[str, str]:
    """Return what `describe` reads, but for the result. Blank details are left out."""
    details = {name: clean(getattr(game, name.lower())) for name in _NAMED}
    if game.recorded_result and game.recorded_result.ending:
        details["Termination"] = game.recorded_result.ending
    for name, value in game.tags.items():
        details[free_name(clean(name).replace(": ", " "), details)] = clean(value)
    return {name: value for name, value in details.items() if value}


def free_name(name: str, taken: Iterable[str]) -> str:
    """Return a tag's name, numbered if another detail has it."""
    names, number, wanted = _OWN | set(map(fold, taken)), 1, name or "Tag"
    while not name or fold(name) in names:
        name = f"{wanted}{(number := number + 1)}"
    return name


def read_seconds(text: str) -> float | None:
    """Read `[[hours:]minutes:]seconds` at the start of a text."""
    if found := _DURATION.match(text.strip()):
        return round(sum(float(n) * 60**k for k, n in enumerate(found[0].split(":")[::-1])), 3)
    return None


def read_date(text: str) -> tuple[str, str]:
    """Return a date in ISO form and any time of day; or as typed, unless it is plainly one day."""
    plain = fold(text := clean(text))
    if not plain.strip("?0.-/ "):
        return "", ""
    with suppress(ValueError, OverflowError):
        if found := _ISO.fullmatch(plain):
            parts = [int(part) for part in found.groups() if part and part.strip("?0")]
            return date(*(*parts, 1, 1)[:3]).isoformat()[: 1 + 3 * len(parts)], ""
        if plain.isdecimal() and len(plain) == 5:
            return (_SPREADSHEET_EPOCH + timedelta(int(plain))).date().isoformat(), ""
        if plain.isdecimal() and len(plain) in (9, 10, 12, 13):
            moment = _UNIX_EPOCH + timedelta(seconds=int(plain) // (1000 if plain[10:] else 1))
            return moment.date().isoformat(), f"{moment:%H:%M:%S} UTC"
        if len(plain) < 50 and len(days := _days(plain.upper().translate(_DATE_MARKS))) == 1:
            time = _TIME_OF_DAY.search(text)
            return days.pop().isoformat(), " ".join(time.groups()).strip() if time else ""
    return text, ""


def _days(text: str) -> set[date]:
    """Return the days that a text could mean. A part that it lacks is filled in in two ways."""
    from dateutil.parser import parse

    orders = [False] if text[:4].isdecimal() else [True] if "." in text[:3] else [False, True]
    blanks = datetime(2000, 1, 1), datetime(2004, 3, 2)
    found = (parse(text, default=d, dayfirst=o, ignoretz=True) for d in blanks for o in orders)
    days = {each.date() for each in found}
    return days if all(str(day.year) in text for day in days) else set()


def read_result(text: str, *, margins: bool = False) -> Result | None:
    """Read "47-17", "0-1", "B+30", "W+R" or "draw"; with `margins`, also Black's lead as in GGF."""
    plain = fold(text)
    if margins and (found := _MARGIN.fullmatch(plain)):
        return result_of_margin(float(found[1].replace(",", ".")), _ENDINGS.get(found[2]))
    if plain in _DRAWS:
        return Result(None, 0)
    if plain in ("1-0", "0-1"):
        return Result(Color.BLACK if plain == "1-0" else Color.WHITE)
    if found := _COUNTS.fullmatch(plain):
        return result_of_counts(int(found[1]), int(found[2]))
    if found := _WINNER.fullmatch(plain):
        winner = Color.BLACK if plain[0] == "b" else Color.WHITE
        if lead := float((found[2] or "0").replace(",", ".")):
            return result_of_margin(lead if winner is Color.BLACK else -lead)
        return Result(winner, None, _ENDINGS.get(found[3]))
    return None


def set_result(game: Game, text: str, *, margins: bool = False) -> None:
    """Set the recorded result. One that cannot be read is kept as the tag RecordedResult."""
    if fold(text := clean(text)) in _UNKNOWN:
        return
    if result := read_result(text, margins=margins):
        game.recorded_result = result
    else:
        game.tags["RecordedResult"] = text
