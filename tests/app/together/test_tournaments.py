import json
from collections import Counter
from itertools import groupby
from random import Random

import pytest

from outflank import OutflankError
from outflank.app.people import names_in
from outflank.app.visit import Application
from outflank.formats.reading import parse_games
from outflank.store.database import Database
from outflank.store.players import OWNER
from outflank.store.transfer import export_data, import_data
from tests.app.sessions import OneEngine
from tests.app.together.conftest import Browser, Desk
from tests.app.together.plain_standings import plain_standings
from tests.play.games import WIPEOUT

NAMES = ["Alder", "Birch", "Cedar", "Damson", "Elder", "Fir", "Gum", "Hazel"]


def desk_for(organiser, count, **plan):
    return Desk(organiser, players="\n".join(NAMES[:count]), **plan)


def play_round(desk, strongest_first=NAMES):
    for table in desk.pair()["rounds"][-1]:
        if table["white"]:
            black, white = map(strongest_first.index, table["names"])
            desk.enter(table, 40 + white if black < white else 24 - black)
    return desk.gets()


def tables_of(event):
    return [(t["black"], t["white"], t["discs"]) for tables in event["rounds"] for t in tables]


def rows_of(event):
    return [(r["name"], r["points"], r["tie_break"], r["discs"]) for r in event["standings"]]


@pytest.mark.parametrize(("count", "rounds"), [(6, None), (5, 4), (8, None)])
@pytest.mark.parametrize("seed", range(5))
def test_every_promised_round_is_played_with_fair_byes_and_colours(owner, count, rounds, seed):
    desk, order = desk_for(owner, count, rounds=rounds), Random(seed).sample(NAMES, len(NAMES))
    while not (event := play_round(desk, order))["over"]:
        assert event["length"] == 4
    assert len(event["rounds"]) == 4
    assert set(Counter(black for black, white, _ in tables_of(event) if not white).values()) <= {1}
    for row in event["standings"] if count == 8 else ():
        assert max(len(list(run)) for _, run in groupby(c["color"] for c in row["cells"])) < 3
    assert rows_of(event) == plain_standings(NAMES[:count], tables_of(event))


def test_arrivals_rests_and_withdrawals_and_then_nothing_but_corrections(owner, refused):
    desk = desk_for(owner, 6, rounds=3)
    play_round(desk)
    desk("players", players="Gum")
    assert ("Gum", None, None) not in tables_of(play_round(desk))
    desk("player", name="Fir", presence="sitting_out")
    *others, last = desk.pair()["rounds"][-1]
    assert all("Fir" not in table["names"] for table in (*others, last))
    desk("player", name=last["white"], presence="withdrawn")
    for table in others:
        final = desk.enter(table, 32)
    assert final["over"]
    assert rows_of(final) == plain_standings(NAMES[:7], tables_of(final), [last["white"]])
    with refused("is over"):
        desk("players", players="Hazel")
    with refused("is over"):
        desk("player", name=final["standings"][0]["name"], presence="withdrawn")
    assert desk("details", name="Cup", day="2026-03-15", rounds=5)["over"]
    assert rows_of(desk.enter(final["rounds"][0][0], 0)) != rows_of(final)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffAnn Alder\r\n\r\n Bo  Birch \r\nCy\r\n",
        "1. Ann Alder\n2) Bo Birch\n- Cy",
        "1\tAnn\tAlder\t1500\n2\tBo\tBirch\t\n3\tCy",
        "Ann Alder, Bo Birch, Cy",
        "Ann Alder,\nBo Birch,\nCy",
        'Ann Alder; "Bo Birch";Cy',
    ],
)
def test_a_list_reads_the_same_however_it_was_written(text):
    assert names_in(text) == ["Ann Alder", "Bo Birch", "Cy"]


def test_bad_lists_are_refused_and_keep_nothing(owner, browser, refused):
    assert names_in("Birch, Bo\n7") == ["Birch, Bo", "7"]
    for players, fault in (("Ann\nann", "'ann' is in the tournament"), ("x" * 41, "longer than")):
        with refused(fault):
            Desk(owner, players=players)
    desk = desk_for(browser("guest"), 2)
    with refused("already"):
        desk("players", players="Cedar\nAlder")
    assert len(desk.gets()["standings"]) == 2
    assert owner("GET /tournaments")["events"] == []


