from types import SimpleNamespace

from outflank.lab.spread import progress


def test_the_time_left_comes_from_this_runs_items_alone(monkeypatch, capsys):
    clock = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr(progress, "time", clock)
    with progress.Progress("Solving", 1000) as bar:
        for _ in range(900):
            bar.skip()
        for second in range(2, 42, 2):
            clock.monotonic = lambda second=second: second
            bar.advance()
    assert capsys.readouterr() == ("", "Solving: 916/1,000, 0:02:48 left\n")


def test_the_time_left_forgets_a_slow_start(monkeypatch, capsys):
    clock = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr(progress, "time", clock)
    with progress.Progress("Solving", 100) as bar:
        for second in range(12, 32):
            clock.monotonic = lambda second=second: second
            bar.advance()
    assert capsys.readouterr().err == "Solving: 20/100, 0:01:20 left\n"
