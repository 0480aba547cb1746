"""Reading and driving the page."""

from pathlib import Path

import pytest

from tests.hosts.server.servers import wait_until

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
PHONE = {"width": 360, "height": 740}
SMALL_PHONE = {"width": 360, "height": 640}
DESKTOP = {"width": 1280, "height": 800}


def square(page, name):
    return page.locator(f'[data-square="{name}"]')


def cells(page):
    """The board on the screen, as the cells of a board string."""
    discs = page.locator(".square").evaluate_all("all => all.map((cell) => cell.dataset.disc)")
    return "".join({"black": "X", "white": "O", "": "-"}[disc] for disc in discs)


def comment(page):
    """What is said beside the board, with its buttons."""
    return page.locator(".comment")


def expect_board(page, position):
    """Wait until a position is on the board."""
    wanted = str(position).split()[0]
    wait_until(lambda: cells(page) == wanted)


def assert_accessible(page):
    """Nothing for axe-core to object to, and no scrolling sideways."""
    if not AXE.exists():
        pytest.skip("axe-core is not installed: run npm ci")
    page.locator("main h1").first.wait_for(state="attached")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    violations = page.evaluate("axe.run({resultTypes: ['violations']}).then((r) => r.violations)")
    assert [(v["id"], [node["html"] for node in v["nodes"]]) for v in violations] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
