"""The board and the record, in colour or in plain letters."""

import math

from rich import box
from rich.table import Table
from rich.text import Text

from outflank.app.game_view import GameView
from outflank.app.ladder import LadderView
from outflank.app.record.results import RecordView
from outflank.messages import Message, render
from outflank.play.wording import level_name
from outflank.rules.color import Color
from outflank.rules.move import COLUMNS, MOVES, Move
from outflank.rules.position import Position

_LETTERS = {Color.BLACK: "X", Color.WHITE: "O", None: "-"}
_INKS = {Color.BLACK: "color(16)", Color.WHITE: "color(231)", None: "color(22)"}
_FELT, _ACCENT = "color(29)", "color(214)"


def board(game: GameView, marked: list[Move], coloured: bool) -> Text:
    """Return the board, with the last move in brackets and a dot on each marked square."""
    position = Position.parse(game["position"]["board"])
    last = game["last"]
    text = Text("\n    " + "  ".join(COLUMNS[: position.size]) + "\n")
    for row in range(position.size):
        text.append(f" {row + 1} ")
        for square in MOVES[8 * row : 8 * row + position.size]:
            left, right = "()" if square == last else "  "
            mark = _mark(position.color_at(square), square in marked, coloured)
            cell = Text.assemble((left, _ACCENT), mark, (right, _ACCENT), style=f"on {_FELT}")
            text.append(cell)
        text.append("\n")
    return text


def score(game: GameView, coloured: bool, language: str) -> Text:
    """Return each side's name, discs and time."""
    position = Position.parse(game["position"]["board"])
    text = Text("  ")
    for side, color in enumerate(Color):
        disc = Text.assemble(" ", _mark(color, False, coloured), " ", style=f"on {_FELT}")
        name, supply = render(game["names"][color], language), position.supply
        in_hand = Message("terminal.in_hand", count=supply[side]).render(language) if supply else ""
        text.append_text(Text.assemble(" ", disc, " " * coloured, f"{name} "))
        text.append(str(position.counts[side]), "bold").append(f"{in_hand} ")
        if clock := game["clock"]:
            text.append("[{}:{:02}] ".format(*divmod(math.ceil(clock["left"][color]), 60)))
    text.rstrip()
    return text


def record_table(record: RecordView, language: str) -> Table:
    """Return the results against each level."""
    table = Table(kind_of(record["rules"], record["size"]).render(language), box=box.SIMPLE_HEAD)
    for heading in ("won", "lost", "drawn", "helped"):
        table.add_column(Message(f"terminal.record.{heading}").render(language), justify="right")
    for tally in record["levels"]:
        counts = (tally.wins, tally.losses, tally.draws, tally.helped_wins)
        table.add_row(level_name(tally.level).render(language), *map(str, counts))
    return table


def ladder_table(ladder: LadderView, language: str) -> Table:
    """Return the opponents, strongest first, with the results against those that were played."""
    table = Table(Message("ladder.opponent").render(language), box=box.SIMPLE_HEAD)
    for heading in ("rating", "won", "lost", "drawn", "helped"):
        table.add_column(Message(f"terminal.record.{heading}").render(language), justify="right")
    for rung in reversed(ladder["opponents"]):
        counts = (rung["wins"], rung["losses"], rung["draws"], rung["helped_wins"])
        name = level_name(rung["level"]).render(language)
        table.add_row(name, str(rung["rating"]), *map(str, counts if any(counts) else ()))
    return table


def kind_of(rules: str, size: int) -> Message:
    """Return the name of a kind of game, such as "Othello 8x8"."""
    return Message(f"terminal.{rules}", size=size)


def _mark(color: Color | None, legal: bool, coloured: bool) -> Text:
    if legal:
        return Text("•" if coloured else "*", _ACCENT)
    return Text(("●" if color else "·") if coloured else _LETTERS[color], _INKS[color])
