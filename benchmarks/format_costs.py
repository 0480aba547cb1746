"""The cost of each part that a format can repeat, at one size and at ten times that.

    python -m benchmarks.format_costs [--size BYTES] [NAME ...]

Each case is read and written as PGN in a process of its own, under a cap of 500 MB. It prints the
processor time at both sizes, and marks a case that grows faster than its input.
"""

import argparse
import io
import multiprocessing
import resource
import time
import zipfile

import openpyxl

from outflank import parse_games, write_games

BOARD = "-" * 27 + "OX------XO" + "-" * 27
# What stands before the part, the part, and what stands after it. @ is the number of the copy.
TEXTS = {
    "json keys": ('{"moves": "f5d6", ', '"k@": 1, ', '"z": 1}'),
    "json numbered keys": ('{"a": 1, ', '"@": "f5", ', '"z": 1}'),
    "json objects": ('{"moves": "f5d6", ', '"k@": {"a": [1]}, ', '"z": 1}'),
    "json moves": ('{"moves": [', '{"m": "f5"}, ', '"f5"]}'),
    "json player keys": ('{"moves": "f5d6", "players": [{', '"k@": 1, ', '"z": 1}, "b"]}'),
    "json games": ("[", '{"moves": "f5d6"},', "1]"),
    "json games in one": ('{"games": [', '{"moves": "f5d6"},', "1]}"),
    "json without games": ("", '{"a": "@"}\n', ""),
    "json damaged": ("", '{"a": "\n', ""),
    "pgn comments": ('[Black "a"]\nf5 ', "{a comment} ", "*"),
    "pgn comment lines": ('[Black "a"]\nf5 {', "a comment\n", "} *"),
    "pgn semicolons": ('[Black "a"]\nf5 ', "; a comment\n", "*"),
    "pgn commands": ('[Black "a"]\nf5 {', "[%cal a@] [%emt 1]", "} *"),
    "pgn marks": ('[Black "a"]\nf5 ', "$1 ", "*"),
    "pgn variations": ('[Black "a"]\nf5 ', "(e6 {a long comment on the variation @}) ", "*"),
    "pgn tags": ("", '[T@ "a"]\n', "f5"),
    "pgn same tag": ("", '[T "a"]', "\nf5"),
    "pgn passes": ('[Black "a"]\ne6f4e3f6g5d6e7f5c5 ', "pass ", "*"),
    "pgn numbers": ('[Black "a"]\nf5 ', "1. ", "d6"),
    "sgf comments": ("(;GM[2];B[fe]", "C[a comment]", ")"),
    "sgf properties": ("(;GM[2];B[fe]", "XY[a]", ")"),
    "sgf nodes": ("(;GM[2];B[fe]", ";", ")"),
    "sgf set-up": ("(;GM[2]AB", "[aa:ch]", ")"),
    "sgf variations": ("(;GM[2]", "(;B[fe]C[a long comment on the variation @])", ")"),
    "sgf details": ("(;GM[2]GC[", "a: b\n", "])"),
    "sgf brackets": ("(;GM[2]C[", "[p", "])"),
    "sgf bare games": ("", "(;B[fe])", ""),
    "ggf comments": ("(;GM[Othello]", "CO[a]", ";)"),
    "ggf passes": ("(;GM[Othello]BO[4 **-------------- *]", "B[pa]", ";)"),
    "csv columns": ("moves", ",c@", "\nf5d6"),
    "csv cells": ("black,moves\na,f5", ",", "\n"),
    "csv rows": ("black,moves\n", "a,f5d6\n", ""),
    "csv quotes": ("black,moves\n", '"a,f5d6\n', ""),
    "csv moves": ("ply,move\n", "@,f5\n", ""),
    "text lines": ("", "some words, and more\n", "f5d6"),
    "text blank lines": ("", "\n", "f5d6"),
    "text labels": ("", "Label@: a\n", "f5d6"),
    "text labels in a line": ("", "Black: a ", "\nf5d6"),
    "text squares": ("", "a1 ", ""),
    "text squares in words": ("", "see a1 and ", ""),
    "text lines of talk": ("", "see a1\n", ""),
    "text lines of advice": ("f5\n", "best d6\n", ""),
    "text slips": ("", "a1\n", ""),
    "text games": ("", "f5d6c3\n", ""),
    "text open brackets": ("", "f5 (\n", ""),
    "text link": ("https://a.b/?", "black=a&", "m=f5d6"),
    "text numbers": ("", "1 2 ", ""),
    "text dashes": ("", "-", ""),
    "text rows of a grid": ("", "x o - x o - x o\n", ""),
    "text boards": ("", f"{BOARD} X\n", ""),
    "obf scores": (f"{BOARD} X;", " f5:+1;", ""),
}
SHEET = "xl/worksheets/sheet1.xml"
# The member of a workbook, the text after which the part goes, and the part.
WORKBOOKS = {
    "xlsx styles": ("xl/styles.xml", '<cellXfs count="1">', "<xf/>"),
    "xlsx fonts": ("xl/styles.xml", '<fonts count="1">', "<font/>"),
    "xlsx sheets": ("xl/workbook.xml", "<sheets>", '<sheet name="a@" sheetId="1" r:id="rId1"/>'),
    "xlsx cells": (SHEET, '<row r="1">', "<c/>"),
    "xlsx rows": (SHEET, "<sheetData>", "<row/>"),
    "xlsx far cells": (SHEET, "<sheetData>", '<row><c r="XFD1"><v>1</v></c></row>'),
    "xlsx far rows": (SHEET, "</row>", '<row r="@000000"/>'),
}


