import json

import pytest

from tests.hosts.browser.sites import StaticHost, launch_with_profile
from tests.page.conftest import open_page  # noqa: F401 (a fixture)


@pytest.fixture
def host(site):
    with StaticHost(site) as serving:
        yield serving


@pytest.fixture
def open_profile(browser, tmp_path):
    """Start a Chromium with settings of its own, which is not in private mode as the others are."""
    opened = []

    def open_with(preferences=(), **options):
        (folder := tmp_path / "profile" / "Default").mkdir(parents=True)
        (folder / "Preferences").write_text(json.dumps(dict(preferences)))
        opened.append(launch_with_profile(browser.browser_type, folder.parent, **options))
        return opened[-1]

    yield open_with
    for each in opened:
        each.close()
