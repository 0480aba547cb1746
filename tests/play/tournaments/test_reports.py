import csv
from datetime import date

import pytest

from outflank import Tournament
from outflank.play.tournaments.reports import Cell, Registration, as_csv, as_elo_file, crosstable


@pytest.fixture
def event():
    event = Tournament(["Ann Alder", "Birch, Bo", "=Cy"])
    event.pair()
    event.record("Ann Alder", "Birch, Bo", 40)
    event.pair()
    event.withdraw("=Cy")
    return event


def test_a_crosstable_has_each_players_rounds(event):
    rows = {row.name: cells for row, cells in crosstable(event)}
    assert rows["Ann Alder"] == [
        Cell("Birch, Bo", 2, "black", 1, 40, False),
        Cell("=Cy", 3, "white", 1, 64, True),
    ]
    assert rows["=Cy"][0] == Cell(None, None, None, 1, 32, False)


def test_names_in_a_spreadsheet_stay_text(event):
    heading, *rows = csv.reader(as_csv(event).decode("utf-8-sig").splitlines())
    assert heading[:4] == ["place", "name", "points", "brightwell"]
    assert rows[0] == [
        *("1", "Ann Alder", "2", "90", "104", "2", ""),
        *("Birch, Bo", "black", "40"),
        *("'=Cy", "white", "64"),
        "2",
    ]
    assert (rows[2][1], rows[2][6], rows[2][7]) == ("'=Cy", "yes", "bye")


def test_the_federations_file_has_only_games_that_were_played(event):
    known = {"Ann Alder": Registration(101, "SWE"), "Birch, Bo": Registration(None, "swe")}
    text = as_elo_file(event, "Club\nnight", "Sweden", date(2026, 3, 14), "Alder", known)
    assert text.splitlines()[:12] == [
        "%%Tournament: Club night",
        "%%Country: Sweden",
        "%%Date: 14/03/2026",
        "%%Sender: Alder",
        "",
        "%        ID, NAME, Firstname, COUNTRY, score, disc-count",
        "%_%     101, ALDER, Ann, SWE, 1, 40",
        "%_% +999001, BIRCH, Bo, SWE, 0, 24",
        "",
        "%Round: 1",
        "",
        "   101 (40)>(24) 999001 B",
    ]
    assert text.count(" B\n") == 1


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("高橋 さくら", "高橋, さくら"),
        ("高橋\u3000さくら", "高橋, さくら"),
        ("김 민수", "김, 민수"),
        ("ジョン スミス", "スミス, ジョン"),
    ],
)
def test_the_federations_file_finds_the_surname_in_any_script(name, written):
    event = Tournament([name, "Bo"])
    event.record(*event.pair()[0], 40)
    assert f", {written}, " in as_elo_file(event, "", "", date(2026, 3, 14), "", {})
