"""The site's engine against Egaroucid for Web, at equal processor time, both under Node.

python -m benchmarks.site_match site --egaroucid FOLDER --level 8 --games 200

FOLDER holds ai.js and ai.wasm, from docs/en/web of Nyanyan/Egaroucid.
"""

import argparse
import json
import subprocess
from pathlib import Path

from outflank import Color, Position
from outflank.match.openings import own_openings, pairings
from outflank.match.record import GameSummary
from outflank.match.referee import Pace
from outflank.match.score import Score
from tests.hosts.browser.sites import PYODIDE

_WARM_UP_GAMES = 2  # WebAssembly is optimised only once it has run for a while.


def _ask(players: subprocess.Popen, *request: object) -> tuple[str, float]:
    print(json.dumps(request), file=players.stdin, flush=True)
    return json.loads(players.stdout.readline())


def _play(
    players: subprocess.Popen, position: Position, ours: Color, clock: float, level: int
) -> GameSummary:
    _ask(players, "ours", "", 0)  # Empties the table.
    seconds = dict.fromkeys(Color, 0.0)
    while moves := position.legal_moves:
        move, spent = moves[0], 0.0
        if len(moves) > 1 and position.turn is ours:
            move, spent = _ask(players, "ours", str(position), max(clock - seconds[ours], 1e-4))
        elif len(moves) > 1:
            move, spent = _ask(players, "egaroucid", str(position), level)
        seconds[position.turn] += spent
        position = position.play(move)
    black, white = position.official_score
    return GameSummary(black - white, seconds, None)


def main() -> None:
    """Play each balanced opening from both sides, and print the score as it grows."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path)
    parser.add_argument("--egaroucid", type=Path, required=True)
    parser.add_argument("--level", type=int, default=8)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    total = _WARM_UP_GAMES + options.games
    games = pairings(own_openings(Position.start(), None, options.seed, total // 2), total, 0)
    command = ["node", Path(__file__).with_suffix(".mjs"), options.site, PYODIDE, options.egaroucid]
    score, pace = Score(), Pace(1, 1)
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as node:
        for number, pairing in enumerate(games):
            ours, theirs = pairing.colors
            game = _play(node, pairing.opening.position, ours, pace.clock(), options.level)
            if number < _WARM_UP_GAMES:
                pace = Pace(1, game.seconds[theirs])
                continue
            pace.add(game.seconds[ours], game.seconds[theirs])
            score.add(ours, game)
            if score.games % 10 == 0 or score.games == options.games:
                _report(score)


def _report(score: Score) -> None:
    low, high = score.interval
    print(
        f"+{score.tally.wins} ={score.tally.draws} -{score.tally.losses}: {score.share:.1%}",
        f"({low:.0%} to {high:.0%}), {score.mean_margin:+.1f} discs,",
        f"in {score.seconds[0]:.0f} s to {score.seconds[1]:.0f} s",
        flush=True,
    )


if __name__ == "__main__":
    main()
