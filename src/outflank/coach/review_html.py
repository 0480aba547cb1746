"""A review as a notebook shows it: a graph of the score, and a table of the mistakes."""

from html import escape
from typing import TYPE_CHECKING

from outflank.messages import Message

if TYPE_CHECKING:
    from outflank.coach.game_review import Review

_WIDTH, _HEIGHT, _MARGIN = 600, 160, 30
_LEFT = '<td style="text-align:left">'


def review_html(review: "Review") -> str:
    """Return HTML with no script, in the colours of the page around it."""
    keys = "move", "best", "loss", "score", "reason"
    rows = ["".join(f'<th style="text-align:left">{_say(key)}' for key in keys)]
    for number, each in enumerate(review.moves, 1):
        if each.reason or number in review.key_moments:
            loss = f"{'' if each.exact else '≈'}{each.loss}"
            cells = (
                f"{number}.\xa0{each.move}",
                each.best,
                loss,
                f"{each.black_score:+}",
                each.reason,
            )
            rows.append("".join(_LEFT + escape(cell or "") for cell in cells))
    black, white = (
        _say("lost", name=getattr(review, side) or Message(f"common.{side}"), discs=lost)
        for side, lost in review.discs_lost.items()
    )
    table = f"<table><tr>{'<tr>'.join(rows)}</table>" if len(rows) > 1 else ""
    return f"<div><p>{black}<br>{white}</p>{_graph(review)}{table}</div>"


def _graph(review: "Review") -> str:
    scores = [each.black_score for each in review.moves]
    reach = max(8, *map(abs, scores), 0)

    def point(number: int, score: int) -> tuple[int, int]:
        across = _MARGIN + (_WIDTH - 2 * _MARGIN) * number / max(len(scores), 1)
        return round(across), round(_HEIGHT / 2 - (_HEIGHT / 2 - 16) * score / reach)

    points = [point(number, score) for number, score in enumerate(scores, 1)]
    line, middle = " ".join(f"{x},{y}" for x, y in points), _HEIGHT // 2
    parts = [
        f'<path d="M{_MARGIN} {middle}H{_WIDTH - _MARGIN}" stroke="gray"/>',
        f'<polyline points="{line}" fill="none" stroke="#2e8b57" stroke-width="2"/>',
        f'<text y="12">{Message("common.black")} +{reach}</text>',
        f'<text y="{_HEIGHT - 2}">{Message("common.white")} +{reach}</text>',
    ]
    for number in review.key_moments:
        x, y = points[number - 1]
        parts.append(f'<circle cx="{x}" cy="{y}" r="4" fill="#d9822b"/>')
        parts.append(f'<text x="{x + 6}" y="{y - 4}">{number}</text>')
    return (
        f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" style="max-width:{_WIDTH}px" font-size="12" '
        f'fill="currentColor" role="img" aria-label="{_say("graph")}">{"".join(parts)}</svg>'
    )


def _say(key: str, **arguments: object) -> str:
    return escape(str(Message(f"notebook.{key}", **arguments)))
