from random import Random

import pytest

from outflank import Game, Move
from outflank.coach.judge import judge
from outflank.coach.motifs import Motif
from outflank.coach.reasons.comparison import Comparison
from outflank.coach.reasons.explain import candidates
from outflank.coach.reasons.reason import Reason
from outflank.messages import catalogue
from tests.coach import checker
from tests.coach.boards import KINDS, board, random_line, random_position


def judged(engine, moves, move):
    return judge(engine, Game.from_transcript(moves).position, Move(move))


@pytest.mark.parametrize(
    ("moves", "move", "motif", "named"),
    [
        ("d3c3c4e3f2b4d2c2f5f3f4e2e1g4b3g2c5g6a3d6e7a4", "g1", "wedge", ["f1", "h1"]),
        ("f5f6f7c5b5g7h7a5c3g5h4h8f4h5h6h3b6e7f8b2a1e3d8a7g4e6e2", "d7", "growing", ["h8", "g8"]),
        ("d3c5e6d2c2f5d1f3e3f4g5f2c4c1", "b6", "attacked_edge", ["c1", "b1"]),
    ],
)
def test_an_edge_fight_is_named(engine, moves, move, motif, named):
    reason = judged(engine, moves, move).reason
    assert reason.motif == motif
    assert all(square in str(reason.text) for square in named)


def test_a_corner_is_promised_only_with_the_move_that_leads_to_it(engine):
    position = board("--XOO-O- ---OOO-- -OOOOO-O ---XOXOO XXXXXO-O -X-XOO-- -----O-- --------")
    reason = judge(engine, position, Move("g2")).reason
    assert [(arrow.start, arrow.end) for arrow in reason.arrows] == [("e6", "c6"), ("c6", "h1")]
    assert reason.named == {"g2", "c6", "h1"}


def test_a_move_that_keeps_a_forced_wipeout_is_not_blamed(engine):
    moves = "d3c5f6f5b6f3g5c4g2f4e3e2d1g4c3g6h5h6h7f2g1f1h4e1d2h1h2c1g3c2b1b3a3a1b2h3"
    judgement = judged(engine, moves, "b4")
    assert (judgement.loss, judgement.score, judgement.exact) == (0, 64, True)


def random_comparisons(count):
    random = Random(0)
    for trial in range(count):
        size, rules = KINDS[trial % len(KINDS)]
        position = random_position(random, size, rules, random.randint(2, size * size))
        if len(position.legal_moves) > 1:
            exact = position.empties <= 12
            line, best_line = (
                [move, *random_line(position.play(move), random, 99 if exact else 9)]
                for move in random.sample(position.legal_moves, 2)
            )
            yield position, line, best_line, exact


@pytest.mark.slow
def test_every_candidate_is_true_of_any_two_lines_and_can_be_stored():
    forms = set()
    for case in random_comparisons(1000):
        for reason, *_ in candidates(Comparison(*case)):
            forms.add(checker.check(*case, reason))
            assert Reason.from_text(reason.to_text(), case[0].turn) == reason
    assert len(forms) > 0.8 * len(checker.FORMS)


def test_the_checker_knows_every_form_and_every_motif_has_one():
    worded = {id.removeprefix("reason.") for id in catalogue() if id.startswith("reason.")}
    assert worded == set(checker.FORMS)
    assert {form.partition(".")[0] for form in worded} == {*Motif, "hard"}


@pytest.mark.parametrize(
    ("form", "said"),
    [
        ("risky_squares.x_now", {"corner": "h1"}),
        ("risky_squares.c_now", {"corner": "a1"}),
        ("corners.opened", {"corner": "a1", "disc": "d4"}),
        ("corners.take", {}),
        ("mobility.few_replies", {"count": 1}),
        ("mobility.pass", {}),
        ("quiet_moves.quiet", {}),
        ("access.first", {}),
        ("counting.total", {"count": 58, "discs": 3, "more": 4}),
    ],
)
def test_the_checker_catches_a_false_reason(form, said):
    position = board("-------- -------- --OX---- ---XX--- ---OO--- -------- -------- --------")
    case = position, ["b2", "a1"], ["d6", "e3"], False
    lines = Comparison(*case)
    checker.check(*case, lines.fault("risky_squares.x_now", (), corner="a1"))
    with pytest.raises(AssertionError):
        checker.check(*case, lines.fault(form, (), best="d6", **said))
