"""A try at finding a move, and the boards that show why, for reviews and for practice."""

from collections.abc import Sequence
from typing import TypedDict

from outflank.app.lines import Frame, line_frames, transcript
from outflank.coach.judgement import Judgement
from outflank.coach.motifs import Motif
from outflank.coach.reasons.reason import Arrow
from outflank.coach.retry import Attempt
from outflank.messages import Message
from outflank.rules.color import Color
from outflank.rules.move import Move
from outflank.rules.position import Position


class SceneView(TypedDict):
    """Some moves to play out, what is said of them, and the marks for the last frame."""

    text: Message
    frames: list[Frame]
    squares: Sequence[Move]
    arrows: Sequence[Arrow]


class AttemptView(SceneView):
    """The verdict on a try. Its marks are for the frame of the try, if `defence` follows.

    `defence` is the opponent's answer in an endgame that is played out, until it is `finished`.
    After a right try, `why` shows the mistake and then the better move.
    """

    verdict: str
    motif: Motif | None
    defence: list[Frame]
    finished: bool
    why: list[SceneView]


def attempt_view(
    position: Position, attempt: Attempt, reader: Color | None, plays_on: bool = False
) -> AttemptView:
    """Return an attempt's view. With `plays_on`, a right try in a proven ending is answered."""
    is_right, claim = attempt.verdict == "right", attempt.claim
    plies = claim.plies if claim and not is_right else 1
    squares, arrows = claim.marks(plies) if claim else ((), ())
    goes_on = plays_on and is_right and attempt.exact
    rest = line_frames(position, transcript(attempt.line))[2:] if goes_on else []
    own_turn = next((n for n, x in enumerate(rest) if x["color"] is position.turn), len(rest))
    return {
        "verdict": attempt.verdict,
        "text": attempt.text,
        "motif": attempt.motif,
        "frames": line_frames(position, transcript(attempt.line[:plies])),
        "squares": squares,
        "arrows": arrows,
        "defence": rest[:own_turn],
        "finished": own_turn == len(rest),
        "why": _scenes(attempt.mistake, reader) if attempt.mistake else [],
    }


def _scenes(mistake: Judgement, reader: Color | None) -> list[SceneView]:
    if not (reason := mistake.reason):
        return []
    return [
        {
            "text": text,
            "frames": line_frames(mistake.position, transcript(line[: claim.plies])),
            "squares": claim.squares,
            "arrows": claim.arrows,
        }
        for line, claim, text in (
            (mistake.line, reason.fault, reason.fault_text(reader)),
            (mistake.better_line, reason.remedy, reason.remedy_text(reader)),
        )
    ]