def test_a_transcript_goes_out_with_the_result_that_was_entered(owner, refused):
    desk, key = desk_for(owner, 2), {"black": "Alder", "white": "Birch"}
    desk.enter(desk.pair()["rounds"][0][0], 40)
    with refused("move 2"):
        desk("moves", **key, text="f5a1")
    assert "end 64–0" in desk("moves", **key, text=WIPEOUT)["remark"]
    (game,) = parse_games(desk.gets("games"))
    assert (game.black, game.transcript, str(game.recorded_result)) == ("Alder", WIPEOUT, "B+16")


def test_federation_numbers_are_checked_and_remembered_for_the_next_event(owner, refused):
    def send(*numbers):
        players = [
            {"name": name, "number": number, "country": "swe"}
            for name, number in zip(NAMES, numbers, strict=False)
        ]
        return desk("federation", country="Sweden", sender="Me", players=players).decode()

    play_round(desk := desk_for(owner, 2))
    with refused("six digits"):
        send("1234567", "")
    with refused("Two players"):
        send("7", "+7")
    assert "%_%     101, ALDER, , SWE, 1, 41\n%_% +   102, BIRCH" in send("101", "+102")
    again = desk_for(owner, 3).gets("federation")
    assert (again["sender"], [p["number"] for p in again["players"]]) == ("Me", ["101", "102", ""])


@pytest.fixture
def second(tmp_path, clock):
    with Database(tmp_path / "second.sqlite") as database:
        yield Browser(Application(database, OneEngine(), clock), "second", OWNER)


def exported(device):
    return export_data(device.visit.database, OWNER)


def take_in(device, data):
    return sum(import_data(device.visit.database, OWNER, data))


def exchange(one, other):
    files = exported(one), exported(other)
    take_in(one, files[1])
    take_in(other, files[0])
    assert sorted(exported(one).splitlines()) == sorted(exported(other).splitlines())
    assert [take_in(one, file) for file in files] == [0, 0]


def test_a_forfeit_at_the_table_withdraws_nobody_and_is_not_rated(owner):
    desk = desk_for(owner, 4)
    table = desk.pair()["rounds"][0][0]
    event = desk("result", black=table["black"], white=table["white"], discs=0, forfeit=True)
    assert event["rounds"][0][0]["forfeit"]
    assert not any(row["withdrawn"] for row in event["standings"])
    assert b"(64)" not in desk("federation", country="", sender="", players=[])


def test_results_entered_on_two_devices_are_joined_and_a_correction_wins(owner, second):
    here = desk_for(owner, 6)
    tables = here.pair()["rounds"][0]
    here.enter(tables[0], 10)
    take_in(second, exported(owner))
    there = Desk(second, here.id)
    there.enter(tables[0], 11)
    there.enter(tables[1], 20)
    there("players", players="Gum")
    here.enter(tables[2], 30)
    here("rename", name=tables[1]["black"], to="Renamed")
    exchange(owner, second)
    assert [discs for _, _, discs in tables_of(there.gets())] == [11, 20, 30]
    assert {"Gum", "Renamed"} < {row[0] for row in rows_of(there.gets())}
    assert len(second("GET /tournaments")["events"]) == 1


def test_the_desks_changes_outlast_a_later_result_on_another_device(owner, second):
    here = desk_for(owner, 6)
    tables = here.pair()["rounds"][0]
    here.enter(tables[0], 10)
    take_in(second, exported(owner))
    here.enter(tables[0], None)
    here("player", name=tables[1]["black"], presence="withdrawn")
    here("rename", name=tables[1]["white"], to="Renamed")
    here("details", name="Spring Open", day="2027-03-01")
    there = Desk(second, here.id)
    there.enter(tables[2], 30)
    exchange(owner, second)
    event = there.gets()
    assert [discs for _, _, discs in tables_of(event)] == [None, 0, 30]
    assert (event["name"], tables_of(event)[1][1]) == ("Spring Open", "Renamed")
    there.enter(tables[0], 40)
    assert tables[1]["black"] not in {n for t in there.pair()["rounds"][1] for n in t["names"]}


