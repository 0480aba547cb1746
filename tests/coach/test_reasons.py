import re
from dataclasses import replace
from random import Random

import pytest

from outflank import Color, Game, Move, Position
from outflank.coach.judge import judge
from outflank.coach.motifs import Motif
from outflank.coach.reasons.causes import Causes
from outflank.coach.reasons.comparison import Comparison, Line, claim
from outflank.coach.reasons.explain import Idea, candidates, strongest, worded
from outflank.coach.reasons.reason import Arrow, Reason
from outflank.coach.reasons.strength import _WORDING, chance, plainness
from outflank.messages import catalogue
from tests.coach import checker
from tests.coach.boards import KINDS, board, random_line, random_position


def judged(engine, moves, move):
    return judge(engine, Game.from_transcript(moves).position, Move(move))


@pytest.mark.parametrize(
    ("moves", "move", "motif", "named"),
    [
        ("d3c3c4e3f2b4d2c2f5f3f4e2e1g4b3g2c5g6a3d6e7a4", "g1", "wedge", ["f1", "h1"]),
        (
            "d3c5f6d2c4f3e2b4d1f5c3f7d6c6a4c2b2f1c7b1e3b7b3a3g5a1b6h5a2e1a8b8e6a7g4g3c8a5h3c1b5e7",
            "g6",
            "growing",
            ["a8", "a6"],
        ),
        ("d3c5e6d2c2f5d1f3e3f4g5f2c4c1", "b6", "attacked_edge", ["c1", "b1"]),
    ],
)
def test_an_edge_fight_is_named(engine, moves, move, motif, named):
    reason = judged(engine, moves, move).reason
    assert reason.motif == motif
    assert all(square in str(reason.text(None)) for square in named)


def test_a_corner_is_promised_only_with_the_move_that_leads_to_it(engine):
    position = board("--XOO-O- ---OOO-- -OOOOO-O ---XOXOO XXXXXO-O -X-XOO-- -----O-- --------")
    reason = judge(engine, position, Move("g2")).reason
    assert [(arrow.start, arrow.end) for arrow in reason.fault.arrows] == [("c6", "h1")]
    assert (reason.fault.plies, set(reason.named)) == (2, {"c6", "h1"})


WALL = "c4e3f4c5e6d6b5b4d3f5b6f6c6g5b3d2h5g6c3g4d7c8e8c7e7c2"


@pytest.mark.parametrize(
    ("moves", "move", "better", "said", "unsaid"),
    [
        (
            "f5d6c3d3c4f4c5b3c2e3d2c6b4a3g3f3e6g4e2f2e1h3g5f1g1c1h4f7e7f8d7e8h2g6f6d1b1h6b6b5c7b8"
            "a6a5d8c8b7h5h7a8a7",
            *("b2", "g7", "the last move in that hole of three", "X-square"),
        ),
        (
            "f5f4e3d6f3g5f6g4e6e2g3d7e7f8h3f7h6g6h7h5h4f2d3c2f1d2d8e8g8g7c6g2h8c4h2c5c7b6b3c3",
            *("b4", "h1", "b4 flips 5 discs, and breaks through White’s wall", "misses"),
        ),
        (
            "f5d6c3d3c4f4c5b3c2e6c6b4b5d2e3a6f3f6f7d7c1e2d1f1f2g5h6g6h5g4g3f8",
            *("e8", "c7", "White answers d8, you must move again", "takes it"),
        ),
        (
            "f5d6c5f4e3c4d3e6c3b4f3d2c1e1c2e2b3f2a5a3d7d1f1d8b1e7b6b5a6g5g4h4c6g3h3h2",
            *("f6", "g6", "f6 flips 6 discs.* builds a wall.* g6 flips just one disc", "inner"),
        ),
        (WALL, "f7", "d8", "f7 gives White 12 moves.* d8 leaves White only 8", "safe"),
        (
            f"{WALL}f7g8h3g3h2f3h4h7f2g7f8d8e2f1d1",
            *("e1", "h6", "plays c1 and flips f4, your only route to h6", "region"),
        ),
    ],
)
def test_a_reason_tells_the_two_moves_apart(engine, moves, move, better, said, unsaid):
    each = judged(engine, moves, move)
    assert each.better == better
    assert re.search(said, str(each.explanation))
    assert unsaid not in str(each.explanation)
    checker.check(each.position, each.line, each.better_line, each.exact, each.reason)


