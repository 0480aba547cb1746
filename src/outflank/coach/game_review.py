"""A game's review as a program sees it, and as `outflank review --json` prints it."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field

from outflank.coach.judge import ESTIMATE, TABLE_MB
from outflank.coach.judgement import Judgement
from outflank.coach.motifs import Motif
from outflank.coach.review import discs_lost, given_moves, judge_game
from outflank.coach.review_html import review_html
from outflank.coach.story import story
from outflank.coach.summary import Summary, summarise
from outflank.engine.limit import Limit
from outflank.facade import Engine
from outflank.rules.color import Color
from outflank.rules.game import Game
from outflank.rules.move import Move


@dataclass(frozen=True)
class ReviewedMove:
    """A move that placed a disc.

    Attributes:
        best: The best move: `move` itself if none is better.
        better: The move that the reason recommends; None if there is no reason.
        loss: How many discs better the best move is.
        exact: Whether the loss and the score are proven.
        black_score: Black's final margin after the move, with best play.
        reason: Why the move is worse, in English; None if it is not noticeably worse.
        motif: The idea in the reason, if it has one.
    """

    move: Move
    best: Move
    better: Move | None
    loss: int
    exact: bool
    black_score: int
    reason: str | None
    motif: Motif | None


@dataclass(frozen=True)
class Review:
    """A reviewed game.

    Attributes:
        key_moments: The numbers, from 1, of up to three mistakes to learn from: the move that
            lost the game, and then the costliest.
        skill: Each side's play on the scale of `OPPONENTS`. It is None for a side with hardly
            a choice, and in any game but 8x8 Othello.
        story: How the game went for each side, and one thing to check next time.
    """

    black: str
    white: str
    moves: list[ReviewedMove] = field(repr=False)
    discs_lost: dict[Color, int]
    key_moments: list[int]
    skill: dict[Color, int | None]
    story: dict[Color, str]

    @classmethod
    def of(cls, game: Game, judgements: Sequence[Judgement], summary: Summary) -> "Review":
        """Return the review that some judgements and their summary make."""
        return cls(
            game.black,
            game.white,
            list(map(_reviewed, judgements)),
            {side: discs_lost(judgements[summary.given :], side) for side in Color},
            [each.index + 1 for each in summary.moments_of(None)],
            summary.skill,
            {side: str(story(judgements, summary.moments, side)) for side in Color},
        )

    _repr_html_ = review_html


def review(game: Game, limit: Limit = ESTIMATE, *, engine: Engine | None = None) -> Review:
    """Judge every move of a game, and explain its mistakes.

    The endgame is solved, and `limit` bounds the search of each earlier move. Pass an `engine`
    to save making one for each game; its table is cleared.

    >>> reviewed = review(Game.from_transcript("b1a1a2c1d4c4", size=4))
    >>> last = reviewed.moves[-1]
    >>> print(last.move, last.loss > 0, last.exact)
    c4 True True
    """
    with nullcontext(engine) if engine else Engine(table_mb=TABLE_MB) as judging:
        judgements = judge_game(judging, game, limit)
        return Review.of(game, judgements, summarise(judging, judgements, given_moves(game)))


def _reviewed(each: Judgement) -> ReviewedMove:
    better, reason = (each.better, str(each.explanation)) if each.reason else (None, None)
    return ReviewedMove(
        each.move, each.best, better, each.loss, each.exact, each.black_score, reason, each.motif
    )
