"""The kernels as WebAssembly, in Chromium, against the same source as machine code."""

from random import Random

import pytest

from outflank import OPPONENTS, Engine, Limit, Position
from outflank.hosts.browser.host import TABLE_MB
from outflank.lab.bench import stages
from tests.engine.minimax import random_position
from tests.hosts.browser.interpreter import site_python

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def python(site, browser):
    with site_python(site, browser) as started:
        yield started


@pytest.fixture(scope="module")
def engine():
    with Engine(threads=1, table_mb=TABLE_MB) as native:
        yield native


def search(engine, position, depth):
    engine.clear()
    found = engine.analyse(position, Limit(depth=depth))
    return [found.score, found.nodes, list(found.line)]


def after_random_moves(start, count, seed):
    random, position = Random(seed), start
    for _ in range(count):
        following = position.play(random.choice(position.legal_moves))
        position = position if following.is_over else following
    return position


def test_the_bench_has_the_native_scores_node_counts_and_lines(python, engine):
    for _, depth, positions in stages(engine):
        for position in positions:
            assert search(python.engine, position, depth) == search(engine, position, depth)


@pytest.mark.parametrize("rules", ["othello", "reversi"])
@pytest.mark.parametrize("size", [4, 6, 8])
def test_every_board_and_rule_set_is_searched_as_natively(python, engine, size, rules):
    for count in range(0, size**2 - 4, 3):
        position = after_random_moves(Position.start(size, rules), count, seed=count)
        depth = position.empties if position.empties <= 14 else 6
        assert search(python.engine, position, depth) == search(engine, position, depth)


_COUNT_SEARCHES = """
from outflank import Limit, Position
end_search, helped = kernels.end_search, []
kernels.end_search = lambda helper: helped.append(helper) or end_search(helper)
"""


def test_a_team_proves_the_native_scores_and_is_woken_only_when_asked(site, browser, engine):
    with site_python(site, browser, threads=3) as team:
        team.run(_COUNT_SEARCHES)
        team.run(f"ending = Position.parse('{random_position(9, 16)}')")
        team.run("engine.analyse(ending); engine.choose(ending, 'expert')")
        assert team.value("helped") == []
        team.engine.choose(random_position(10, 16), "master")
        assert set(team.value("helped")) == {0, 1}

        for seed, size in enumerate((8, 6, 8, 6)):
            position = random_position(seed, 20, size)
            found = team.engine.solve(position)
            assert found.exact
            assert found.score == engine.solve(position).score
            assert found.score == -engine.solve(position.play(found.move)).score


def test_every_opponent_below_the_timed_ones_plays_as_natively(python, engine):
    positions = [after_random_moves(Position.start(), count, seed=1) for count in (2, 20, 50)]
    for opponent in OPPONENTS:
        for position in positions:
            there = python.engine.choose(position, opponent.name, seed=1)
            assert there in position.legal_moves
            if opponent.name != "master":
                assert there == engine.choose(position, opponent.name, seed=1), opponent.name


def test_the_model_of_human_moves_gives_the_native_chances(python, engine):
    position = after_random_moves(Position.start(), 20, seed=2)
    assert python.engine.predict(position) == pytest.approx(engine.predict(position))


def test_every_module_that_the_site_carries_can_be_imported(python):
    python.run("""
import importlib, pkgutil, outflank
names = [each.name for each in pkgutil.walk_packages(outflank.__path__, "outflank.")]
modules = [importlib.import_module(name) for name in names]
""")
    assert "outflank.formats.table" in python.value("names")


def test_each_library_works_on_what_is_left_of_the_standard_one(python):
    python.run("""
import io, chardet, dateutil.parser, openpyxl, segno
from outflank import Tournament
book = openpyxl.Workbook()
book.active["A1"] = "f5"
book.save(saved := io.BytesIO())
text = "黒番の山田さんと白番の佐藤さんが対局しました。".encode("shift_jis")
""")
    assert python.value("openpyxl.load_workbook(saved).active['A1'].value") == "f5"
    assert python.value("text.decode(chardet.detect(text)['encoding'])[:2]") == "黒番"
    assert python.value("dateutil.parser.parse('3 May 2001 10:00 UTC').year") == 2001
    assert python.value("segno.make_qr('f5').version") == 1
    assert len(python.value("Tournament(list('ABCDE'), 'swiss').pair()")) == 3
