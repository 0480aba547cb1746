"""The site as it is published: its own storage, service worker and first visit, on a plain host."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from outflank import Game
from outflank.store.players import OWNER
from outflank.store.transfer import export_data, import_data
from tests.hosts.browser.sites import StaticHost, call, export, import_file, wait_until_kept
from tests.page.pages import PHONE, assert_accessible, square
from tests.page.playing import begin, expect_moves, go, play_to_the_end, press, replayed, set_up
from tests.play.games import EARLY_DRAW, WIPEOUT
from tools.site.build import service_worker

pytestmark = pytest.mark.slow

RELEASED = Path(__file__).parents[2] / "store" / "fixtures" / "version-2.jsonl"


@pytest.fixture
def host(site):
    with StaticHost(site) as serving:
        yield serving


def notices(page):
    return page.locator("#notices")


def play(page, transcript):
    """Store a game between two people, a move at a time."""
    game = call(page, "POST /games", level=None)
    for move in Game.from_transcript(transcript).moves:
        seen = {"game_id": game["id"], "revision": game["revision"]}
        game = call(page, "POST /games/{game_id}/move", **seen, move=move)


def test_a_first_move_is_taken_before_python_arrives_and_nothing_comes_from_elsewhere(
    host, open_page
):
    host.sends_packs.clear()
    page = open_page(host.url, viewport=PHONE)
    square(page, "f5").click()
    expect(square(page, "e5")).to_have_attribute("data-disc", "black")
    expect(notices(page)).to_contain_text("Loading")
    assert_accessible(page)
    host.sends_packs.set()
    expect_moves(page, 2)
    expect(notices(page)).to_be_empty()
    assert host.missed == []
    # The policy forbids other origins, and a breach would be an error in the console.
    assert "default-src 'none'" in page.locator("meta[http-equiv]").get_attribute("content")
    assert not [name for name in host.sent if "weights" in name]

    host.is_up = False
    press(page, "Hint")
    expect(page.locator("main")).to_contain_text("not on your device yet")
    host.is_up = True
    press(page, "Hint")
    expect(page.locator(".ring")).to_have_count(1)


def test_with_the_network_off_it_plays_reviews_and_reloads(host, open_page):
    page = open_page(host.url, service_workers="allow")
    square(page, "f5").click()
    expect_moves(page, 2)
    before = replayed(page)
    wait_until_kept(page)
    host.is_up = False
    page.context.set_offline(True)

    page.reload()
    expect_moves(page, 2)
    assert replayed(page) == before
    press(page, "Hint")
    expect(page.locator(".ring")).to_have_count(1)
    begin(page, "Hard", "4×4")
    play_to_the_end(page)
    expect(notices(page)).to_contain_text("add Outflank to your home screen, or export")
    page.get_by_role("link", name="Review").first.click()
    expect(page.locator(".graph")).to_be_visible()
    moves, known = call(page, "GET /games/current")["transcript"], 0
    start = call(page, "GET /games/current")["frames"][0]["position"]["board"]
    while not (found := call(page, "POST /review", start=start, moves=moves, known=known))[
        "summary"
    ]:
        known += len(found["judgements"])
    page.reload()
    expect(page.locator(".graph")).to_be_visible()
    for screen in page.get_by_role("navigation").get_by_role("link").all_inner_texts():
        go(page, screen)
        expect(page.locator("main :is(button, a)").first).to_be_visible()


def test_it_can_be_installed(host, open_profile):
    page = open_profile().pages[0]
    page.goto(host.url)
    tab = page.context.new_cdp_session(page)
    assert tab.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
    assert tab.send("Page.getAppManifest")["manifest"]["startUrl"] == host.url


def test_a_new_version_takes_over_only_when_it_is_whole_and_between_games(site, host, open_page):
    page = open_page(host.url, service_workers="allow")
    square(page, "f5").click()
    expect_moves(page, 2)
    wait_until_kept(page)
    files = {
        file.relative_to(site).as_posix(): file.read_bytes()
        for file in site.rglob("*.*")
        if file.name != "service-worker.js"
    }
    files["static/main.js"] += b"window.isNew = true;"
    update = """async () => {
        const { installing } = await (await navigator.serviceWorker.ready).update();
        await new Promise((resolve) => installing.addEventListener("statechange", resolve));
        return installing.state;
    }"""
    host.replaced["service-worker.js"] = service_worker(files)
    assert page.evaluate(update) == "redundant"
    host.replaced["static/main.js"] = files["static/main.js"]
    host.sent.clear()
    assert page.evaluate(update) == "installed"
    assert set(host.sent) == {"service-worker.js", "static/main.js"}

    page.reload()
    expect_moves(page, 2)
    press(page, "Resign")
    press(page, "Resign")
    assert not page.evaluate("window.isNew")
    with page.expect_event("load"):
        press(page, "Rematch")
    assert page.evaluate("window.isNew")
    go(page, "Record")
    expect(page.locator(".past li")).to_have_count(1)


def test_a_search_gives_way_to_other_requests_and_ends_when_it_is_left(host, open_page):
    order = open_page(host.url).evaluate(
        """async (board) => {
            const { call } = await import("./static/api.js");
            const [order, leaving] = [[], new AbortController()];
            const values = (effort, signal) => call("POST /values", { board, effort }, signal);
            await values(0);
            // Together these would take over an hour.
            for (let n = 0; n < 1000; n++) values(5, leaving.signal).then(order.push, () => {});
            await call("GET /settings");
            await new Promise((resolve) => setTimeout(resolve, 200));
            await call("POST /settings", { sound: "on" });
            order.push("settings");
            leaving.abort();
            await values(0);
            return [...order, "values"];
        }""",
        str(Game.from_transcript("f5d6c3").position),
    )
    assert order == ["settings", "values"]


def test_an_export_goes_to_the_site_and_back(host, open_page, server):
    def rows(content):
        return sorted(line for line in content.splitlines() if "table" in json.loads(line))

    import_data(server.database, OWNER, RELEASED.read_bytes())
    set_up(server, WIPEOUT)
    sent = export_data(server.database, OWNER)
    page = open_page(f"{host.url}#/record")
    import_file(page, sent)
    page.reload()
    assert rows(export(page)) == rows(sent)

    play(page, EARLY_DRAW)
    assert import_data(server.database, OWNER, back := export(page)) > 0
    assert rows(export_data(server.database, OWNER)) == rows(back)


_PLAY_FAST = """async (count) => {
    const { call } = await import("./static/api.js");
    window.playing = (async () => {
        let game = await call("POST /games", { level: null });
        while (game.transcript.length < 2 * count) {
            const [move] = Object.keys(game.position.moves);
            const seen = { game_id: game.id, revision: game.revision };
            game = await call("POST /games/{game_id}/move", { ...seen, move });
        }
        return [game.id, game.transcript];
    })();
}"""


def test_two_tabs_that_play_at_once_lose_no_move(host, open_page):
    first = open_page(host.url)
    second = first.context.new_page()
    second.goto(host.url)
    for tab in (first, second):
        call(tab, "GET /games")
    for tab in (first, second):
        tab.evaluate(_PLAY_FAST, 30)
    confirmed = dict(tab.evaluate("playing") for tab in (first, second))
    second.close()
    first.reload()
    stored = {game["id"]: game["transcript"] for game in call(first, "GET /games")["games"]}
    assert stored == confirmed


def test_when_storage_is_full_it_says_so_plays_on_and_saves_later(host, open_page):
    host.sends_packs.clear()  # Chromium remembers for a while the room that a write has found.
    page = open_page(host.url)
    tab, origin = page.context.new_cdp_session(page), page.evaluate("origin")
    tab.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    host.sends_packs.set()
    play_to_the_end(page)
    expect(notices(page)).to_contain_text("There is no room left")
    game = replayed(page)
    assert game.transcript.encode() in export(page)
    tab.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    expect(notices(page)).not_to_contain_text("There is no room left")
    page.reload()
    expect(page.locator(".result")).to_be_visible()
    assert replayed(page) == game


def test_when_storage_is_refused_it_says_so_and_plays_on(host, open_profile):
    blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    page = open_profile(blocked).pages[0]
    page.goto(host.url)
    square(page, "f5").click()
    expect_moves(page, 2)
    expect(notices(page)).to_contain_text("does not let Outflank save")
    assert replayed(page).transcript.encode() in export(page)