def repeated(part, size):
    """Return about this many bytes of numbered copies."""
    return "".join(part.replace("@", str(n)) for n in range(1, size // len(part) + 1))


def make(name, size):
    """Return the file of a case."""
    if name in TEXTS:
        head, part, tail = TEXTS[name]
        return (head + repeated(part, size) + tail).encode()
    book, plain, data = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    book.active.append(["f5d6"])
    book.save(plain)
    with zipfile.ZipFile(plain) as old, zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as new:
        if name == "zip files":
            for n in range(size // 100):
                new.writestr(f"{n}.txt", "f5d6")
        for member in old.namelist() if name in WORKBOOKS else ():
            text, (changed, place, part) = old.read(member).decode(), WORKBOOKS[name]
            assert member != changed or place in text
            more = repeated(part, 3 * size) * (member == changed)
            new.writestr(member, text.replace(place, place + more, 1))
    return data.getvalue()


def cost(name, size):
    """Return the seconds, the peak megabytes and the outcome."""
    data, errors = make(name, size), []
    resource.setrlimit(resource.RLIMIT_DATA, (500 << 20, 500 << 20))
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
    began = time.process_time()
    games = parse_games(data, on_error=lambda error: errors.append(str(error)))
    count = write_games(games, io.BytesIO(), "pgn")
    outcome = f"{count} games, {len(errors)} errors {errors[0][:60] if errors else ''}"
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
    return time.process_time() - began, peak, outcome


def report(name, size):
    """Print a case."""
    (small, _, _), (large, peak, outcome) = cost(name, size // 10), cost(name, size)
    mark = "!" if large > max(20 * small, 0.3) else " "
    print(f"{mark} {name:24} {small:6.2f} s {large:6.2f} s {peak:4} MB  {outcome}", flush=True)


def main():
    """Run the cases."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=190_000)
    parser.add_argument("names", nargs="*")
    options = parser.parse_args()
    for name in [*TEXTS, *WORKBOOKS, "zip files"]:
        if not options.names or name.startswith(tuple(options.names)):
            child = multiprocessing.Process(target=report, args=(name, options.size))
            child.start()
            child.join()
            if child.exitcode:
                print(f"! {name:24} ran out of time or memory", flush=True)


if __name__ == "__main__":
    main()