@pytest.mark.parametrize(
    ("rows", "move", "said"),
    [
        (
            "-X-X-XXX --XXXXXX -XXXXXXX -XXXXXXX --XXXXOX -XXXX--X X--X---X --XO---- O",
            *("b8", "Black plays g6, and the game ends early"),
        ),
        (
            "----O--- ----OO-- ---OOOO- --OOOO-- ---OOXO- ----OX-- ----OX-- -------- O",
            *("g4", "g4 lets the game go on. f8 flips every disc"),
        ),
        (
            "--XXXXX- --XOOOOX OOOOXOO- OOOXOXOO OOXOXXOO OXOOX-OO X-OOOX-- --O-XXX- X",
            *("h3", "threatening to take the a8 corner, and h3 gives away h1 as well"),
        ),
        (
            "--XX---- OOXX---- -OXX-O-- XXOXX--- -XXOXXXX --X-O--- -X-O-O-- X-X-O--- X",
            *("b1", "misses a free corner, and shuts your way to it by flipping b2"),
        ),
    ],
)
def test_the_worst_that_a_move_does_is_the_reason(engine, rows, move, said):
    each = judge(engine, Position.parse(rows), Move(move))
    assert said in str(each.explanation)
    assert each.is_clear
    checker.check(each.position, each.line, each.better_line, each.exact, each.reason)


@pytest.mark.parametrize(
    ("rows", "move", "untrue"),
    [
        # The better b2 lets White take a1 at once.
        (
            "--OOOOO- O--XXO-X OOXXXXXX OXOXXXXX OOXOXOXX OOOOOOXX --OOOO-- -OOOOOO- X",
            "b7",
            "out of a1",
        ),
        # The better g6 flips the discs that f4 needs.
        ("-------- -------- ----O--- ---OO-XX ---OOXX- ---OXX-- --OOXO-- ---X-OO- O", "f4", "wait"),
        # White can take h8 already.
        ("-OOOOO-- X-OXXO-- XXXXOXXX XXXOXOXO XXOXXXOO -OXOXXO- O-OXOXX- -O-XXXX- O", "h2", "wins"),
        # This move reaches h8 too.
        ("--OOOO-- --OOOO-- XXXXXXXX -XXXXOX- XXXXXOXO OOXOOXXO --OOOOX- --OOOO-- O", "h4", "miss"),
        # A wedge at g1 makes h1 cost a1.
        (
            "-XXXXX-- --XXXXOO XXXXXOO- XXXXXXO- ---OXOXO ---OOXOO ---OXX-O -----X-- X",
            "c5",
            "free corner",
        ),
    ],
)
def test_no_wording_says_what_the_board_denies(engine, rows, move, untrue):
    each = judge(engine, Position.parse(rows), Move(move))
    reasons = every_reason((each.position, each.line, each.better_line, each.exact))
    assert not [x for x in (each.reason, *reasons) if untrue in str(x.text(None))]


def test_a_reason_that_a_far_better_move_shares_is_weaker(engine):
    position = board("-------- -------- --OX---- ---XX--- ---OO--- -------- -------- --------")
    lines = Comparison(position, ["b2", "a1"], ["d6", "e3"], False)
    [corner] = [each for each in candidates(lines) if each.square == "a1"]
    causes = Causes(engine, position, Move("b2"), Move("d6"), 20)
    shared = corner._replace(shared_by=lambda _: True)
    assert strongest([shared], causes).strength < strongest([corner], causes).strength


def test_a_reason_with_no_clarity_left_is_rated_as_hopeless():
    position = board("-------- -------- --OX---- ---XX--- ---OO--- -------- -------- --------")
    lines = Comparison(position, ["b2", "a1"], ["d6", "e3"], False)
    assert chance(plainness(lines, candidates(lines)[0]._replace(clarity=-0.1))) < 0.01


