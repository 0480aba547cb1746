"""A built site and a browser, for the tests of the site and of the page."""

import shutil
from pathlib import Path

import pytest
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright

from outflank.rules.errors import OutflankError
from tests.hosts.browser.sites import build, chromium_path


def pytest_addoption(parser):
    parser.addoption(
        "--host", choices=("server", "site"), default="server", help="which host to test"
    )
    parser.addoption("--site", type=Path, help="a built site, to save building one")


def pytest_collection_modifyitems(config, items):
    """Building the site takes a minute, so what needs it runs apart, with `--host site`."""
    on_site = config.getoption("host") == "site"
    others = [item for item in items if not (_fits_site if on_site else _fits_server)(item)]
    config.hook.pytest_deselected(items=others)
    items[:] = [item for item in items if item not in others]


def _fits_server(item):
    return "site" not in item.fixturenames


def _fits_site(item):
    # A test of the page that starts a server of its own is about that server.
    is_of_page = {"server", "open_page"} <= set(item.fixturenames)
    return "site" in item.fixturenames or (
        is_of_page and not item.get_closest_marker("server_only")
    )


@pytest.fixture(scope="session")
def site(pytestconfig, tmp_path_factory, worker_id):
    """The site's folder, built once for all of xdist's workers."""
    if built := pytestconfig.getoption("site"):
        return built.resolve()
    own = tmp_path_factory.getbasetemp()
    folder = (own if worker_id == "master" else own.parent) / "site"
    with FileLock(f"{folder}.lock"):
        try:
            return folder if folder.exists() else build(folder)
        except OutflankError as missing:
            pytest.skip(str(missing))


# Playwright holds this thread's event loop while it runs, so it must not outlive a module.
@pytest.fixture(scope="module")
def browser():
    if chromium_path() is None:
        pytest.skip("there is no Chromium on PATH")
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        # The shell has no toolbar to draw, which saves a second for each window.
        path = shutil.which("chromium-headless-shell") or chromium_path()
        chromium = playwright.chromium.launch(executable_path=path)
        yield chromium
        chromium.close()