def test_entries_made_on_two_devices_are_joined_and_one_struck_off_stays_off(owner, second):
    here = desk_for(owner, 3)
    take_in(second, exported(owner))
    here("players", players="Gus")
    here("player", name="Alder", presence="withdrawn")
    Desk(second, here.id)("players", players="Hal")
    exchange(owner, second)
    assert {row[0] for row in rows_of(here.gets())} == {*NAMES[1:3], "Gus", "Hal"}


def test_a_forfeit_a_table_and_each_fact_about_a_player_travel_by_themselves(owner, second):
    here = desk_for(owner, 6)
    first, *others = here.pair()["rounds"][0]
    here.enter(first, 64)
    take_in(second, exported(owner))
    there = Desk(second, here.id)
    here("result", black=first["black"], white=first["white"], discs=0, forfeit=True)
    swapped = {"black": others[0]["black"], "white": others[1]["black"]}
    here("pairing", **swapped)
    here("player", name=others[0]["white"], presence="sitting_out")
    there("rename", name=others[0]["white"], to="Renamed")
    there("players", players=others[0]["white"])
    exchange(owner, second)
    event = there.gets()
    assert (event["rounds"][0][0]["discs"], event["rounds"][0][0]["forfeit"]) == (0, True)
    assert (*swapped.values(), None) in tables_of(event)
    assert [row["name"] for row in event["standings"] if row["sitting_out"]] == ["Renamed"]
    assert {row[0] for row in rows_of(event)} == {*NAMES[:6], "Renamed"}


def test_a_round_paired_by_mistake_is_taken_back_for_good(owner, second, refused):
    here = desk_for(owner, 4)
    here("player", name="Alder", presence="sitting_out")
    here.pair()
    take_in(second, mistaken := exported(owner))
    here("player", name="Birch", presence="withdrawn")
    here("players", players="\n".join(NAMES[4:]))
    assert [here("unpair", number=1)["rounds"] for _ in range(2)] == [[], []]
    take_in(owner, mistaken)
    exchange(owner, second)
    assert Desk(second, here.id).gets()["rounds"] == []
    event = here.pair()
    assert sorted(name for table in event["rounds"][0] for name in table["names"]) == NAMES[2:]
    assert event["length"] == 4
    here.enter(event["rounds"][0][0], 40)
    with refused("no results"):
        here("unpair", number=1)


def test_copies_that_were_played_differently_both_stay_and_a_deleted_one_stays_away(owner, second):
    here = desk_for(owner, 4)
    table = here.pair()["rounds"][0][0]
    take_in(second, early := exported(owner))
    there = Desk(second, here.id)
    swapped = {"black": table["white"], "white": table["black"]}
    there("pairing", **swapped)
    there.enter(swapped, 50)
    here.enter(table, 40)
    exchange(owner, second)
    events = [Desk(owner, each["id"]).gets() for each in owner("GET /tournaments")["events"]]
    assert {event["rounds"][0][0]["discs"] for event in events} == {40, 50}
    owner("DELETE /tournaments/{event_id}", event_id=here.id)
    take_in(owner, early)
    exchange(owner, second)
    assert len(second("GET /tournaments")["events"]) == 1


@pytest.mark.parametrize(
    "change", [{"day": "soon"}, {"tournament": None}, {"name": "\ud800"}, {"rules": "go"}]
)
def test_a_damaged_event_is_not_imported(owner, second, change):
    desk_for(owner, 2)
    heading, line, count = exported(owner).splitlines()
    name, row = json.loads(line)
    row["event"] = json.dumps(json.loads(row["event"]) | change)
    with pytest.raises(OutflankError, match="Line 2"):
        take_in(second, b"\n".join([heading, json.dumps([name, row]).encode(), count]))
