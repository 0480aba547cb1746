from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from outflank.play.tournament import (
    COMPUTER,
    Meeting,
    Round,
    Tournament,
    next_round,
    standings,
    usual_length,
)


def play(tournament, players, seed=0):
    """Return a tournament played to its end with random results."""
    random, results = Random(seed), {}
    while True:
        pairs, byes = next_round(tournament, standings(tournament, players, results, 64))
        if not pairs:
            return tournament
        seated = [player for pair in pairs for player in pair] + byes
        assert len(seated) == len(set(seated))
        meetings = tuple(Meeting(*pair, f"{len(tournament.rounds)} {pair}") for pair in pairs)
        results |= {meeting.game: random.randint(20, 44) for meeting in meetings}
        tournament = replace(tournament, rounds=(*tournament.rounds, Round(meetings, tuple(byes))))


def worst_imbalance(tournament):
    balance = Counter(meeting.black for meeting in tournament.meetings())
    balance.subtract(meeting.white for meeting in tournament.meetings())
    return max(abs(lead) for player, lead in balance.items() if player != COMPUTER)


def pairs_of(tournament):
    return Counter(frozenset((meeting.black, meeting.white)) for meeting in tournament.meetings())


@pytest.mark.parametrize("count", range(2, 13))
def test_a_round_robin_takes_the_fewest_rounds_with_colours_balanced(count):
    played = play(Tournament("round_robin"), range(1, count + 1))
    assert list(pairs_of(played).values()) == [1] * (count * (count - 1) // 2)
    assert len(played.rounds) == count - 1 + count % 2
    assert worst_imbalance(played) <= 1


def test_in_a_round_robin_everybody_meets_the_computer_once():
    played = play(Tournament("round_robin", stand_in="easy"), range(1, 6))
    assert (len(played.rounds), len(pairs_of(played))) == (5, 15)


@pytest.mark.parametrize("count", [3, 4, 5, 8, 9, 16, 31, 100])
def test_a_swiss_repeats_no_game_and_no_bye(count):
    for seed in range(3):
        played = play(Tournament("swiss", usual_length(count)), range(1, count + 1), seed)
        byes = [player for each in played.rounds for player in each.byes]
        assert len(played.rounds) == usual_length(count)
        assert set(pairs_of(played).values()) == {1}
        assert len(set(byes)) == len(byes) == count % 2 * len(played.rounds)
        assert worst_imbalance(played) <= 2


def test_a_swiss_ends_when_everybody_has_met():
    assert len(play(Tournament("swiss", 15), range(1, 5)).rounds) == 3


def test_winners_meet_winners_and_ties_go_by_brightwell():
    first = Round((Meeting(1, 2, "a"), Meeting(3, 4, "b")), (5,))
    tournament = Tournament("swiss", 3, rounds=(first,))
    table = standings(tournament, range(1, 6), {"a": 40, "b": 20}, 64)
    # 4 and 1 beat players with no points; the bye is 32 discs and six times 5's own point.
    assert [(row.player, row.points, row.tie_break) for row in table] == [
        (4, 1, 44),
        (1, 1, 40),
        (5, 1, 38),
        (2, 0, 24 + 6),
        (3, 0, 20 + 6),
    ]
    assert next_round(tournament, table) == ([(4, 1), (2, 5)], [3])
