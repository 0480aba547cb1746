from types import SimpleNamespace

from outflank.jobs import progress


def test_the_time_left_comes_from_this_runs_items_alone(monkeypatch, capsys):
    now = [0]
    monkeypatch.setattr(progress, "time", SimpleNamespace(monotonic=lambda: now[0]))
    with progress.Progress("Solving", 1000) as bar:
        bar.note = "[b]so far"
        for _ in range(900):
            bar.skip()
        for now[0] in range(2, 42, 2):
            bar.advance()
    assert capsys.readouterr() == ("", "Solving:  916/1000 0:02:48 [b]so far\n")
