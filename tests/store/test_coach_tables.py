import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from outflank import Game
from outflank.coach.review import restore
from outflank.coach.summary import Summary
from outflank.store.cards import Cards
from outflank.store.database import Database
from outflank.store.progress import Progress
from outflank.store.reviews import Reviews, StoredReview
from tests.coach import checker

FIXTURES = Path(__file__).parent / "fixtures"
WIPEOUT = Game.from_transcript("e6f4e3f6g5d6e7f5c5")


def opened(version, folder):
    return Database(Path(shutil.copy(FIXTURES / f"version-{version}.sqlite", folder)))


def test_games_from_before_the_coach_can_be_reviewed(tmp_path):
    with opened(1, tmp_path) as database:
        reviews = Reviews(database, "owner")
        assert [game.summary for game in reviews.recent_games(8, "othello", 9)] == [None, None]
        reviews.save(WIPEOUT, StoredReview([{"line": "e6"}]))
        assert reviews.get(WIPEOUT).judgements == [{"line": "e6"}]
        assert Cards(database, "owner", "puzzles").met() == []


def test_what_version_2_stored_still_reads(tmp_path):
    with opened(2, tmp_path) as database:
        judgements = restore(WIPEOUT, Reviews(database, "owner").get(WIPEOUT).judgements)
        progress = Progress(database, "owner")
        assert len(judgements) == 9
        assert str(judgements[7].explanation).startswith("f5 loses every one of your")
        assert Cards(database, "owner", "puzzles").get(str(judgements[7].position)).played == "f5"
        assert progress.lessons_done() == {"outflanking"}


def test_a_review_that_version_3_stored_keeps_its_values_and_is_worded_afresh(tmp_path):
    old = json.loads((FIXTURES / "version-3-review.json").read_text())
    path, game = (
        shutil.copy(FIXTURES / "version-3.sqlite", tmp_path),
        Game.from_transcript(old["moves"]),
    )
    with closing(sqlite3.connect(path)) as connection, connection:
        sql = "INSERT INTO reviews VALUES ('owner', :start, :moves, NULL, :judgements, 2, :summary)"
        connection.execute(sql, old)
    with Database(Path(path)) as database:
        stored = Reviews(database, "owner").get(game)
    judgements, lines = restore(game, stored.judgements), old["judgements"].splitlines()
    assert [f"{x.score} {x.loss}" for x in judgements] == [" ".join(x.split()[:2]) for x in lines]
    assert [bool(each.reason) for each in judgements] == [";" in line for line in lines]
    for each in (each for each in judgements if each.reason):
        checker.check(each.position, each.line, each.better_line, each.exact, each.reason)
    summary = Summary.from_text(stored.summary, len(lines))
    assert (summary.coach, len(summary.moments)) == (1, len(json.loads(old["summary"])["moments"]))
    assert None not in summary.skill.values()
