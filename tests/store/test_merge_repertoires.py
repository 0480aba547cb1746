"""Merging two homes' repertoires."""

from outflank.app.openings import repertoire
from tests.store.homes import BLACK, exchange


def test_removing_a_line_spares_the_lines_that_this_device_never_had(homes):
    a, b = homes
    a.visit.repertoires.add(BLACK, {"f5": "Mine", "f5d6": None}, a.visit.now())
    repertoire.add_line(b.visit, BLACK, "f5f6")
    repertoire.remove(b.visit, BLACK, "f5")
    exchange(a, b)
    assert b.prepared() == {"f5": "Mine", "f5d6": ""}


def test_comments_are_replaced_deleted_or_both_kept(homes):
    a, b = homes
    said = {"f5d6": "Replace", "f5d6c3": "Delete", "f5d6c3d3": "Contest"}
    a.visit.repertoires.add(BLACK, {"f5": None} | said, a.visit.now())
    b.take(a.export())
    changes = {"f5d6": "New", "f5d6c3": "", "f5d6c3d3": "Mine"}
    a.visit.repertoires.add(BLACK, changes, a.visit.now())
    b.visit.repertoires.add(BLACK, {"f5d6c3d3": "Yours"}, b.visit.now())
    exchange(a, b)
    assert sorted(b.prepared().pop("f5d6c3d3").splitlines()) == ["Mine", "Yours"]
    assert b.prepared().items() > {"f5d6": "New", "f5d6c3": ""}.items()


def test_a_line_added_again_stays_though_the_clock_was_set_back(homes):
    a, b = homes
    a.visit.repertoires.add(BLACK, {"f5": None, "f5d6": None}, 5000)
    a.visit.repertoires.remove(BLACK, "f5d6", 4000)
    a.visit.repertoires.add(BLACK, {"f5d6": None}, 3000)
    exchange(a, b)
    assert list(b.prepared()) == ["f5", "f5d6"]


def test_a_merged_repertoire_takes_edits_and_its_own_file(homes, monkeypatch):
    monkeypatch.setattr("outflank.store.repertoires.MOST_NEW_MOVES", 5)
    monkeypatch.setattr("outflank.store.repertoires.LONGEST_COMMENT", 5)
    a, b = homes
    for home, line, comment in ((a, "f5d6c3d3c4", "Aaaaa"), (b, "f5f6e6f4e3", "Bbbbb")):
        repertoire.add_line(home.visit, BLACK, line)
        home.visit.repertoires.add(BLACK, {"f5": comment}, home.visit.now())
    exchange(a, b)
    repertoire.add_line(a.visit, BLACK, "f5f4e3")
    before = a.prepared()
    repertoire.read(a.visit, BLACK, repertoire.write(a.visit, BLACK, "pgn").content)
    assert (len(before), a.prepared()) == (11, before)
