import sys
from pathlib import Path

import pytest

from outflank import OutflankError
from outflank.match.external.process import EngineFaultError, EngineProcess, find_program

PYTHON = Path(sys.executable)


def test_a_program_is_looked_for_in_its_folder(tmp_path):
    for name in (PYTHON.name, f"./{PYTHON.name}"):
        assert find_program(name, PYTHON.parent) == str(PYTHON)
    assert find_program(str(PYTHON), tmp_path) == find_program(str(PYTHON), None) == str(PYTHON)
    with pytest.raises(OutflankError, match=r"no program './python3' in \S+\.$"):
        find_program("./python3", tmp_path)


def test_a_program_that_fills_standard_error_is_not_blocked():
    script = "import sys; sys.stderr.write('noise ' * 500_000); print(input())"
    process = EngineProcess([sys.executable, "-Sc", script])
    process.send("echo", timeout=60)
    assert process.receive() == "echo"
    process.close()


def test_a_program_that_never_reads_does_not_block_the_host():
    process = EngineProcess([sys.executable, "-Sc", "import time; time.sleep(600)"])
    process.send("x" * 1_000_000, timeout=0.1)
    with pytest.raises(EngineFaultError, match="did not answer"):
        process.receive()
    process.kill()
