"""Checks the coach's reasons against the board, using `outflank.rules` and nothing of the coach.

Each form in reason.toml has a test of what its words state, on the line that it speaks of. Then
the reason must be a difference: its fault, put to the better move's line, must fail there.
"""

import re
from inspect import signature

from tests.coach.checker import asides, corners, edges, endgame, mobility, replies  # noqa: F401
from tests.coach.checker.forms import FORMS
from tests.coach.checker.shapes import WORTHS
from tests.coach.geometry import Play, between, flipped_by

NO_CORNER_LOST = ("fault.growth", "fault.fed", "fault.c_square")


def check(position, line, better_line, exact, reason, peers=()):
    """Raise AssertionError unless a reason is true, short and a difference.

    `peers` are the lines of other moves as good as the better one. None may have the fault.
    """
    played, better = Play(position, line), Play(position, better_line)
    text = str(reason.text(position.turn))
    try:
        assert text.count(". ") <= 2
        assert played.move in text
        assert better.move in text
        assert not re.search(r"\byour?\b", str(reason.text(position.turn.opponent)), re.I)
        assert exact or reason.motif not in ("parity", "counting", "swindle", "closed_region")
        for own, claims in (
            (played, (reason.fault, reason.harm)),
            (better, (reason.remedy, reason.aside)),
        ):
            for claim in filter(None, claims):
                _check_claim(claim, own, played, better)
                _check_marks(claim, own)
        assert not reason.harm or not _holds(reason.harm, better, played, better)
        for good in (better, *(Play(position, peer) for peer in peers)) if reason.motif else ():
            assert not _has_fault(reason.fault, good, played, better)
    except (AssertionError, ValueError) as error:
        raise AssertionError(f"false of {position} with {line}, {better_line}: {text}") from error


def _check_claim(claim, own, played, better):
    test = FORMS[claim.form]
    known = {"name": claim.form.partition(".")[2], "lit": set(claim.squares)}
    known |= {"played": played, "better": better, **claim.said}
    test(own, **{key: known[key] for key in signature(test).parameters if key in known})
    if worth := claim.said.get("worth"):
        is_reply = claim.form.startswith(("fault", "harm"))
        assert WORTHS[worth.id.rpartition(".")[2]](
            Play(own.after, [own.reply]) if is_reply else own, worth.arguments["count"]
        )
    if plays := claim.said.get("plays"):
        assert own.plays(own.you, claim.said["reply"])
        assert plays.id.endswith("now") == (own.reply == claim.said["reply"])
    if (gets := claim.said.get("gets")) and gets.id.endswith("flipped"):
        assert gets.arguments["disc"] in own.around(claim.said["reply"])[0].flips(
            claim.said["reply"]
        )
    if takes := claim.said.get("takes"):
        assert own.plays(own.you, claim.said["corner"]) or takes.id.endswith("later")


def _has_fault(fault, good, played, better):
    if (
        fault.form.startswith("fault")
        and "corner" in fault.said
        and fault.form not in NO_CORNER_LOST
    ):
        taken = [*played.line, fault.said["corner"]].index(fault.said["corner"])
        # Losing it as soon is the same fault, by whatever means.
        if good.plays(good.you, fault.said["corner"], within=min(taken, 8) + 1):
            return True
    return _holds(fault, good, played, better)


def _holds(claim, own, played, better):
    try:
        _check_claim(claim, own, played, better)
    except (AssertionError, ValueError):
        return False
    return True


def _check_marks(claim, own):
    """An arrow shows the move just made on the board shown, or one that could be made there."""
    board, before = own.board(claim.plies), own.board(claim.plies - 1)
    for start, end, side in claim.arrows:
        source = before if end == own.line[claim.plies - 1] else board
        assert source.color_at(start) is side
        assert set() < set(between(start, end)) <= flipped_by(source, side, end)
