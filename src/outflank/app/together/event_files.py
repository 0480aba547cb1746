"""An event's results as files: for a spreadsheet, for the federation, and its games."""

import re
from datetime import date
from typing import Annotated, TypedDict

from outflank.app.arguments import Longest, Word
from outflank.app.people import GivenName, tidy_name
from outflank.app.routes import KIB, Download, route
from outflank.app.together import keeping
from outflank.app.visit import Visit
from outflank.formats.writing import encode_games
from outflank.messages import Message
from outflank.play.tournaments.reports import Registration, as_csv, as_elo_file, games_of
from outflank.rules.errors import OutflankError, quote
from outflank.store.events import Events


class Entrant(TypedDict):
    """A player for the federation. A `number` that has just been given out begins with "+"."""

    name: str
    number: Word
    country: Annotated[str, Longest(3)]


class Paperwork(TypedDict):
    """What the federation's file says beside the results."""

    country: str
    sender: str
    players: list[Entrant]


@route("GET", "/tournaments/{event_id}/standings")
def download_standings(visit: Visit, event_id: Word) -> Download:
    """Return the crosstable for a spreadsheet."""
    event = keeping.event_of(visit, event_id).event
    return Download(f"outflank-{event.day}.csv", as_csv(event.tournament))


@route("GET", "/tournaments/{event_id}/games")
def download_games(visit: Visit, event_id: Word) -> Download:
    """Return the games whose moves are known."""
    event = keeping.event_of(visit, event_id).event
    games = games_of(event.tournament, event.start, event.name, event.day)
    return Download(f"outflank-{event.day}.pgn", encode_games(visit.paced(games), "pgn"))


@route("GET", "/tournaments/{event_id}/federation")
def paperwork(visit: Visit, event_id: Word) -> Paperwork:
    """Return what was last given for the federation, here or else for an earlier event."""
    event = keeping.event_of(visit, event_id).event
    earlier = Events(visit.database, visit.player).read()
    known: dict[str, Registration] = {}
    for other in reversed(earlier):
        known |= {name: each._replace(is_new=False) for name, each in other.registrations.items()}
    known |= event.registrations
    last = next((each for each in (event, *earlier) if each.sender), event)

    def entrant(name: str) -> Entrant:
        number, country, is_new = known.get(name, Registration())
        return {"name": name, "number": "+" * is_new + str(number or ""), "country": country}

    players = list(map(entrant, event.tournament.players))
    return {"country": last.country, "sender": last.sender, "players": players}


@route("POST", "/tournaments/{event_id}/federation", largest=128 * KIB)
def download_for_federation(
    visit: Visit, event_id: Word, country: GivenName, sender: GivenName, players: list[Entrant]
) -> Download:
    """Keep the paperwork, and return the `.ELO` file."""
    with keeping.changing_event(visit, event_id) as club:
        event = club.event
        event.country, event.sender = tidy_name(country), tidy_name(sender)
        event.registrations = {}
        for entrant in (each for each in players if each["name"] in event.tournament.players):
            name, text = entrant["name"], entrant["number"].strip()
            if not re.fullmatch(r"(\+?\d{1,6})?", text):
                raise OutflankError(Message("event.elo.bad_number", name=name, text=quote(text)))
            number = int(text or 0) or None
            if number and number in (each.id for each in event.registrations.values()):
                raise OutflankError(Message("event.elo.number_twice", number=number))
            code = tidy_name(entrant["country"]).upper()
            event.registrations[name] = Registration(number, code, text.startswith("+"))
    day = date.fromisoformat(event.day)
    heading = event.name, event.country, day, event.sender
    text = as_elo_file(event.tournament, *heading, event.registrations)
    return Download(f"{day:%Y%m%d}_outflank.ELO", text.encode())
