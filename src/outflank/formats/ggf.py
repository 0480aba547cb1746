"""GGF, the format of the GGS server and NBoard.

NBoard refuses a property that it does not know, and has no escapes. So a detail with no property of
its own is written as a comment, CO[Event: Club night], and a bracket as a character reference.
"""

import re
from collections.abc import Iterator

from outflank.formats import replay
from outflank.formats.details import describe, details_of, escape, read_seconds, unescape
from outflank.formats.properties import COLORS, Branch, labelled, rules_of, under_rules
from outflank.messages import Message
from outflank.rules.color import Color
from outflank.rules.errors import ParseError, quote
from outflank.rules.game import Game
from outflank.rules.move import PASS, Move
from outflank.rules.position import Position
from outflank.rules.transcript import fold

_NAMES = {"PC": "Site", "DT": "Date", "PB": "Black", "PW": "White", "RB": "BlackElo"}
_NAMES |= {"RW": "WhiteElo", "TI": "Clock", "TB": "BlackClock", "TW": "WhiteClock", "KM": "Komi"}
_NAMES |= {"KB": "BlackBid", "KW": "WhiteBid"}
PROPERTIES = {*_NAMES, *COLORS, "GM", "TY", "BO", "RU", "EV", "RE", "CO", "C"}
_VALUE = re.compile(r"[-+]?\d{1,3}(\.\d{1,9})?")
# What NBoard can read, by a property's first letter: ratings, clocks, and a komi other than 0.
_FORMS = {"R": r"\d+(\.\d+)?", "T": r"\d{1,9}([:/]{1,2}\d{1,9})*(,.*)?", "K": r".*[1-9].*"}
_SUFFIXES = {"resigned": ":r", "forfeit": ":r", "timeout": ":t"}


def is_ggf(tree: Branch) -> bool:
    """Whether a tree is GGF. SGF numbers its games, and has no BO."""
    found = dict(tree.properties)
    return not found["GM"].strip().isdigit() if "GM" in found else "BO" in found


def read(tree: Branch, default: Position) -> Game:
    """Replay a game. `default` gives the size if the file does not."""
    properties = [(key, unescape(value)) for key, value in tree.properties]
    found = dict(properties)
    if fold(found.get("GM", "othello")).strip() not in ("othello", "reversi"):
        raise ParseError(Message("formats.other_game", text=quote(found["GM"])))
    if tree.branches:
        raise ParseError(Message("formats.ggf_variation"))
    kind = fold(found.get("TY", ""))
    if "a" in kind.replace("rand", ""):
        raise ParseError(replay.ANTI)
    digits = re.match(r"[a-z]*?(?<!r)(\d+)", kind)
    size = replay.read_size(digits[1]) if digits else default.size
    moves = [
        (COLORS[key], f"{fold(text)}//".split("/")) for key, text in properties if key in COLORS
    ]
    if "BO" in found:
        start = under_rules(_read_board(fold(found["BO"])), found)
    else:
        start = Position.start(size, rules_of(found))
        start = replay.facing(start, moves[0][1][0].strip() if moves else "")
    game = Game(start)
    names = _NAMES | {"EV": "Event", "RE": "Margin"}
    details = {names[key]: value for key, value in properties if key in names}
    details = labelled(value for key, value in properties if key in ("CO", "C")) | details
    details["GameType"] = found["TY"] if kind.strip() not in ("", str(start.size)) else ""
    clock = details.get("Clock", "")
    main, increment = (read_seconds(part) or 0 for part in f"{clock}/".split("/")[:2])
    if main or increment:
        details.setdefault("TimeControl", f"{main:.0f}+{increment:.0f}".removesuffix("+0"))
        details["Clock"] = "" if clock == _clock(details["TimeControl"]) else clock
    describe(game, details)
    with replay.keeping_sheet(game, (parts[0].strip() for _, parts in moves)):
        for color, (name, value, time, *_) in moves:
            replay.play(game, name := name.strip(), color)
            replay.set_time(game.last, name, read_seconds(time))
            if Move(name) is not PASS and _VALUE.fullmatch(value):  # from the mover's side
                game.last.value = float(value) * (1 if color is Color.BLACK else -1) + 0
    return game


