"""A review, and a report on many games, as text."""

from collections.abc import Sequence
from textwrap import fill

from outflank.coach.form import Phase
from outflank.coach.judgement import Judgement
from outflank.coach.moments import remarks
from outflank.coach.report import Level, PlayerReport
from outflank.coach.review import discs_lost
from outflank.coach.story import story
from outflank.coach.summary import Summary
from outflank.formats.details import printable
from outflank.messages import Message
from outflank.rules.color import Color
from outflank.rules.game import Game

_WIDTH = 80
_BAR = 8  # Characters on each side of level, for a margin of half the board.


def review_text(game: Game, judgements: Sequence[Judgement], summary: Summary) -> str:
    """Return a table of the moves with a graph of the score, and then what mattered most."""
    black, white = game.position.counts
    names = {side: getattr(game, side) or _side(side) for side in Color}
    heading = "printed.game" if game.position.is_over else "printed.unfinished"
    lines: list[object] = [Message(heading, **names, score=f"{black}-{white}"), ""]
    if not judgements:
        return _joined([*lines, Message("printed.no_moves")])
    move, loss, best, score = (
        str(Message(f"printed.column.{name}")) for name in ("move", "loss", "best", "score")
    )
    sides = f"{_side(Color.WHITE):>{_BAR}} {_side(Color.BLACK)}"
    lines.append(f"{move:<14}{loss:>5}  {best:<4}  {score:>5}  {sides}")
    lines += [_row(number, each) for number, each in enumerate(judgements, start=1)]
    lost = {side.value: discs_lost(judgements[summary.given :], side) for side in Color}
    lines += ["", fill(str(Message("printed.about_scores")), _WIDTH), ""]
    if summary.given:
        lines.append(Message("printed.given", count=summary.given))
    if None not in summary.skill.values():
        lines.append(Message("printed.skill", **summary.skill))
    lines += [Message("printed.discs_lost", **lost), ""]
    moments = summary.moments_of(None)
    lines.append(Message("printed.moments" if moments else "printed.no_moments"))
    for moment in moments:
        each = judgements[moment.index]
        text = " ".join(map(str, filter(None, [each.explanation, *remarks(moment, each)])))
        lines.append(_item(moment.index + 1, _by(moment.side, text)))
    if summary.finds:
        lines += ["", Message("printed.finds")]
    for find in summary.finds:
        praise = find.praise(judgements[find.index], find.side)
        lines.append(_item(find.index + 1, _by(find.side, praise)))
    lines += ["", Message("printed.stories")]
    lines += [_item(None, _by(side, story(judgements, summary.moments, side))) for side in Color]
    return _joined(lines)


def report_text(players: Sequence[PlayerReport]) -> str:
    """Return a table of the players, and then each one's habits and turning points."""
    columns = ("player", "games", "results", "skill", *Phase, "accuracy")
    rows = [[str(Message(f"report.column.{name}")) for name in columns], *map(_figures, players)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines: list[object] = [
        "  ".join([name.ljust(widths[0]), *map(str.rjust, rest, widths[1:])])
        for name, *rest in rows
    ]
    lines += ["", fill(str(Message("report.about")), _WIDTH)]
    for player in players:
        lines += ["", printable(str(player.name))]
        habits = [
            Message("report.habit", motif=each.motif.label, count=each.mistakes)
            for each in player.habits
        ]
        said = [Message("report.habits", habits=habits) if habits else Message("report.no_habits")]
        said += [Message("report.turning_point", **vars(each)) for each in player.turning_points]
        lines += [_item(None, each) for each in said]
    return _joined(lines)


def _figures(player: PlayerReport) -> list[str]:
    levels = [Level(player.skill, player.accuracy), *player.phases.values()]
    return [
        printable(str(player.name)),
        str(player.games),
        f"{player.wins}-{player.draws}-{player.losses}",
        *("-" if level.skill is None else str(level.skill) for level in levels),
        "-" if player.accuracy is None else f"{player.accuracy}%",
    ]


def _row(number: int, each: Judgement) -> str:
    mark = "" if each.exact else "~"
    loss, best = (f"{mark}{each.loss}", each.best) if each.loss else ("", "")
    score = f"{mark}{each.black_score:+}" if each.black_score else f"{mark}0"
    length = min(_BAR, -(-abs(each.black_score) * 2 * _BAR // each.position.size**2))
    left, right = ("", "#" * length) if each.black_score > 0 else ("o" * length, "")
    move = f"{number:>2}. {_side(each.position.turn)} {each.move}"
    return f"{move:<14}{loss:>5}  {best:<4}  {score:>5}  {left:>{_BAR}}|{right}"


def _item(number: int | None, text: Message) -> str:
    first = "  - " if number is None else f"{number:>4}. "
    return fill(
        printable(str(text)), _WIDTH, initial_indent=first, subsequent_indent=" " * len(first)
    )


def _by(side: Color, text: Message | str) -> Message:
    return Message("printed.by", side=_side(side), text=text)


def _side(side: Color) -> str:
    return str(Message(f"common.{side}"))


def _joined(lines: Sequence[object]) -> str:
    return "".join(f"{line}\n" for line in lines)
