import copy
import json
import subprocess
import sys
from collections import Counter
from itertools import groupby, product
from random import Random

import pytest

from outflank import OutflankError, ParseError, Tournament
from outflank.play.tournaments.standings import COMPUTER

TREES = ["Alder", "Birch", "Cedar", "Damson", "Elder", "Fir", "Gorse", "Hazel"]


def field(count):
    return [f"p{number}" for number in range(count)]


def play(event, discs):
    """Play to the end, and return each round's pairs."""
    rounds = []
    while pairs := event.pair():
        rounds.append(pairs)
        for black, white in pairs:
            if white:
                event.record(black, white, discs(black, white))
    return rounds


def at_random(seed):
    random = Random(seed)
    return lambda black, white: random.randint(28, 36)


def faults(rounds):
    """The most meetings of a pair, byes of a player, and games in a row with one colour."""
    tables = [table for pairs in rounds for table in pairs]
    for pairs in rounds:
        seated = [name for table in pairs for name in table if name]
        assert len(seated) == len(set(seated))
    games = [table for table in tables if table[1]]
    byes = Counter(black for black, white in tables if not white)
    runs = (
        len(list(run))
        for name in {name for game in games for name in game}
        for _, run in groupby(game.index(name) for game in games if name in game)
    )
    return max(Counter(map(frozenset, games)).values()), max(byes.values(), default=0), max(runs)


def plain_standings(names, games, left):
    """Points and the Brightwell quotient, from (black, white or None, Black's discs)."""
    sides = [(b, w, d) for b, w, d in games] + [(w, b, 64 - d) for b, w, d in games if w]
    points, quotient = dict.fromkeys(names, 0), dict.fromkeys(names, 0)
    for name, other, discs in sides:
        points[name] += 1 if other is None or discs > 32 else 0.5 if discs == 32 else 0
    for name, other, discs in sides:
        absent = other is None or other in left
        quotient[name] += 32 + 6 * points[name] if absent else discs + 6 * points[other]
    return {name: (points[name], quotient[name]) for name in names}


@pytest.mark.parametrize(
    "strongest_first",
    [
        "Alder Damson Cedar Fir Elder Birch",  # stopped a round short
        "Cedar Damson Elder Alder Birch",  # gave a second bye
        "Damson Fir Birch Hazel Cedar Alder Gorse Elder",  # gave one colour three times
    ],
)
def test_events_that_greedy_pairing_gets_wrong(strongest_first):
    rank = strongest_first.split().index
    event = Tournament(TREES[: len(strongest_first.split())])
    rounds = play(event, lambda black, white: 40 if rank(black) < rank(white) else 24)
    assert (len(rounds), faults(rounds)) == (4, (1, len(event.players) % 2, 2))


