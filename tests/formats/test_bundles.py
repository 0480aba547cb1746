import datetime
import io
import json
import zipfile

import openpyxl
import pytest

from outflank import Game, write_games
from outflank.app.uploads import uploaded
from outflank.formats.reading import read_files
from tests.formats.helpers import complaint, read


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def workbook(**sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


@pytest.fixture
def wthor(tmp_path):
    write_games([Game(black="Zoë", event="Club")], tmp_path / "WTH_1999.wtb")
    parts = {path.suffix: path.read_bytes() for path in tmp_path.iterdir()}
    return {"WTH_1999.wtb": parts[".wtb"], "WTHOR.JOU": parts[".jou"], "WTHOR.TRN": parts[".trn"]}


def test_a_zip_of_several_formats(wthor):
    files = {"a/b.sgf": "(;GM[2];B[fe])", "a/": "", "README": "Enjoy!", "__MACOSX/._b": b"\0\5"}
    files |= {"in.zip": zipped({"c.txt": "e6\n\nf5f5", "WTH_1999.wtb": wthor.pop("WTH_1999.wtb")})}
    notes = []
    games, [error] = read(zipped(files | wthor), name="all.zip", on_note=notes.append)
    assert [game.transcript or game.black for game in games] == ["f5", "e6", "Zoë"]
    assert error.startswith("all.zip/in.zip/c.txt, game 2, move 2: f5 is occupied")
    assert [str(note) for note in notes] == [
        "all.zip/README: No game was found in it, so it was passed over."
    ]


def test_files_that_a_browser_sends_together(wthor):
    listing = json.dumps([(name, len(data)) for name, data in wthor.items()])
    [game] = read_files(uploaded(b"".join([f"{listing}\n".encode(), *wthor.values()]), True))
    assert (game.black, game.event) == ("Zoë", "Club")


def test_a_wthor_file_alone_says_where_its_names_are(wthor):
    notes = []
    read(wthor["WTH_1999.wtb"], on_note=notes.append)
    assert "WTHOR.JOU" in str(*notes)


def test_names_that_wthor_cannot_spell_are_noted(tmp_path):
    notes = []
    write_games([Game(black="青木")], tmp_path / "a.wtb", on_note=notes.append)
    assert "'青木' became '??'" in str(notes[0])


def test_each_sheet_of_a_workbook():
    rows = [
        ["Club night"],
        [],
        ["Black", "Date", "Moves"],
        ["青木", datetime.date(2021, 3, 11), "f5d6"],
    ]
    games, errors = read(workbook(Games=rows, Notes=[["Bring a clock"]], More=[["e6", "f4"]]))
    assert [(g.black, g.date, g.transcript) for g in games] == [
        ("青木", "2021-03-11", "f5d6"),
        ("", "", "e6f4"),
    ]
    assert errors == []


@pytest.mark.slow
def test_what_a_zip_unpacks_to_is_limited():
    assert "limit of 20,000,000 bytes" in complaint(zipped({"a": bytes(20_000_001)}))
    assert "more files" in complaint(zipped({f"{n}": "" for n in range(10_001)}))
    halves = {name: zipped({"a": bytes(15_000_000)}) for name in "ab"}
    assert ["would unpack" in error for error in read(zipped(halves))[1]] == [True, True]


@pytest.mark.parametrize(
    ("data", "named"),
    [
        (zipped({"a": "f5"})[:-9], "damaged"),
        (zipped({"a": "f5d6"}, zipfile.ZIP_STORED).replace(b"f5d6", b"f5f6"), "damaged"),
        (zipped({"xl/workbook.xml": "<a"}), "damaged"),
        (zipped({"a": "f5"}, zipfile.ZIP_BZIP2), "unusual kind"),
        (zipped({"a": zipped({"a": zipped({"a": zipped({"a": "f5"})})})}), "within each other"),
    ],
    ids=range(5),
)
def test_a_bad_zip_is_named(data, named):
    assert named in complaint(data)


def test_a_day_in_a_workbook_has_no_time_and_a_score_may_have_a_point():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Date", "Black score", "White score", "Moves"])
    book.active.append([datetime.date(2024, 3, 25), "40.0", "24.0", "f5d6"])
    book.active.append([datetime.datetime(2024, 3, 25, 19, 30), 40, 24, "f5f6"])
    book.save(file)
    games, _ = read(file.getvalue())
    assert [(game.date, str(game.recorded_result), game.tags) for game in games] == [
        ("2024-03-25", "B+16", {}),
        ("2024-03-25", "B+16", {"Time": "19:30:00"}),
    ]
