"""The board and the record, in colour or in plain letters."""

from rich import box
from rich.table import Table
from rich.text import Text

from outflank.coach.review import turns
from outflank.play.record import Record
from outflank.play.wording import name_of
from outflank.rules.color import Color
from outflank.rules.move import COLUMNS, MOVES, Move
from outflank.store.games import SavedGame

_LETTERS = {Color.BLACK: "X", Color.WHITE: "O", None: "-"}
_INKS = {Color.BLACK: "color(16)", Color.WHITE: "color(231)", None: "color(22)"}
_FELT, _ACCENT = "color(29)", "color(214)"


def board(saved: SavedGame, marked: tuple[Move, ...], coloured: bool) -> Text:
    """Return the board, with the last move in brackets and a dot on each marked square."""
    position = saved.game.position
    last = next((move for _, move in reversed(turns(saved.game))), None)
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


def score(saved: SavedGame, coloured: bool) -> Text:
    """Return each side's name and discs."""
    position = saved.game.position
    text = Text("  ")
    for side, color in enumerate(Color):
        disc = Text.assemble(" ", _mark(color, False, coloured), " ", style=f"on {_FELT}")
        in_hand = f" ({position.supply[side]} in hand)" if position.supply else ""
        text.append_text(Text.assemble(" ", disc, " " * coloured, f"{name_of(saved, color)} "))
        text.append(str(position.counts[side]), "bold").append(f"{in_hand} ")
    text.rstrip()
    return text


def record_table(record: Record) -> Table:
    """Return the results against each level."""
    title = f"{record.rules.title()} {record.size}x{record.size}"
    table = Table(title, box=box.SIMPLE_HEAD)
    for heading in ("Won", "Lost", "Drawn", "Wins with help"):
        table.add_column(heading, justify="right")
    for tally in record.levels:
        counts = (tally.wins, tally.losses, tally.draws, tally.helped_wins)
        table.add_row(tally.level.title(), *map(str, counts))
    return table


def _mark(color: Color | None, legal: bool, coloured: bool) -> Text:
    if legal:
        return Text("•" if coloured else "*", _ACCENT)
    return Text(("●" if color else "·") if coloured else _LETTERS[color], _INKS[color])
