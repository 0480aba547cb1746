"""Merging two homes' studies."""

import pytest

from outflank import Game
from outflank.app.study import studies as study_routes
from outflank.store.studies import Studies, Study
from tests.store.homes import exchange


def annotate(home, line, comment):
    studies = Studies(home.visit.database, "owner")
    study = studies.get("s") or Study("s", "Tiger", Game.from_transcript("f5d6"))
    study.game.root.add_line(line)
    study.game.root.find(line).comment = comment
    studies.save(study, home.visit.now())


def remarks(home):
    study = Studies(home.visit.database, "owner").get("s")
    return study and {line: node.comment for line, node in study.game.root.walk() if node.comment}


def test_a_study_is_replaced_by_its_later_self_or_joined_and_stays_deleted(homes):
    a, b = homes
    annotate(a, "f5", "First")
    annotate(a, "f5d6", "Doubtful")
    exchange(a, b)
    annotate(b, "f5", "Second")
    annotate(b, "f5d6", "")
    exchange(a, b)
    assert remarks(a) == {"f5": "Second"}

    annotate(a, "f5f6", "Mine")
    annotate(a, "f5", "Third")
    annotate(b, "f5f4", "Yours")
    annotate(b, "f5", "Fourth")
    exchange(a, b)
    assert remarks(a) == {"f5": "Fourth\nThird", "f5f4": "Yours", "f5f6": "Mine"}

    Studies(a.visit.database, "owner").delete("s", a.visit.now())
    exchange(a, b)
    assert remarks(b) is None


def test_a_study_that_was_deleted_and_brought_back_has_both_devices_work(homes):
    a, b = homes
    annotate(b, "f5", "First")
    exchange(a, b)
    annotate(b, "f5f6", "Yours")
    study_routes.change_text(b.visit, "s", "title", "Rose")
    annotate(a, "f5", "Second")
    studies = Studies(a.visit.database, "owner")
    studies.delete("s", a.visit.now())
    studies.step("s", "undo", a.visit.now())
    exchange(a, b)
    assert (remarks(b), studies.get("s").title) == ({"f5": "Second", "f5f6": "Yours"}, "Rose")


def test_undo_does_not_take_back_what_an_import_brought(homes):
    a, b = homes
    annotate(a, "f5", "First")
    annotate(a, "f5d6", "Second")
    exchange(a, b)
    annotate(b, "f5f6", "Yours")
    exchange(a, b)
    Studies(a.visit.database, "owner").step("s", "undo", a.visit.now())
    assert remarks(a)["f5f6"] == "Yours"


@pytest.mark.parametrize("deleting_first", [True, False])
def test_what_one_device_took_out_of_a_study_stays_out_unless_the_other_built_on_it(
    homes, deleting_first
):
    a, b = homes
    for line in ("f5d6c3", "f5f6e6", "f5f4e3", "d3"):
        annotate(a, line, "Old")
    study_routes.change_moves(a.visit, "s", "promote", "f5d6c3")
    exchange(a, b)

    def take_out():
        for line in ("f5d6c3", "f5f6", "f5f4"):
            study_routes.change_moves(a.visit, "s", "delete", line)
        study_routes.change_text(a.visit, "s", "comment", "", "d3")
        study_routes.change_text(a.visit, "s", "title", "")

    def build():
        annotate(b, "f5f4e3f6", "New")
        study_routes.change_text(b.visit, "s", "black", "Ann")

    for change in (take_out, build) if deleting_first else (build, take_out):
        change()
    exchange(a, b)
    _, title, game = Studies(a.visit.database, "owner").get("s")
    ends = {line for line, node in game.root.walk() if not node.children}
    assert (title, game.black, game.transcript) == ("", "Ann", "f5d6")
    assert ends == {"f5d6", "f5f4e3f6", "d3"}
    assert remarks(a) == {"f5f4e3": "Old", "f5f4e3f6": "New"}
