import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from outflank.kernels.cache import cache_folder

pytestmark = pytest.mark.slow

PERFT = """
from outflank.kernels.perft import count_leaves
print(count_leaves(0x810000000, 0x1008000000, 2**64 - 1, 6), len(count_leaves.stats.cache_hits))
"""


def start(script, **environment):
    command = [sys.executable, "-c", script]
    return subprocess.Popen(command, env=os.environ | environment, stdout=-1, text=True)


def printed(process):
    output = process.communicate(timeout=300)[0]
    assert process.returncode == 0
    return output.split()


def test_two_first_runs_and_a_damaged_cache_sort_themselves_out(tmp_path):
    both = [start(PERFT, OUTFLANK_CACHE=str(tmp_path)) for _ in range(2)]
    assert [printed(process)[0] for process in both] == ["8200", "8200"]
    (stored,) = tmp_path.glob("*/perft.count_leaves")
    code = bytearray(stored.read_bytes())
    code[len(code) // 3] ^= 1
    stored.write_bytes(code)
    (stored.parent / "bitboards.flips").write_bytes(b"")
    assert printed(start(PERFT, OUTFLANK_CACHE=str(tmp_path))) == ["8200", "0"]
    assert printed(start(PERFT, OUTFLANK_CACHE=str(tmp_path))) == ["8200", "1"]


def test_only_folders_of_kernels_that_were_long_out_of_use_are_pruned(tmp_path, monkeypatch):
    monkeypatch.setenv("OUTFLANK_CACHE", str(tmp_path))
    own = cache_folder.__wrapped__().name
    days_unused = {own: 90, "kernels-" + "a" * 16: 31, "kernels-" + "b" * 16: 29, "kernels-x": 90}
    for name, days in days_unused.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "search.search").touch()
        os.utime(tmp_path / name, (time.time() - days * 86400,) * 2)
    cache_folder.__wrapped__()
    assert days_unused.keys() - set(os.listdir(tmp_path)) == {"kernels-" + "a" * 16}  # noqa: PTH208
    assert time.time() - (tmp_path / own).stat().st_mtime < 86400


def test_a_cache_that_cannot_be_written_is_done_without(tmp_path):
    (tmp_path / "a file").touch()
    assert printed(start(PERFT, OUTFLANK_CACHE=str(tmp_path / "a file"))) == ["8200", "0"]


@pytest.mark.usefixtures("compiled_kernels")
def test_a_fresh_process_starts_from_the_cache():
    script = """
from outflank import Engine, Position
from outflank.kernels.search import search_root
import outflank.kernels.learning
print(Engine(table_mb=1).solve(Position.start(4)).score, len(search_root.stats.cache_hits))
"""
    assert printed(start(script)) == ["-10", "1"]
    # A process that compiles nothing has neither of these kinds of symbol, and would abort.
    for symbol in (b".numba.unresolved", b"NRT_"):
        files = filter(Path.is_file, cache_folder().iterdir())
        assert not [path for path in files if symbol in path.read_bytes()]


@pytest.fixture
def compiled_kernels():
    import outflank.kernels.boards
    import outflank.kernels.learning
    import outflank.kernels.selfplay  # noqa: F401
