"""The part of schema version 4 that turns a review's lines of text into JSON.

A reason was stored under the id of its sentence. Now only its motif is, and the words are found
again from the two lines of play.
"""

import json
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from typing import Any


def _rewrite_reviews(connection: sqlite3.Connection) -> None:
    for row in connection.execute("SELECT rowid AS place, * FROM reviews").fetchall():
        lines = [_judgement(line) for line in str(row["judgements"]).splitlines()]
        connection.execute(
            "UPDATE reviews SET judgements = ?, summary = ? WHERE rowid = ?",
            ("\n".join(lines), _summary(row["summary"]), row["place"]),
        )


def _judgement(text: str) -> str:
    """Return a judgement as JSON. A damaged one is left as it is, and is judged again."""
    try:
        score, loss, proof, line, best_line, *reason = text.replace(",", ";").split(" ")
        data: dict[str, Any] = {"line": line.replace(";", " "), "best": best_line.split(";")[0]}
        data |= {"score": int(score), "loss": int(loss), "exact": proof == "exact"}
        if data["loss"] >= (1 if data["exact"] else 3):
            data["better"] = best_line.replace(";", " ")
            form, *_, strength = reason[0].split(";") if reason else ("", "0")
            if form != "hard":
                motif = form.partition(".")[0] or None
                data |= {"motif": motif, "square": None, "strength": int(strength)}
    except ValueError:
        return text
    return json.dumps(data, separators=(",", ":"))


def _summary(text: Any) -> Any:
    with suppress(ValueError, TypeError, KeyError, RecursionError):
        summary = json.loads(text)
        for find in summary["finds"]:
            del find["reason"]
        return json.dumps(summary | {"coach": 1}, separators=(",", ":"))
    return text


STRUCTURED_REVIEWS: tuple[str | Callable[[sqlite3.Connection], None], ...] = (
    """
    CREATE TABLE new_reviews (
        player TEXT NOT NULL,
        start TEXT NOT NULL,
        moves TEXT NOT NULL,
        judgements TEXT NOT NULL,
        engine INTEGER,
        summary TEXT,
        PRIMARY KEY (player, start, moves)
    )
    """,
    """
    INSERT INTO new_reviews (rowid, player, start, moves, judgements, engine, summary)
    SELECT rowid, player, start, moves, judgements, engine, summary FROM reviews
    """,
    "DROP TABLE reviews",
    "ALTER TABLE new_reviews RENAME TO reviews",
    _rewrite_reviews,
)
