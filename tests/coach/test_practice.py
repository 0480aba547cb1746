from itertools import islice

from outflank.coach.motifs import Motif
from outflank.coach.practice import Wanted, queue
from outflank.coach.puzzles import shipped_puzzles
from outflank.coach.schedule import Card


def first(count, met=(), now=0, rating=1000, **wanted):
    return list(islice(queue(met, now, rating, Wanted(**wanted)), count))


def test_own_mistakes_come_first_then_misses_and_what_is_not_due_stays_away():
    solved, missed, new = (card.position for card in first(3))
    met = [Card(missed, due=150), Card("mine", "parity", "a1", due=160), Card(solved, streak=1)]
    assert [card.position for card in first(1, met, now=100)] == [new]
    assert [card.position for card in first(3, met, now=200)] == ["mine", missed, new]


def test_new_puzzles_are_near_the_players_rating():
    for rating in (700, 1400, 2200):
        assert all(
            abs(shipped_puzzles()[card.position].rating - rating) < 100
            for card in first(3, rating=rating)
        )


def test_puzzles_can_be_chosen():
    met = [Card("mine", "wedge", "a1", due=0), Card("newer", "unknown_motif", "a1", due=0)]
    wedges = first(5000, met, motif=Motif.WEDGE)
    assert wedges[0].position == "mine"
    assert len(wedges) == 1 + sum(x.motif == "wedge" for x in shipped_puzzles().values())
    hard = first(5000, met, motif=Motif.PARITY, grade="hard")
    assert {shipped_puzzles()[card.position].grade for card in hard} == {"hard"}
    assert {card.motif for card in hard} == {"parity"}
    endgames = first(5000, met, endgames=True)
    assert {card.position.count("-") for card in endgames} == set(range(11, 17))
