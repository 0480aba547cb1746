"""What the engine has proven or searched deeply for a player, by position in any orientation."""

import json
from collections.abc import Iterator

from outflank.engine import ENGINE_VERSION
from outflank.engine.deepening import Iteration
from outflank.engine.findings import Findings, Value
from outflank.rules.move import Move
from outflank.rules.position import Position
from outflank.rules.symmetry import Symmetry
from outflank.store.database import Repository, Statement

MOST_POSITIONS = 10_000  # for each player, about 5 MB; the oldest estimates make way first
_QUICK_TO_PROVE = 18  # empty squares

_TRIM = """
    DELETE FROM findings WHERE rowid IN (
        SELECT rowid FROM findings WHERE player = :player
        ORDER BY proven DESC, updated DESC LIMIT -1 OFFSET :most
    )
"""


class StoredFindings(Repository):
    """One player's findings. They can be made again, so they are not exported."""

    def get(self, position: Position) -> Findings:
        """Return what is known of a position. Of another engine's findings, only proofs hold."""
        symmetry = _to_canonical(position)
        found = Findings(position.transform(symmetry))
        sql = "SELECT engine, findings FROM findings WHERE player = ? AND position = ?"
        for row in self._database.query(sql, (self._player, str(found.position))):
            iteration, *rows = json.loads(row["findings"])
            values = [
                Value(tuple(map(Move, line.split())), score, Iteration(*reached))
                for line, score, *reached in rows
            ]
            if row["engine"] == ENGINE_VERSION:
                found = Findings(found.position, Iteration(*iteration), tuple(values))
            elif Iteration(*iteration) == found.proof:
                proofs = tuple(value for value in values if value.iteration == found.proof)
                found = Findings(found.position, found.proof, proofs)
        return found.transform(symmetry.inverse)

    def add(self, findings: Findings, now: float) -> None:
        """Keep whatever is surer than what is stored, here and along each proven line."""
        statements = []
        for new in (findings, *_along_proven_lines(findings)):
            old = self.get(new.position)
            if (both := old.joined(new)) != old:
                statements.append(self._writing(both, now))
        if statements:
            bounds = {"player": self._player, "most": MOST_POSITIONS}
            self._database.write(*statements, (_TRIM, bounds))

    def _writing(self, findings: Findings, now: float) -> Statement:
        image = findings.transform(_to_canonical(findings.position))
        values = [[" ".join(line), score, *reached] for line, score, reached in image.values]
        text = json.dumps([image.iteration, *values], separators=(",", ":"))
        row = self._player, str(image.position), image.is_proven, ENGINE_VERSION, now, text
        return "INSERT OR REPLACE INTO findings VALUES (?, ?, ?, ?, ?, ?)", row


def _to_canonical(position: Position) -> Symmetry:
    return min(Symmetry, key=lambda symmetry: position.transform(symmetry).bitboards)


def _along_proven_lines(findings: Findings) -> Iterator[Findings]:
    """Yield what follows from a proof: each later move of its line is a proven best move."""
    for line, score, iteration in findings.values:
        position = findings.position
        for at, move in enumerate(line[:-1] if iteration == findings.proof else (), 1):
            position = position.play(move)
            if position.empties <= _QUICK_TO_PROVE:
                break
            proof = Iteration(position.empties, 0)
            yield Findings(position, proof, (Value(line[at:], score * (-1) ** at, proof),))
