"""`Tournament`: its players, its rounds and their results. It knows no storage and no clock."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import KW_ONLY, asdict, dataclass, field
from itertools import combinations
from numbers import Integral
from typing import Any, Literal, get_args

from outflank.messages import Message
from outflank.play.tournaments import pairing
from outflank.play.tournaments.standings import COMPUTER, Meeting, Standing, rank
from outflank.rules.errors import OutflankError, ParseError, quote
from outflank.rules.position import Position

System = Literal["round_robin", "swiss"]

MOST_PLAYERS = 500


@dataclass
class Tournament:
    """A Swiss or a round robin. A call that is refused changes nothing.

    >>> event = Tournament(["Ann", "Bob", "Cy"], system="swiss", rounds=3)
    >>> event.pair()
    [('Ann', 'Bob'), ('Cy', None)]
    >>> event.record("Ann", "Bob", 40)
    >>> [(row.name, row.points, row.tiebreak) for row in event.standings]
    [('Ann', 1.0, 40.0), ('Cy', 1.0, 38.0), ('Bob', 0.0, 30.0)]

    Attributes:
        rounds: A Swiss's length. By default it is enough for a clear winner, and one more.
        size: The board's side.
        stand_in: A level of the computer, to play whoever would have a bye.
        meetings: Each round so far, in the order of its tables, with any byes last.
        sitting_out: Those who miss the next round.
    """

    players: list[str]
    system: System = "swiss"
    rounds: int | None = None
    _: KW_ONLY
    size: int = 8
    stand_in: str | None = None
    meetings: list[list[Meeting]] = field(default_factory=list, repr=False)
    withdrawn: list[str] = field(default_factory=list)
    sitting_out: list[str] = field(default_factory=list)
    # What the last pairing changed, for `unpair`.
    _sat_out: list[str] = field(default_factory=list, repr=False)
    _usual_rounds: int | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        Position.start(self.size)
        if self.system not in get_args(System):
            raise OutflankError(Message("tournament.system", text=quote(str(self.system))))
        if self.rounds is not None and not _is_whole(self.rounds, 1, MOST_PLAYERS):
            raise OutflankError(Message("tournament.rounds", most=MOST_PLAYERS))
        if isinstance(self.players, str):
            raise OutflankError(Message("tournament.not_a_list"))
        given, self.players = self.players, []
        for name in given:
            self.players.append(self._new_name(name))
        for meeting in self._all():
            for name in set(meeting.players) - {COMPUTER}:
                self._known(name)
            self._check_discs(meeting.discs)

    @property
    def standings(self) -> list[Standing]:
        """Everybody, best first: by points, then by Brightwell quotient, then by discs."""
        seated = {name for meeting in self._all() for name in meeting.players}
        players = [name for name in self.players if name in seated] if self.is_over else None
        # Everybody rests in a round robin, so there a bye scores nothing.
        scoring = (each for each in self._all() if each.white or self.system == "swiss")
        finished = (meeting for meeting in scoring if not meeting.is_pending)
        return rank(players or self.players, finished, set(self.withdrawn), self.size**2)

    @property
    def length(self) -> int:
        """The number of rounds, as things stand. There are fewer if everybody has met by then."""
        done, field = len(self.meetings), self._field()
        games_left = [0] * len(field)
        for player in (player for pair in self._unmet(field) for player in pair):
            games_left[player] += 1
        # Each round has a game for each player at most, and for half the field at most.
        needed = max(*games_left, -(-sum(games_left) // max(len(field) // 2 * 2, 1)), 0, 0)
        if self.system == "round_robin":
            return done + needed
        return max(min(self.rounds or (len(field) - 1).bit_length() + 1, done + needed), done)

    @property
    def is_over(self) -> bool:
        """Whether every game has a result. From then on only `record` changes the standings."""
        return not self._pending() and 0 < len(self.meetings) == self.length

    def pair(self) -> list[tuple[str, str | None]]:
        """Begin the next round, and return Black and White for each table; [] when it is over.

        White is None for a bye. The round before must have all its results.
        """
        if pending := self._pending():
            names = [name.strip() for meeting in pending for name in meeting.players]
            raise OutflankError(Message("tournament.pending", names=names))
        if self.is_over:
            return []
        field = self._field()
        present = [name for name in field if name not in self.sitting_out]
        if self.system == "swiss":
            tables = self._swiss_round(present)
        else:
            here = {field.index(name) for name in present}
            unmet = {pair for pair in self._unmet(field) if here.issuperset(pair)}
            tables = pairing.round_robin(field, unmet) if unmet else []
        if not tables:
            raise OutflankError(Message("tournament.too_few"))
        if self.system == "swiss" and not self.rounds:
            self.rounds = self._usual_rounds = self.length
        seated = {COMPUTER, *(name for table in tables for name in table)}
        byes = [Meeting(name, None) for name in present if name not in seated]
        self.meetings.append([*(Meeting(*table) for table in tables), *byes])
        self._sat_out, self.sitting_out = self.sitting_out, []
        return [(meeting.black, meeting.white) for meeting in self.meetings[-1]]

    def unpair(self) -> None:
        """Take back the last round, as long as none of its games has been played."""
        if not self.meetings or any(meeting.is_played for meeting in self.meetings[-1]):
            raise OutflankError(Message("tournament.cannot_unpair"))
        self.meetings.pop()
        out = {*self._sat_out, *self.sitting_out}
        self._sat_out, self.sitting_out = [], [name for name in self._field() if name in out]
        if not self.meetings:
            self.players, self.withdrawn = [n for n in self._field() if n != COMPUTER], []
            if self.rounds == self._usual_rounds:
                self.rounds = None

    def record(self, black: str, white: str, discs: int | None) -> None:
        """Enter Black's discs in a game of any round. Again corrects it, and None takes it back."""
        self._check_discs(discs)
        meeting = self.meeting(black, white)
        meeting.discs, meeting.forfeit = None if discs is None else int(discs), False

    def meeting(self, black: str, white: str) -> Meeting:
        """Return the game in which two players had these colours."""
        for meeting in self._all():
            if meeting.players == (black, white):
                return meeting
        names = {"black": quote(str(black)), "white": quote(str(white))}
        raise OutflankError(Message("tournament.no_such_game", **names))

    def add(self, name: str) -> None:
        """Enter a late arrival on no points, or bring back one who withdrew, unless it is over."""
        if self.is_over:
            return
        if name in self.withdrawn:
            self.withdrawn.remove(name)
        else:
            self.players.append(self._new_name(name))

    def withdraw(self, name: str) -> None:
        """Pair a player no more, unless it is over. They forfeit a game in play, and keep a row."""
        if self._known(name) in self.withdrawn or self.is_over:
            return
        self.sit_out(name, False)
        if not self.meetings:
            self.players.remove(name)
            return
        self.withdrawn.append(name)
        for meeting in self._pending():
            if name in meeting.players:
                meeting.discs, meeting.forfeit = self.size**2 * (name == meeting.white), True

    def sit_out(self, name: str, is_out: bool = True) -> None:
        """Leave a player out of the next round, for no points; or with False, take that back."""
        self._known(name)
        self.sitting_out = [other for other in self.sitting_out if other != name] + [name] * is_out

    def set_pairing(self, black: str, white: str | None) -> None:
        """Put two players at a table of the current round, or give one the bye.

        The opponents whom they leave play each other, and one left alone has the bye.
        """
        chosen = Meeting(black, white)
        for name in chosen.players:
            if self._known(name) in self.withdrawn:
                raise OutflankError(Message("tournament.has_withdrawn", name=name))
        if black == white or not self.meetings or self.is_over:
            raise OutflankError(Message("tournament.cannot_pair"))
        *earlier, current = self.meetings
        broken = [each for each in current if set(each.players) & set(chosen.players)]
        if any(meeting.discs is not None for meeting in broken):
            raise OutflankError(Message("tournament.has_result"))
        left = [name for meeting in broken for name in meeting.players]
        left = [name for name in left if name not in chosen.players]
        if len(left) == 2:
            new = [chosen, Meeting(*pairing.black_first(*self._entries(left, earlier)))]
        else:
            new = [chosen, *(Meeting(name, None) for name in left if name != COMPUTER)]
        met = {frozenset(each.players) for games in earlier for each in games if each.white}
        for meeting in new:
            if frozenset(meeting.players) in met:
                raise OutflankError(Message("tournament.have_met", names=meeting.players))
        # Everybody else keeps their table, as far as the numbers allow.
        new.sort(key=lambda meeting: meeting.white is None)
        tables = [(new.pop(0) if new else None) if each in broken else each for each in current]
        current[:] = sorted(filter(None, [*tables, *new]), key=lambda each: each.white is None)

    def rename(self, name: str, to: str) -> None:
        """Correct a player's name everywhere."""
        to = self._new_name(to, instead_of=self._known(name))
        for names in (self.players, self.withdrawn, self.sitting_out, self._sat_out):
            names[:] = [to if other == name else other for other in names]
        for meeting in self._all():
            meeting.black = to if meeting.black == name else meeting.black
            meeting.white = to if meeting.white == name else meeting.white

    def to_data(self) -> dict[str, Any]:
        """Return the whole event as JSON's types."""
        return asdict(self)

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Tournament":
        """Return the event that `to_data` gave."""
        import cattrs

        try:
            return cattrs.structure(data, cls)
        except (cattrs.BaseValidationError, TypeError) as error:
            fault = cattrs.transform_error(error)[0]
            raise ParseError(Message("tournament.damaged", fault=fault)) from None

    def _all(self) -> Iterator[Meeting]:
        return (meeting for games in self.meetings for meeting in games)

    def _pending(self) -> list[Meeting]:
        return [meeting for meeting in self._all() if meeting.is_pending]

    def _field(self) -> list[str]:
        """Return those still in. Once the computer is in a round robin, everybody meets it."""
        field = [name for name in self.players if name not in self.withdrawn]
        if self.system == "round_robin" and self.stand_in:
            has_played = any(COMPUTER in meeting.players for meeting in self._all())
            if has_played or (len(field) % 2 and not self.meetings):
                return [COMPUTER, *field]
        return field

    def _unmet(self, field: list[str]) -> list[pairing.Pair]:
        met = {meeting.players for meeting in self._all()}
        pairs = combinations(enumerate(field), 2)
        return [(a, b) for (a, one), (b, two) in pairs if met.isdisjoint([(one, two), (two, one)])]

    def _entries(self, names: list[str], rounds: list[list[Meeting]]) -> list[pairing.Entry]:
        points, own = {row.name: row.points for row in self.standings}, defaultdict(list)
        for meeting in (meeting for games in rounds for meeting in games):
            for name in meeting.players:
                own[name].append(meeting)
        last = {name for meeting in rounds[-1] for name in meeting.players} if rounds else names
        return [pairing.entry_for(n, points.get(n, 0), own[n], n not in last) for n in names]

    def _swiss_round(self, present: list[str]) -> list[tuple[str, str]]:
        ranked = [row.name for row in self.standings if row.name in present]
        entries = self._entries(ranked, self.meetings)
        tables = pairing.swiss(entries, max(self.length - len(self.meetings) - 1, 0))
        seated = {name for table in tables for name in table}
        idle = [entry for entry in entries if entry.name not in seated and not entry.byes]
        if tables and idle and self.stand_in:
            tables.append(pairing.black_first(idle[-1], pairing.entry_for(COMPUTER, 0, [], False)))
        return tables

    def _known(self, name: str) -> str:
        if name not in self.players:
            raise OutflankError(Message("tournament.no_such_player", name=quote(str(name))))
        return name

    def _new_name(self, text: str, instead_of: str | None = None) -> str:
        if not isinstance(text, str) or not (name := text.strip()):
            raise OutflankError(Message("tournament.needs_name"))
        others = [_plain(other) for other in self.players if other != instead_of]
        if _plain(name) in others:
            raise OutflankError(Message("tournament.name_taken", name=quote(name)))
        if len(others) >= MOST_PLAYERS:
            raise OutflankError(Message("tournament.full", most=MOST_PLAYERS))
        return name

    def _check_discs(self, discs: int | None) -> None:
        if discs is not None and not _is_whole(discs, 0, self.size**2):
            text = quote(str(discs))
            raise OutflankError(Message("tournament.discs", most=self.size**2, text=text))


def _is_whole(number: object, least: int, most: int) -> bool:
    is_integer = isinstance(number, Integral) and not isinstance(number, bool)
    return is_integer and number in range(least, most + 1)


def _plain(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
