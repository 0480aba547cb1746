import shutil
from pathlib import Path

from outflank import Game
from outflank.coach.review import restore
from outflank.store.cards import Cards
from outflank.store.database import Database
from outflank.store.progress import Progress
from outflank.store.reviews import Reviews, StoredReview

FIXTURES = Path(__file__).parent / "fixtures"
WIPEOUT = Game.from_transcript("e6f4e3f6g5d6e7f5c5")


def opened(version, folder):
    return Database(Path(shutil.copy(FIXTURES / f"version-{version}.sqlite", folder)))


def test_games_from_before_the_coach_can_be_reviewed(tmp_path):
    with opened(1, tmp_path) as database:
        reviews = Reviews(database, "owner")
        assert [game.losses for game in reviews.recent_games(8, "othello", 9)] == [None, None]
        reviews.save(WIPEOUT, StoredReview(["0 0 estimate e6 e6"]), None)
        assert reviews.get(WIPEOUT).judgements == ["0 0 estimate e6 e6"]
        assert Cards(database, "owner", "puzzles").met() == []


def test_what_version_2_stored_still_reads(tmp_path):
    with opened(2, tmp_path) as database:
        judgements = restore(WIPEOUT, Reviews(database, "owner").get(WIPEOUT).judgements)
        progress = Progress(database, "owner")
        assert len(judgements) == 9
        assert str(judgements[7].explanation).startswith("f5 lets Black flip every one of your")
        assert Cards(database, "owner", "puzzles").get(str(judgements[7].position)).played == "f5"
        assert progress.lessons_done() == {"outflanking"}
