"""`outflank match`: play engines or bots against each other, and say which is stronger."""

import math
import sys
import time
from itertools import count
from pathlib import Path
from typing import Annotated

import typer

from outflank.formats.atomic import file_error, refuse_own_input
from outflank.formats.reading import read_games
from outflank.hosts.cli.batch_options import Output, Scheduler, Workers
from outflank.hosts.cli.inputs import RulesOption, SizeOption
from outflank.hosts.home import database_path
from outflank.jobs.results import journal_of
from outflank.match.bots import BotFile
from outflank.match.contest import Match, entrants_for
from outflank.match.entrant import league_entrants
from outflank.match.league import LEG_GAMES, League
from outflank.match.openings import openings_from, own_openings
from outflank.match.report import as_json as json_report
from outflank.match.report import as_text
from outflank.match.sprt import Sprt
from outflank.messages import Message
from outflank.rules.errors import OutflankError, message_of
from outflank.rules.position import Position

_USUAL_GAMES = 100
_MOST_SPRT_GAMES = 10_000


def match(
    first: Annotated[str, typer.Argument(metavar="A", help="The player whose score is given.")],
    second: Annotated[
        str | None, typer.Argument(metavar="B", help="Its opponent.", show_default=False)
    ] = None,
    more: Annotated[
        list[str] | None,
        typer.Argument(metavar="C...", help="More players make it a league.", show_default=False),
    ] = None,
    games: Annotated[
        int | None,
        typer.Option(
            min=2,
            metavar="N",
            help="Two from each opening.",
            show_default="100; 10 a pair in a league; with --sprt, until the openings run out",
        ),
    ] = None,
    rate: Annotated[
        bool, typer.Option("--rate", help="Find A's rating on the ladder. B is not needed.")
    ] = False,
    sprt: Annotated[
        bool, typer.Option("--sprt", help="Stop as soon as it is known whether A is stronger.")
    ] = False,
    sprt_elo: Annotated[
        tuple[float, float] | None,
        typer.Option(
            metavar="LOW HIGH", help="The two leads that --sprt tells apart.", show_default="0 20"
        ),
    ] = None,
    openings: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Open as the games in this file do, in any format."),
    ] = None,
    opening_moves: Annotated[
        int | None,
        typer.Option(min=0, metavar="N", help="Length of an opening.", show_default="8 on 8x8"),
    ] = None,
    seed: Annotated[int, typer.Option(help="Picks the openings and the levels' choices.")] = 0,
    timeout: Annotated[
        float,
        typer.Option(metavar="SECONDS", help="An outside engine silent for this long forfeits."),
    ] = 60,
    move_time: Annotated[
        float | None,
        typer.Option(metavar="SECONDS", help="A bot that takes longer over a move forfeits."),
    ] = None,
    size: SizeOption = 8,
    rules: RulesOption = "othello",
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
    output: Output = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
) -> None:
    """Play A against B from paired openings, save the games as GGF, and give the result.

    A player is a level, an opponent of the ladder, or a Python file with a function
    bot(position); or engine: with a limit, or nboard: or gtp: with a command.
    With three or more, everybody plays everybody.

    Examples:
      outflank match mybot.py medium
      outflank match mybot.py --rate
      outflank match class/*.py --move-time 1
      outflank match "engine:nodes=20000 weights=new.npz" engine:nodes=20000 --sprt
      outflank match engine:depth=8 "gtp:gtp-rhino --level 3" --games 20
      outflank match engine:pace=1 "nboard:depth=10 folder=ntest ./ntest x"
    """
    if not 0 < timeout < math.inf:
        raise OutflankError(Message("match.timeout", timeout=timeout))
    test = Sprt(*sprt_elo or (0, 20)) if sprt or sprt_elo else None
    if rate and test:
        raise OutflankError(Message("match.rate_and_sprt"))
    if more and (rate or test):
        raise OutflankError(Message("match.league.two_only"))
    wanted = games or (_MOST_SPRT_GAMES if test else LEG_GAMES if more else _USUAL_GAMES)
    if openings is None:
        starts = own_openings(Position.start(size, rules), opening_moves, seed, wanted // 2, output)
    else:
        try:
            played = read_games(openings, size=size, rules=rules)
            starts = openings_from(played, opening_moves, seed)
        except OSError as error:
            raise file_error(error, openings) from None
    if test and not games:
        wanted = 2 * len(starts)  # A repeated game would count as new evidence.
    contest: Match | League
    if second is not None and more:
        everybody = league_entrants([first, second, *more], move_time)
        contest = League(everybody, starts, wanted, seed, timeout)
    else:
        entrants = entrants_for(first, second, rate, move_time)
        contest = Match(entrants, starts, wanted, seed, timeout, rate, test)
    contest.check(is_local=scheduler is None)
    if len(starts) < wanted // 2:
        note = Message("match.shared_openings", pairs=wanted // 2, openings=len(starts))
        print(note, file=sys.stderr)
    if output:
        bots = (each.bot for each in contest.entrants)
        refuse_own_input(output, [bot.path for bot in bots if isinstance(bot, BotFile)])
    saved = output or _new_file()
    try:
        contest.play(saved, workers, scheduler)
    finally:
        if contest.has_begun and isinstance(contest, League):
            print(contest.as_json(saved) if as_json else contest.as_text(saved))
        elif contest.has_begun and isinstance(contest, Match):
            print((json_report if as_json else as_text)(contest, saved))
        elif output is None:
            saved.unlink(missing_ok=True)
            journal_of(saved).unlink(missing_ok=True)


def _new_file() -> Path:
    """Claim a file in the data folder, so that no match is lost for want of `-o`."""
    folder, stamp = database_path().with_name("matches"), time.strftime("%Y-%m-%d-%H%M%S")
    for number in count(1):
        path = folder / (f"{stamp}.ggf" if number == 1 else f"{stamp}-{number}.ggf")
        try:
            folder.mkdir(parents=True, exist_ok=True)
            path.touch(exist_ok=False)
        except OSError as error:
            if path.exists():
                continue
            fault = message_of(file_error(error, path)) + Message("match.give_output")
            raise OutflankError(fault) from None
        break
    return path
