import os
import signal
from pathlib import Path

import pytest
from hypothesis import settings

from tools import bundle

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A shell starts a background job with Ctrl-C ignored, which tested commands would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)

pytest_plugins = ["tests.hosts.server.fixtures", "tests.hosts.browser.fixtures"]

SHARED_DATA = Path(__file__).parents[2] / "shared" / "data"


def pytest_sessionstart(session):
    """No test sees a stale page. Under xdist this comes before the workers start."""
    if not hasattr(session.config, "workerinput"):
        bundle.refresh()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """CI installs everything, so a skip there hides a fault."""
    report = yield
    if report.skipped and os.environ.get("CI") and not item.get_closest_marker("may_skip"):
        report.outcome = "failed"
    return report


@pytest.fixture(scope="session")
def shared_data():
    if not SHARED_DATA.is_dir():
        pytest.skip("the third-party data is not at ../shared/data")
    return SHARED_DATA


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real player's data."""
    monkeypatch.setenv("OUTFLANK_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def english(monkeypatch):
    """The terminal game would otherwise speak the developer's language."""
    monkeypatch.setenv("LANGUAGE", "en")


@pytest.fixture(autouse=True)
def unsynced_writes(monkeypatch):
    """Waiting for the disk guards only against a power cut, and would double the tests' time."""
    monkeypatch.setattr("outflank.store.database._SYNCHRONOUS", "OFF")
