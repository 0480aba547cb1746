"""Joining the copies of an event that two devices hold.

Each result, and each other fact that an organiser can change, has the time of its last change.
The later change stands.
"""

from collections.abc import Collection
from contextlib import suppress
from copy import deepcopy

from outflank.play.tournaments.event import Event
from outflank.play.tournaments.standings import COMPUTER, Meeting
from outflank.rules.errors import OutflankError

_DETAILS = ("name", "day", "country", "sender")
# In the order of adopting. More rounds may reopen an event. A new spelling may free a name for an
# entry, or take that of one struck off.
_KINDS = (*_DETAILS, "rounds", "spelling", "entry", "spelling", "rest", "tables")


def note_changes(event: Event, before: Event) -> None:
    """Give an event's time to all that has changed in it."""
    for name in event.tournament.players:
        if name not in event.former_names and name in event.former_names.values():
            event.former_names[name] = f"{name} {event.updated}"  # Another was entered as that.
    games = before.games
    for key, meeting in event.games.items():
        was = games.get(key, meeting)
        if (was.discs, was.forfeit) != (meeting.discs, meeting.forfeit):
            meeting.entered = event.updated
    old, new = _facts(before), _facts(event)
    event.edited |= {fact: event.updated for fact, _ in old.items() ^ new.items()}


def follow_unpairing(event: Event, other: Event) -> None:
    """Take back a round that another copy has since taken back, unless it was played here."""
    (time, number), rounds = other.unpaired, event.tournament.meetings
    is_played = any(each.is_played for games in rounds[number - 1 :] for each in games)
    if time > event.unpaired[0] and not is_played:
        for _ in rounds[number - 1 :]:
            event.tournament.unpair()


def join(event: Event, other: Event) -> Event | None:
    """Return an event with another copy's changes; None if that played a game not paired here."""
    joined = deepcopy(event)
    newer = {fact: at for fact, at in other.edited.items() if at > event.edited.get(fact, 0)}
    joined.edited |= newer
    in_time = [fact.partition(" ") for fact in sorted(newer, key=lambda fact: (newer[fact], fact))]
    for kind in _KINDS:
        for player in (player for its_kind, _, player in in_time if its_kind == kind):
            with suppress(OutflankError):  # Two players may have been given one name.
                _adopt(joined, other, kind, player)
    own = joined.games
    for key, theirs in other.games.items():
        if ours := own.get(key):
            ours.moves = ours.moves or theirs.moves
            has_left = not set(ours.players).isdisjoint(joined.tournament.withdrawn)
            stands = _standing((ours, theirs), has_left)
            ours.discs, ours.forfeit = stands.discs, stands.forfeit
            ours.entered = max(ours.entered, theirs.entered)
        elif theirs.is_played:
            return None
    joined.registrations = other.registrations | joined.registrations
    joined.unpaired = max(event.unpaired, other.unpaired)
    joined.updated = max(event.updated, other.updated)
    return joined


def _facts(event: Event) -> dict[str, object]:
    """Return each fact by its kind and, for a player's, the name that they were entered as."""
    tournament = event.tournament
    facts = {name: getattr(event, name) for name in _DETAILS}
    facts |= {"rounds": tournament.rounds, "tables": tuple(event.games)}
    for player, name in _names(event).items():
        facts[f"spelling {player}"] = name
        facts[f"entry {player}"] = name in tournament.withdrawn
        facts[f"rest {player}"] = name in tournament.sitting_out
    return facts


def _names(event: Event) -> dict[str, str]:
    return {event.entered_as(name): name for name in event.tournament.players}


def _adopt(event: Event, other: Event, kind: str, player: str) -> None:
    ours, theirs = event.tournament, other.tournament
    own_name, name = _names(event).get(player), _names(other).get(player)
    is_same_round = len(ours.meetings) == len(theirs.meetings)
    if kind in _DETAILS:
        setattr(event, kind, getattr(other, kind))
    elif kind == "rounds":
        ours.rounds = theirs.rounds or ours.rounds
    elif kind == "spelling" and own_name and name and own_name != name:
        event.rename(own_name, name)
    elif kind == "entry":
        if name and (not own_name or own_name in ours.withdrawn):
            ours.add(own_name := own_name or name)
            event.former_names |= {own_name: player} if own_name != player else {}
        if own_name and (not name or name in theirs.withdrawn):
            ours.withdraw(own_name)
    elif kind == "rest" and own_name and is_same_round:
        ours.sit_out(own_name, name in theirs.sitting_out)
    elif kind == "tables" and ours.meetings and is_same_round:
        _adopt_tables(event, other)


def _adopt_tables(event: Event, other: Event) -> None:
    """Pair the current round as another copy does, unless any of it is on screens or recorded."""
    tournament, names = event.tournament, _names(event)
    if any(each.game or each.moves for each in tournament.meetings[-1]):
        return
    for meeting in other.tournament.meetings[-1]:
        players = tuple(names.get(other.entered_as(name), COMPUTER) for name in meeting.players)
        if meeting.white and players not in (each.players for each in tournament.meetings[-1]):
            tournament.set_pairing(*players)


def _standing(results: Collection[Meeting], has_left: bool) -> Meeting:
    """Return the later result. A withdrawal forfeits no game that was played on another device."""
    earlier, later = sorted(results, key=lambda each: (each.entered, not each.is_pending))
    was_played = not (earlier.is_pending or earlier.forfeit)
    return earlier if has_left and later.forfeit and was_played else later
