"""An event, for its organiser, for a room's members, and for a projector or paper."""

from typing import TypedDict

from outflank.play.room import Room
from outflank.play.tournaments.event import Event
from outflank.play.tournaments.reports import Cell, crosstable
from outflank.play.tournaments.standings import COMPUTER, Meeting
from outflank.play.tournaments.tournament import System
from outflank.play.wording import Name, level_name


class TableView(TypedDict):
    """A game, or a bye. Requests name it by `black` and `white`, and `names` are those to show.

    `game` is its id if it is on screens, and `may_use_screens` whether it could be.
    """

    black: str
    white: str | None
    names: list[Name]
    discs: int | None
    forfeit: bool
    game: str | None
    moves: str | None
    may_use_screens: bool


class StandingView(TypedDict):
    """A row of the standings and of the crosstable."""

    place: int
    name: str
    points: float
    tie_break: float
    discs: int
    withdrawn: bool
    sitting_out: bool
    cells: list[Cell | None]


class EventView(TypedDict):
    """Every round so far, and the standings. `serial` rises with each change."""

    id: str
    serial: float
    name: str
    day: str
    system: System
    size: int
    start: str
    length: int
    over: bool
    room: str | None
    rounds: list[list[TableView]]
    standings: list[StandingView]


def event_view(event: Event, room: Room | None) -> EventView:
    """Return an event's view."""
    tournament, seated = event.tournament, with_screens(room)

    def table(meeting: Meeting) -> TableView:
        return {
            "black": meeting.black,
            "white": meeting.white,
            "names": [shown_name(event, name) for name in meeting.players],
            "discs": meeting.discs,
            "forfeit": meeting.forfeit,
            "game": meeting.game if room else None,
            "moves": meeting.moves,
            "may_use_screens": meeting.is_pending and seated.issuperset(meeting.players),
        }

    return {
        "id": event.id,
        "serial": event.updated,
        "name": event.name,
        "day": event.day,
        "system": tournament.system,
        "size": tournament.size,
        "start": str(event.start),
        "length": tournament.length,
        "over": tournament.is_over,
        "room": room.id if room else None,
        "rounds": [list(map(table, meetings)) for meetings in tournament.meetings],
        "standings": [
            {
                "place": row.place,
                "name": row.name,
                "points": row.points,
                "tie_break": row.tiebreak,
                "discs": row.discs,
                "withdrawn": row.withdrawn,
                "sitting_out": row.name in tournament.sitting_out,
                "cells": cells,
            }
            for row, cells in crosstable(tournament)
        ],
    }


def with_screens(room: Room | None) -> set[str]:
    """Return the names of those who can play on a screen."""
    return {COMPUTER, *(member.name for member in room.active)} if room else set()


def shown_name(event: Event, player: str) -> Name:
    """Return what a player or the computer is called."""
    return level_name(event.tournament.stand_in or "") if player == COMPUTER else player