@pytest.mark.parametrize(
    ("count", "asked", "length"),
    [(2, None, 1), (3, None, 3), (4, None, 3), (5, None, 4), (6, None, 4), (7, None, 4), (5, 5, 5)],
)
def test_every_order_of_strength_gets_every_round(count, asked, length):
    # Every winner of every game is tried, which covers the orders and needs fewer pairings.
    def endings(event, rounds):
        rounds = [*rounds, event.pair()]
        games = [table for table in rounds[-1] if table[1]]
        if len(rounds) == length:
            yield rounds
            return
        for scores in product((40, 24), repeat=len(games)):
            branch = copy.deepcopy(event)
            for game, discs in zip(games, scores, strict=True):
                branch.record(*game, discs)
            yield from endings(branch, rounds)

    event = Tournament(field(count), rounds=asked)
    assert event.length == length
    for rounds in endings(event, []):
        assert [len(pairs) for pairs in rounds] == [(count + 1) // 2] * length
        meetings, byes, run = faults(rounds)
        assert (meetings, byes) == (1, count % 2)
        assert run <= 2


@pytest.mark.parametrize("count", [6, 7, 8, 9, 10, 12])
def test_a_swiss_can_go_on_until_everybody_has_met(count):
    rounds = play(Tournament(field(count), rounds=15), at_random(count))
    assert [len(pairs) for pairs in rounds] == [(count + 1) // 2] * (count - 1 + count % 2)
    assert faults(rounds)[:2] == (1, count % 2)


@pytest.mark.parametrize(("count", "seed"), [(9, 0), (11, 1), (16, 2), (31, 3), (64, 4), (200, 5)])
def test_standings_with_arrivals_and_withdrawals_equal_a_plain_calculation(count, seed):
    random, names, left, games, rounds = Random(seed), field(count), set(), [], []
    event = Tournament(names, rounds=5)
    for number in range(5):
        if number:
            names.append(f"late{number}")
            event.add(names[-1])
        if number in (2, 3):
            left.add(leaver := random.choice(sorted(set(names[:count]) - left)))
            event.withdraw(leaver)
        rounds.append(event.pair())
        assert {name for table in rounds[-1] for name in table} - {None} == set(names) - left
        assert not number or (names[-1], None) not in rounds[-1]
        for black, white in rounds[-1]:
            games.append((black, white, random.randint(26, 38)))
            if white:
                event.record(*games[-1])
        event = Tournament.from_data(json.loads(json.dumps(event.to_data())))
    merits = [(row.points, row.tiebreak) for row in event.standings]
    assert dict(zip([row.name for row in event.standings], merits, strict=True)) == plain_standings(
        names, games, left
    )
    assert merits == sorted(merits, reverse=True)
    assert (event.pair(), faults(rounds)) == ([], (1, 1, 2))


def test_winners_meet_winners_and_the_lowest_has_the_bye():
    event = Tournament(list("ABCDEFG"))
    assert event.pair() == [("A", "B"), ("C", "D"), ("E", "F"), ("G", None)]
    for game in (("A", "B", 40), ("C", "D", 20), ("E", "F", 10)):
        event.record(*game)
    first, second, _, bye = event.pair()
    assert ({*first, *second}, bye) == (set("ADFG"), ("E", None))


@pytest.mark.parametrize("count", range(2, 13))
def test_a_round_robin_takes_the_fewest_rounds_with_colours_balanced(count):
    event = Tournament(field(count), system="round_robin")
    promised, rounds = event.length, play(event, at_random(0))
    games = [table for pairs in rounds for table in pairs if table[1]]
    balance = Counter(black for black, _ in games)
    balance.subtract(white for _, white in games)
    assert len(games) == len(set(map(frozenset, games))) == count * (count - 1) // 2
    assert len(rounds) == promised == count - 1 + count % 2
    assert max(map(abs, balance.values())) <= 1
    assert sum(row.points for row in event.standings) == len(games)


def test_a_round_robin_makes_up_the_games_of_the_late_and_the_absent():
    event = Tournament(field(5), system="round_robin")
    event.sit_out("p1")
    for black, white in (first := event.pair()):
        if white:
            event.record(black, white, 40)
    event.add("late")
    assert faults([first, *play(event, at_random(0))])[0] == 1
    assert [row.games for row in event.standings] == [5] * 6


@pytest.mark.parametrize(("system", "games"), [("round_robin", 5), ("swiss", 4)])
def test_the_computer_takes_the_place_of_byes_and_has_no_row(system, games):
    event = Tournament(field(5), system, stand_in="easy")
    tables = [table for pairs in play(event, at_random(1)) for table in pairs]
    assert sum(COMPUTER in table for table in tables) == games == len(tables) // 3
    assert [row.games for row in event.standings] == [games] * 5


def test_a_withdrawal_forfeits_the_game_in_play_which_counts_as_half_the_board():
    event = Tournament(list("ABCD"))
    event.pair()
    event.record("C", "D", 40)
    event.withdraw("B")
    rows = [(row.name, row.points, row.tiebreak, row.withdrawn) for row in event.standings]
    assert rows == [
        ("C", 1, 40, False),
        ("A", 1, 38, False),
        ("D", 0, 30, False),
        ("B", 0, 6, True),
    ]
    event.add("B")
    assert len(event.pair()) == 2


def test_only_a_correction_changes_final_standings():
    event = Tournament(list("ABCD"), rounds=2)
    rounds, final = play(event, lambda black, white: 40), event.standings
    event.withdraw(final[0].name)
    event.add("Late")
    assert (event.is_over, event.standings, event.pair()) == (True, final, [])
    event.record(*rounds[0][0], 0)
    assert event.standings != final


def test_sitting_out_lasts_one_round_and_scores_nothing():
    event = Tournament(list("ABC"))
    event.sit_out("A")
    assert event.pair() == [("B", "C")]
    event.record("B", "C", 40)
    assert {row.name: row.points for row in event.standings}["A"] == 0
    assert any("A" in table and table[1] for table in event.pair())


def test_a_pairing_changed_by_hand_leaves_the_other_tables_alone():
    event = Tournament(list("ABCDEFG"))
    event.pair()

    def after(black, white):
        event.set_pairing(black, white)
        return " ".join("".join(meeting.players) for meeting in event.meetings[-1])

    assert after("D", "C") == "AB DC EF G"
    assert after("A", "F") == "AF DC BE G"
    assert after("G", "D") == "AF GD BE C"
    event.add("H")
    assert after("H", "C") == "AF GD BE HC"
    event.rename("H", "I")
    event.record("I", "C", 64)
    assert event.standings[0].name == "I"


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda event: event.pair(), "waits for the results of"),
        (lambda event: event.record("B", "A", 30), "No game has 'B' as Black"),
        (lambda event: event.record("A", "B", 65), "from 0 to 64, not '65'"),
        (lambda event: event.record("A", "B", 3.5), "whole number"),
        (lambda event: event.add(" a "), "'a' is in the tournament already"),
        (lambda event: event.add(" "), "needs a name"),
        (lambda event: event.withdraw("Z"), "'Z' is not in"),
        (lambda event: event.rename("A", "b"), "already"),
        (lambda event: event.set_pairing("B", "A"), "B and A have met"),
        (lambda event: event.set_pairing("A", "A"), "two different"),
        (lambda event: Tournament(["A"]).pair(), "needs two players"),
        (lambda event: Tournament("AB"), "list of names"),
        (lambda event: Tournament(["A", "B"], "knockout"), "'swiss' or 'round_robin'"),
        (lambda event: Tournament(["A", "B"], rounds=0), "from 1 to"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(call, said):
    event = Tournament(list("ABCD"))
    for black, white in event.pair():
        event.record(black, white, 40)
    event.pair()
    before = event.to_data()
    with pytest.raises(OutflankError, match=said):
        call(event)
    assert event.to_data() == before


def test_damaged_data_is_refused():
    data = {"players": ["A"], "meetings": [[{"black": "A", "white": "Z"}]]}
    for damaged in (data, {}, None, {"players": 3}):
        with pytest.raises(ParseError, match="not a saved tournament"):
            Tournament.from_data(damaged)


def test_standings_need_no_networkx():
    code = "import sys, outflank; outflank.Tournament(['a', 'b']).standings; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"networkx", "numpy"}.isdisjoint(loaded)
