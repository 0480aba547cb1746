"""Running an event through the page, as its organiser does."""

import re

from playwright.sync_api import expect

from tests.app.together.plain_standings import plain_standings
from tests.page.pages import assert_accessible
from tests.page.playing import go, press

ELEVEN = [
    *("Ann Alder", "Birch, Bo", "<i>Cy</i>", "Dominique de la Fontaine", "高橋 さくら", "Fay"),
    *("Gus", "Hal", "Ida", "Jo", "Kit"),
]


def show(page, part):
    page.get_by_role("radio", name=part).check()


def pairings(page, number):
    """Each table's Black and White; None for a bye's."""
    rows = page.get_by_role("table", name=f"Round {number} of").locator("tbody tr")
    rows.first.wait_for()
    names = [row.locator("bdi").all_inner_texts() for row in rows.all()]
    return [(*pair, None)[:2] for pair in names]


def enter(page, black, white, discs):
    """It takes two presses, or for an odd score a few keys."""
    page.get_by_role("button", name=f"{black} against {white}").click()
    if discs == 32:
        assert_accessible(page)
        press(page, "A draw, 32–32")
    elif discs % 2:
        expect(page.locator(".scores button").first).to_be_focused()
        to_winner = [] if discs > 32 else ["Tab", "Tab"]
        for key in (*to_winner, *str(max(discs, 64 - discs) + 1), "ArrowLeft", "Enter"):
            page.keyboard.press(key)
    else:
        press(page, f"{black} {discs}–{64 - discs} {white}")
    expect(page.get_by_role("dialog")).to_have_count(0)


def figures(page, table):
    """The name, points, tie-break and discs of each row that is shown."""
    rows = page.get_by_role("table", name=table).locator("tbody tr")
    rows.first.wait_for()
    return [
        (row.locator("bdi").inner_text(), *map(float, row.locator("td").all_inner_texts()[-3:]))
        for row in rows.all()
    ]


def run_a_swiss_of_eleven(page):
    """From a typed list, with a correction and a withdrawal, to the crosstable on paper."""
    go(page, "Record")
    page.get_by_role("link", name="Tournaments").click()
    press(page, "New tournament")
    page.get_by_label("Players").fill("\n".join(ELEVEN))
    page.mouse.click(1, 1)  # A stray tap beside the dialog keeps the list.
    page.get_by_label("Rounds").select_option("4")
    press(page, "Create")
    for button in ("Pair round 1", "Unpair round 1"):
        press(page, button)
    page.get_by_role("dialog").get_by_role("button", name="Unpair round 1").click()
    games = {}
    for number in range(1, 5):
        press(page, f"Pair round {number}")
        expect(page.locator(".pairings button").first).to_be_focused()
        for black, white in pairings(page, number):
            games[number, black, white] = discs = (len(games) * 23 + 32) % 65
            if white:
                enter(page, black, white, discs)
        if number == 2:
            page.reload()
            page.get_by_label("Show the round").select_option("1")
            corrected = (1, *pairings(page, 1)[0])
            games[corrected] = 17
            enter(page, *corrected[1:], 17)
            assert_accessible(page)
            show(page, "Players")
            page.get_by_role("button", name=re.compile("Change.*Gus")).click()
            show(page, "Withdraws")
            press(page, "Save")
    expected = plain_standings(ELEVEN, [(*key[1:], discs) for key, discs in games.items()], ["Gus"])
    assert figures(page, "Final standings") == expected
    expect(page.get_by_role("region", name="Final standings")).to_be_focused()
    show(page, "Crosstable")
    assert_accessible(page)
    page.emulate_media(media="print")
    assert figures(page, "Crosstable") == expected
    expect(page.get_by_role("button")).to_have_count(0)
    assert page.pdf().count(b"/Type /Page\n") == 1
    page.emulate_media(media="screen")
    with page.expect_download() as download:
        press(page, "Federation file")
        page.get_by_label("Federation number: Fay").fill("4711")
        press(page, "Download the .ELO file")
    assert "%_%    4711, FAY" in download.value.path().read_text("utf-8")
    page.get_by_role("link", name="All tournaments").click()
    expect(page.locator("main")).to_contain_text(f"won by {expected[0][0]}")
