import os
import signal
import subprocess
import sys
import time
from contextlib import closing

import pytest

from outflank import OutflankError
from outflank.jobs.progress import Progress
from outflank.jobs.results import ResultFile
from outflank.jobs.run import run_batch
from tests.jobs import jobs

pytestmark = pytest.mark.slow


def squares(count):
    return "".join(f"{n * n}\n" for n in range(count))


def run(output, items=range(6), job="squares"):
    """Return the items that were computed, and every result that was reported."""
    computed, reported = [], []

    def square(number):
        computed.append(number)
        return str(number * number)

    def report(_, text):
        reported.append(text)

    run_batch(square, items, Progress(""), job=job, output=output, workers=1, on_result=report)
    return computed, reported


def test_results_go_to_standard_output_without_a_file(capsys):
    run(None)
    assert capsys.readouterr() == (squares(6), "")


def test_a_finished_file_is_extended_without_repeating_work(tmp_path):
    run(tmp_path / "out", range(4))
    assert run(tmp_path / "out") == ([4, 5], squares(6).split())
    assert run(tmp_path / "out") == ([], squares(6).split())
    assert (tmp_path / "out").read_text() == squares(6)


@pytest.mark.parametrize("name", ["out", "out.resume"])
def test_a_run_resumes_whichever_byte_a_file_was_cut_at(tmp_path, name):
    run(tmp_path / "out")
    whole = (tmp_path / name).read_bytes()
    for length in range(whole.index(b"\n") + 1, len(whole)):
        (tmp_path / name).write_bytes(whole[:length])
        kept = whole[:length].count(b"\n") - (name == "out.resume")
        assert run(tmp_path / "out")[0] == list(range(kept, 6))
        assert (tmp_path / "out").read_text() == squares(6)
        assert (tmp_path / name).read_bytes() == whole


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"job": "cubes"}, "is not this job's"),
        ({"items": [0, 1, 7, 3, 4, 5]}, "item 3 differs"),
        ({"items": range(3)}, "more results"),
    ],
)
def test_another_job_is_refused_and_the_file_kept(tmp_path, change, message):
    run(tmp_path / "out")
    with pytest.raises(OutflankError, match=message):
        run(tmp_path / "out", **change)
    assert (tmp_path / "out").read_text() == squares(6)


def test_a_file_that_the_job_did_not_write_is_never_overwritten(tmp_path):
    (tmp_path / "games").write_text("f5d6")
    with pytest.raises(OutflankError, match="is not this job's"):
        run(tmp_path / "games")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["f5d6"]


def test_an_edited_file_is_refused_and_a_deleted_one_starts_afresh(tmp_path):
    run(tmp_path / "out")
    (tmp_path / "out").write_text(squares(6).replace("4", "5"))
    with pytest.raises(OutflankError, match="has been edited"):
        run(tmp_path / "out")
    (tmp_path / "out").unlink()
    assert run(tmp_path / "out", job="cubes")[0] == list(range(6))


def test_two_runs_cannot_share_a_file(tmp_path):
    with (
        closing(ResultFile(tmp_path / "out", "squares")),
        pytest.raises(OutflankError, match="Another run"),
    ):
        run(tmp_path / "out")


def test_results_reach_the_disk_before_they_are_called_done(tmp_path, monkeypatch):
    called_done = []

    def fsync(descriptor):
        if os.path.samestat(os.fstat(descriptor), (tmp_path / "out").stat()):
            lines = [(tmp_path / name).read_text().count("\n") for name in ("out", "out.resume")]
            called_done.append((lines[0], lines[1] - 1))

    monkeypatch.setattr(os, "fsync", fsync)
    monkeypatch.setattr("outflank.jobs.results._SYNC_SECONDS", 3600)
    run(tmp_path / "out")
    assert called_done[-1] == (6, 0)
    assert run(tmp_path / "out")[0] == []
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out", "out.resume"]


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(OutflankError, match=r"nowhere.out: No such file"):
        run(tmp_path / "nowhere" / "out")


def test_a_dead_worker_is_reported():
    with pytest.raises(OutflankError, match="worker process died"):
        run_batch(jobs.die, range(4), Progress(""), job="", workers=2)


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize(("workers", "name"), [(1, "SIGINT"), (2, "SIGINT"), (2, "SIGKILL")])
def test_a_stopped_run_leaves_no_worker_and_resumes(tmp_path, pytestconfig, workers, name):
    output = tmp_path / "out"
    with subprocess.Popen(
        [sys.executable, "-m", jobs.__name__, output, str(workers)],
        cwd=pytestconfig.rootpath,
        env=os.environ | {"HOLD": "1"},
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # noqa: PLW1509
    ) as process:
        while process.poll() is None and not (
            output.exists() and output.read_text() == squares(20)
        ):
            time.sleep(0.02)
        process.send_signal(signal.Signals[name])
        # The workers share this pipe, so it ends only when all of them have.
        errors = process.communicate(timeout=60)[1]
    if name == "SIGINT":
        assert errors == f"Stopped. To carry on, repeat the command with -o {output}\n"
    assert run(output, range(40), job="")[0][-20:] == list(range(20, 40))
    assert output.read_text() == squares(40)
