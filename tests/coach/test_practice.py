from itertools import islice

from outflank.coach.motifs import Habit, Motif
from outflank.coach.practice import Card, Wanted, queue
from outflank.coach.puzzles import shipped_puzzles

DAY = 86_400


def first(count, met=(), now=0, rating=1000, **wanted):
    return list(islice(queue(met, now, rating, Wanted(**wanted)), count))


def test_own_mistakes_come_first_then_misses_and_what_is_not_due_stays_away():
    solved, missed, new = (card.board for card in first(3))
    met = [Card(missed, due=150), Card("mine", "parity", "a1", due=160), Card(solved, streak=1)]
    assert [card.board for card in first(1, met, now=100)] == [new]
    assert [card.board for card in first(3, met, now=200)] == ["mine", missed, new]


def test_new_puzzles_are_near_the_players_rating():
    for rating in (700, 1400, 2200):
        assert all(abs(card.puzzle.rating - rating) < 100 for card in first(3, rating=rating))


def test_puzzles_can_be_chosen():
    met = [Card("mine", "wedge", "a1", due=0), Card("newer", "unknown_motif", "a1", due=0)]
    wedges = first(5000, met, motif=Motif.WEDGE)
    assert wedges[0].board == "mine"
    assert len(wedges) == 1 + sum(x.motif == "wedge" for x in shipped_puzzles().values())
    hard = first(5000, met, habit=Habit.PARITY, grade="hard")
    assert {card.puzzle.grade for card in hard} == {"hard"}
    assert {card.motif for card in hard} == {"parity", "counting", "closed_region", "swindle"}
    endgames = first(5000, met, endgames=True)
    assert {card.board.count("-") for card in endgames} == set(range(11, 17))


def test_a_shipped_puzzle_comes_back_only_if_it_is_missed():
    assert Card("new").after(solved=True, now=0) == (1, None)
    assert Card("new").after(solved=False, now=0) == (0, 600)


def test_solving_a_puzzle_before_it_is_due_earns_nothing():
    card = Card("mine", streak=1, due=DAY)
    assert card.after(solved=True, now=10) == (1, DAY)
    assert card.after(solved=True, now=DAY) == (2, 4 * DAY)
