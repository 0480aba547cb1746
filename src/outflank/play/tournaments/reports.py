"""A tournament's results as a crosstable, as CSV, as games, and as the federation's `.ELO` file."""

import csv
import io
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from itertools import count
from typing import NamedTuple

from outflank.formats.table import no_formula
from outflank.play.tournaments.standings import COMPUTER, Meeting, Standing, outcome_for
from outflank.play.tournaments.tournament import Tournament
from outflank.rules.color import Color
from outflank.rules.game import Game, game_from
from outflank.rules.position import Position
from outflank.rules.result import result_of_margin

_FIRST_NEW_ID = 999_001  # Every player needs a number in the file, of six digits at most.


@dataclass(frozen=True)
class Cell:
    """A player's round. A bye has no opponent and no colour; a game in play has no points.

    Attributes:
        row: The opponent's row in the crosstable, from 1. The computer has none.
    """

    opponent: str | None
    row: int | None
    color: Color | None
    points: float | None
    discs: int | None
    forfeit: bool


class Registration(NamedTuple):
    """A player's number with the federation, if they have one, and their country, such as SWE.

    `is_new` is for a number that the organiser has just given out, from their country's range.
    """

    id: int | None = None
    country: str = ""
    is_new: bool = False


def crosstable(event: Tournament) -> list[tuple[Standing, list[Cell | None]]]:
    """Return each row of the standings with a cell for each round, or None for one missed."""
    standings = event.standings
    rows = {standing.name: row for row, standing in enumerate(standings, 1)}
    seats = [{name: each for each in games for name in each.players} for games in event.meetings]

    def cell(name: str, meeting: Meeting) -> Cell:
        _, points, discs = outcome_for(name, meeting, event.size**2)
        if meeting.white is None:
            scores = event.system == "swiss"
            return Cell(None, None, None, points * scores, discs if scores else None, False)
        is_black = name == meeting.black
        color, opponent = (Color.BLACK, meeting.white) if is_black else (Color.WHITE, meeting.black)
        if meeting.is_pending:
            return Cell(opponent, rows.get(opponent), color, None, None, False)
        return Cell(opponent, rows.get(opponent), color, points, discs, meeting.forfeit)

    return [
        (row, [cell(row.name, at[row.name]) if row.name in at else None for at in seats])
        for row in standings
    ]


def as_csv(event: Tournament) -> bytes:
    """Return the standings, with each round's opponent, colour and discs, for a spreadsheet."""
    text = io.StringIO()
    writer = csv.writer(text)
    rounds = range(1, len(event.meetings) + 1)
    by_round = (f"{what}_{number}" for number in rounds for what in ("opponent", "color", "discs"))
    totals = "place", "name", "points", "brightwell", "discs", "games", "left"
    writer.writerow((*totals, *by_round, "forfeit_rounds"))
    for row, cells in crosstable(event):
        figures = (f"{number:g}" for number in (row.points, row.tiebreak, row.discs, row.games))
        line: list[object] = [row.place, no_formula(row.name), *figures, "yes" * row.withdrawn]
        for cell in cells:
            opponent = cell and (event.stand_in if cell.opponent == COMPUTER else cell.opponent)
            line += (no_formula(opponent or "bye"), cell.color, cell.discs) if cell else ("",) * 3
        forfeits = (str(number) for number, cell in enumerate(cells, 1) if cell and cell.forfeit)
        writer.writerow([*line, " ".join(forfeits)])
    return text.getvalue().encode("utf-8-sig")


def games_of(event: Tournament, start: Position, title: str, day: str) -> Iterator[Game]:
    """Yield each game whose moves are known, with the result that was entered for it."""
    for number, meetings in enumerate(event.meetings, 1):
        for meeting in meetings:
            if not meeting.moves:
                continue
            game = game_from(start, meeting.moves)
            game.black, game.white = (name.strip() for name in meeting.players)
            game.event, game.date, game.tags["Round"] = title, day, str(number)
            if meeting.discs is not None:
                game.recorded_result = result_of_margin(2 * meeting.discs - event.size**2)
            yield game


def as_elo_file(
    event: Tournament,
    title: str,
    country: str,
    day: date,
    sender: str,
    registrations: Mapping[str, Registration],
) -> str:
    """Return the file from which the World Othello Federation rates an event.

    It holds the games that two people played: no bye, forfeit or game against the computer.
    A name is "Surname, First", or else its last word is the surname: in kanji or hangul, its first.
    """
    rounds = [
        [each for each in games if each.discs is not None and _is_between_people(each)]
        for games in event.meetings
    ]
    heading = {"Tournament": title, "Country": country, "Date": f"{day:%d/%m/%Y}", "Sender": sender}
    lines = [f"%%{key}: {' '.join(value.split())}" for key, value in heading.items()]
    lines += ["", "%        ID, NAME, Firstname, COUNTRY, score, disc-count"]
    taken = {known.id for known in registrations.values()}
    new_ids = (number for number in count(_FIRST_NEW_ID) if number not in taken)
    ids, squares = dict[str | None, int](), event.size**2
    for name in (row.name for row in event.standings):
        own = [each for games in rounds for each in games if name in each.players]
        if not own:
            continue
        known = registrations.get(name, Registration())
        ids[name] = known.id or next(new_ids)
        outcomes = [outcome_for(name, meeting, squares) for meeting in own]
        points, discs = sum(o.points for o in outcomes), sum(o.discs for o in outcomes)
        fields = (*_surname_first(name), _field(known.country).upper(), f"{points:g}", str(discs))
        mark = "+" if known.is_new or not known.id else " "
        lines.append(f"%_% {mark}{ids[name]:6}, {', '.join(fields)}")
    for number, games in enumerate(rounds, 1):
        lines += ["", f"%Round: {number}", ""]
        for game in games:
            own_discs = outcome_for(game.black, game, squares).discs
            sign = "=" if 2 * own_discs == squares else ">" if 2 * own_discs > squares else "<"
            score = f"({own_discs:02}){sign}({squares - own_discs:02})"
            lines.append(f"{ids[game.black]:6} {score} {ids[game.white]:6} B")
    return "\n".join([*lines, ""])


def _is_between_people(meeting: Meeting) -> bool:
    return not meeting.forfeit and COMPUTER not in meeting.players


def _surname_first(name: str) -> tuple[str, str]:
    if "," in name:
        surname, _, first = name.partition(",")
    elif unicodedata.name(name[0], "").startswith(("CJK", "HANGUL")):
        surname, _, first = _field(name).partition(" ")
    else:
        first, _, surname = _field(name).rpartition(" ")
    return _field(surname).upper(), _field(first)


def _field(text: str) -> str:
    """Return text that can stand between the commas of one line."""
    return " ".join(text.replace(",", " ").split())