def test_only_the_player_who_made_the_move_is_called_you(engine):
    reason = judged(engine, f"{WALL}f7g8h3g3h2f3h4h7f2g7f8d8e2f1d1", "e1").reason
    assert "your only route" in str(reason.text(Color.WHITE))
    assert "White’s only route" in str(reason.text(Color.BLACK))
    assert "あなた" in reason.text(Color.WHITE).render("ja")
    assert "あなた" not in reason.text(Color.BLACK).render("ja")


def test_a_fault_that_another_good_move_shares_is_not_given(engine):
    position = board("-------- -------- --OX---- ---XX--- ---OO--- -------- -------- --------")
    lines = Comparison(position, ["b2", "a1"], ["d6", "e3"], False)
    corner = [each for each in candidates(lines) if each.square == "a1"]
    causes = Causes(engine, position, Move("b2"), Move("d6"), 20)
    assert strongest(corner, causes).motif is Motif.RISKY_SQUARES
    assert strongest(corner, causes, [Line(position, ["b2", "a1"])]) is None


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


def every_reason(case):
    lines = Comparison(*case)
    return [worded(lines, Idea(each.motif, each.square)) for each in candidates(lines)]


@pytest.mark.slow
def test_every_candidate_is_a_true_difference_of_any_two_lines_in_both_languages():
    forms, motifs = set(), set()
    for case in random_comparisons(600):
        for reason in every_reason(case):
            checker.check(*case, reason)
            assert not re.search("[A-Za-z]{3}", reason.text(None).render("ja"))
            said = reason.fault, reason.harm, reason.remedy, reason.aside
            forms |= {claim.form for claim in said if claim}
            motifs.add(reason.motif)
    assert len(forms) > 0.8 * len(checker.FORMS)
    assert motifs >= set(Motif) - {Motif.STONER_TRAP, Motif.UNBALANCED_EDGE}


def test_every_form_with_a_weight_is_in_the_catalogue():
    ids = {re.sub("^(reply|better):", "worth.", phrase) for phrase in _WORDING}
    assert {f"reason.{each}" for each in ids} <= set(catalogue())


def test_the_checker_knows_every_form():
    kinds = ("reason.fault.", "reason.missed.", "reason.harm.", "reason.remedy.", "reason.aside.")
    worded = {id.removeprefix("reason.") for id in catalogue() if id.startswith(kinds)}
    assert worded == set(checker.FORMS)
    worths = {id.removeprefix("reason.worth.") for id in catalogue() if "reason.worth." in id}
    assert worths == set(checker.WORTHS)


@pytest.mark.parametrize(
    "wrong",
    [
        {"fault": claim("fault.x_now", corner="h1")},
        {"fault": claim("fault.c_now", corner="a1")},
        {"fault": claim("fault.opened", corner="a1", disc="d4")},
        {"fault": claim("fault.x_now", (), (Arrow("e5", "h8", Color.WHITE),), corner="a1")},
        {"fault": claim("fault.replies", count=1)},
        {"remedy": claim("remedy.corner")},
        {"remedy": claim("remedy.pass")},
        {"remedy": claim("remedy.first")},
        {"aside": claim("aside.corner")},
    ],
)
def test_the_checker_catches_a_false_reason(wrong):
    position = board("-------- -------- --OX---- ---XX--- ---OO--- -------- -------- --------")
    case = position, ["b2", "a1"], ["d6", "e3"], False
    true = every_reason(case)[0]
    checker.check(*case, true)
    with pytest.raises(AssertionError):
        checker.check(*case, replace(true, **wrong))


def test_the_checker_catches_a_fault_that_a_good_move_has_too():
    start = Position.start().play("f5")
    case = start, ["f6", "e6"], ["d6", "c5"], False
    lit = [start.play(move).legal_moves for move in ("f6", "d6")]
    claims = claim("fault.replies", lit[0], count=4), claim("remedy.replies", lit[1], count=5)
    reason = Reason(Color.WHITE, "f6", "d6", Motif.MOBILITY, *claims)
    checker.check(*case, reason)
    with pytest.raises(AssertionError):
        checker.check(*case, reason, peers=[["f6", "c4"]])
