"""`outflank match`: play two engines against each other, and say which is stronger."""

import json
import math
import sys
import time
from itertools import count
from pathlib import Path
from typing import Annotated

import typer

from outflank.formats.reading import read_games
from outflank.hosts.cli.batch_options import Output, Scheduler, Workers
from outflank.hosts.cli.inputs import RulesOption, SizeOption
from outflank.hosts.home import database_path
from outflank.lab.match.contest import Match
from outflank.lab.match.entrant import read_entrant, tell_apart
from outflank.lab.match.openings import openings_from, own_openings
from outflank.lab.match.tally import Tally, elo
from outflank.lab.spread.results import journal_of
from outflank.rules.errors import OutflankError
from outflank.rules.position import Position

_REASONS_SHOWN = 10


def match(
    first: Annotated[str, typer.Argument(metavar="A", help="The player whose score is given.")],
    second: Annotated[str, typer.Argument(metavar="B", help="Its opponent.")],
    games: Annotated[int, typer.Option(min=2, metavar="N", help="Two from each opening.")] = 100,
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
    size: SizeOption = 8,
    rules: RulesOption = "othello",
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
    output: Output = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
) -> None:
    """Play A against B from paired openings, save the games as GGF, and give the result.

    A player is a level, or engine: with a limit, or nboard: or gtp: with a command.

    Examples:
      outflank match hard medium
      outflank match engine:depth=8 "gtp:gtp-rhino --level 3" --games 20
      outflank match engine:pace=1 "nboard:depth=10 folder=ntest ./ntest x"
    """
    if not 0 < timeout < math.inf:
        raise OutflankError(f"--timeout must be above zero and finite: {timeout}.")
    entrants = tell_apart(read_entrant(first), read_entrant(second))
    if openings is None:
        starts = own_openings(Position.start(size, rules), opening_moves, seed, games // 2)
    else:
        try:
            played = read_games(openings, size=size, rules=rules)
            starts = openings_from(played, opening_moves, seed)
        except OSError as error:
            raise OutflankError(f"Cannot read {openings}: {error.strerror}.") from None
    contest = Match(entrants, starts, games, seed, timeout)
    contest.check(is_local=scheduler is None)
    if len(starts) < games // 2:
        print(
            f"Note: {games // 2} pairs share {len(starts)} different openings. "
            "If the players repeat their games, the interval is too narrow.",
            file=sys.stderr,
        )
    saved, tally = output or _new_file(), Tally()
    names = entrants[0].name, entrants[1].name
    try:
        contest.play(tally, saved, workers, scheduler)
    finally:
        if tally.games:
            print((_as_json if as_json else _as_text)(names, tally, saved))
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
            raise OutflankError(f"Cannot write {path}: {error.strerror}. Give -o FILE.") from None
        break
    return path


def _as_text(names: tuple[str, str], tally: Tally, output: Path) -> str:
    low, high = tally.interval
    rating, least, most = _ratings(tally)
    margin = tally.mean_margin
    rows = [
        ("Games", f"{tally.games}: {tally.wins} won, {tally.draws} drawn, {tally.losses} lost"),
        ("Score", f"{tally.score:.1%} (95% interval {low:.1%} to {high:.1%})"),
        ("Elo", f"{rating:+z.0f} (95% interval {least:+z.0f} to {most:+z.0f})"),
        ("Discs", "no game was played out" if margin is None else f"{margin:+z.1f} a game"),
    ]
    for name, seconds in zip(names, tally.seconds, strict=True):
        rows.append(("Time", f"{seconds:.2f} s, {seconds / tally.games:.3f} s a game: {name}"))
    commonest = tally.forfeits.most_common(_REASONS_SHOWN)
    rows += [("Forfeit", f"{number} x {reason}") for reason, number in commonest]
    if others := tally.forfeits.total() - sum(number for _, number in commonest):
        rows.append(("Forfeit", f"{others} more, whose reasons are saved with the games"))
    rows.append(("Saved", str(output)))
    return "\n".join([" against ".join(names), *(f"{label:8}{text}" for label, text in rows)])


def _as_json(names: tuple[str, str], tally: Tally, output: Path) -> str:
    rating, *bounds = (round(r, 1) if math.isfinite(r) else None for r in _ratings(tally))
    result = {
        "players": names,
        "games": tally.games,
        "wins": tally.wins,
        "draws": tally.draws,
        "losses": tally.losses,
        "score": tally.score,
        "score_interval": [round(bound, 4) for bound in tally.interval],
        "elo": rating,
        "elo_interval": bounds,
        "mean_margin": tally.mean_margin,
        "seconds": [round(seconds, 4) for seconds in tally.seconds],
        "forfeits": tally.forfeits,
        "file": str(output),
    }
    return json.dumps(result)


def _ratings(tally: Tally) -> list[float]:
    return [elo(score) for score in (tally.score, *tally.interval)]