def _read_board(text: str) -> Position:
    cells = text.lstrip().lstrip("0123456789")
    if not (digits := text.removesuffix(cells).strip()):
        raise ParseError(Message("formats.bad_bo"))
    size, start = replay.read_size(digits), Position.parse(cells)
    if start.size != size:
        raise ParseError(Message("formats.bo_size", size=size, cells=start.size**2))
    return start


def _clock(control: str) -> str:
    """Return TI for a control such as "300+5". Without its third part, NBoard adds grace."""
    parts = (*control.split("+"), "0")[:2]
    if not all(part.isdecimal() and len(part) < 9 for part in parts):
        return ""
    return "/".join("{:02}:{:02}".format(*divmod(int(part), 60)) for part in (*parts, "0"))


def write(game: Game) -> str:
    """Return a game as one line of GGF, with its passes written."""
    size, details, outcome = game.start.size, details_of(game), _result(game)
    if clock := _clock(details.get("TimeControl", "")):
        details.setdefault("Clock", clock)
        del details["TimeControl"]
    if details.get("Termination") in ("resigned", "timeout"):
        del details["Termination"]
    if outcome == "?" and game.recorded_result:
        details["Result"] = str(game.recorded_result)
    if re.fullmatch(
        r"\d{4}-\d\d-\d\d \d\d?:\d\d:\d\d( [A-Z]+)?", f"{game.date} {details.get('Time')}"
    ):
        details["Date"] = f"{game.date.replace('-', '.')}_{details.pop('Time').replace(' ', '.')}"
    is_typed = re.fullmatch(rf"s?{size}[b-z\d]*", details.get("GameType", "").replace("rand", "r"))
    kind = details.pop("GameType") if is_typed else str(size)
    head = [
        (key, details.pop(name))
        for key, name in _NAMES.items()
        if name in details and re.fullmatch(_FORMS.get(key[0], ".*"), details[name], re.ASCII)
    ]
    head += [("CO", f"{name}: {value}") for name, value in details.items()]
    if supply := game.start.supply:
        head.append(("RU", "Original Reversi {}/{}".format(*supply)))
    cells, side = str(game.start).replace("X", "*").split()[:2]
    rows = " ".join(cells[at : at + size] for at in range(0, size * size, size))
    head += [("RE", outcome), ("TY", kind), ("BO", f"{size} {rows} {side}")]
    text = "".join(f"{key}[{escape(value)}]" for key, value in head)
    return f"(;GM[Othello]{text}{''.join(_moves(game))};)\n"


def _moves(game: Game) -> Iterator[str]:
    def move(side: Color, name: str, value: float | None, seconds: float | None) -> str:
        score = "" if value is None else f"{value * (1 if side is Color.BLACK else -1):z.2f}"
        time = "" if seconds is None else f"{seconds:.3f}".rstrip("0").rstrip(".")
        return f"{side[0]}[{f'{name}/{score}/{time}'.rstrip('/')}]".upper()

    turn = game.start.turn
    for node in game.nodes:
        if node.move:
            yield move(turn, node.move, node.value, node.seconds)
        if node.before_pass:
            yield move(node.before_pass.turn, "pa", None, node.pass_seconds)
        turn = node.position.turn


def _result(game: Game) -> str:
    """Return RE, which has to be a margin even if only the winner is known."""
    result, played = game.recorded_result or game.result, game.result
    if result is None:
        return "?"
    margin = result.margin if result.winner else 0
    if margin is None and result.ending:
        margin = game.start.size**2 * (1 if result.winner is Color.BLACK else -1)
    elif margin is None and played and played.winner is result.winner:
        margin = played.margin
    return "?" if margin is None else f"{margin:+.3f}{_SUFFIXES.get(result.ending or '', '')}"
