from outflank.coach.schedule import Card

DAY = 86_400


def test_each_solution_brings_a_longer_wait_up_to_half_a_year():
    card, waits = Card("mine", due=0), []
    for _ in range(9):
        now = card.due
        card = card.after(solved=True, now=now)
        waits.append((card.due - now) / DAY)
    assert waits == [1, 3, 7, 16, 35, 80, 180, 180, 180]


def test_a_miss_starts_again_in_ten_minutes():
    assert Card("mine", streak=5, due=0).after(solved=False, now=1000) == Card("mine", due=1600)


def test_a_shipped_puzzle_comes_back_only_if_it_is_missed():
    assert Card("new").after(solved=True, now=0) == Card("new", streak=1)
    assert Card("new").after(solved=False, now=0) == Card("new", due=600)


def test_solving_a_card_before_it_is_due_earns_nothing():
    card = Card("mine", streak=1, due=DAY)
    assert card.after(solved=True, now=10) == card
    assert card.after(solved=True, now=DAY) == Card("mine", streak=2, due=4 * DAY)
