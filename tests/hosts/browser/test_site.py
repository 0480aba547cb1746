"""The site as it is published: its own storage, service worker and first visit, on a plain host."""

import re
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from outflank import Engine, Game, Limit
from outflank.store.database import Database
from outflank.store.players import OWNER
from outflank.store.transfer import export_data, import_data
from tests.engine.minimax import random_position
from tests.hosts.browser.sites import (
    call,
    export,
    import_file,
    wait_until_cached,
    wait_until_kept,
)
from tests.hosts.server.servers import wait_until
from tests.page.pages import PHONE, SMALL_PHONE, assert_accessible, square
from tests.page.playing import begin, expect_moves, go, play_to_the_end, press, replayed, set_up
from tests.play.games import EARLY_DRAW, WIPEOUT
from tools.site.build import file_list

pytestmark = pytest.mark.slow

RELEASED = Path(__file__).parents[2] / "store" / "fixtures" / "version-2.jsonl"


def notices(page):
    return page.locator("#notices")


def rows(content):
    return sorted(line for line in content.splitlines() if line.startswith(b"["))


def packs_sent(host):
    return sorted(name for name in host.sent if name.startswith("packs/"))


def play(page, transcript):
    """Store a game between two people, a move at a time."""
    game = call(page, "POST /games", level=None)
    for move in Game.from_transcript(transcript).moves:
        seen = {"game_id": game["id"], "revision": game["revision"]}
        game = call(page, "POST /games/{game_id}/move", **seen, move=move)


def test_the_page_loads_nothing_from_elsewhere_and_weights_only_when_needed(host, open_page):
    page = open_page(host.url, viewport=PHONE)
    square(page, "f5").click()
    expect_moves(page, 2)
    call(page, "GET /games")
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
    page.get_by_role("link", name="Review").first.click()
    game, known = call(page, "GET /games/current"), 0
    line = {"start": game["frames"][0]["position"]["board"], "moves": game["transcript"]}
    while not (found := call(page, "POST /review", **line, known=known))["summary"]:
        known += len(found["judgements"])
    page.reload()
    expect(page.locator("main .square").first).to_be_visible()
    for screen in page.get_by_role("navigation").get_by_role("link").all_inner_texts():
        go(page, screen)
        expect(page.locator("main :is(button, a)").first).to_be_visible()


def test_a_drop_during_the_first_visit_costs_only_the_files_that_were_on_their_way(host, open_page):
    host.cut = ["licences.txt", "core"]  # One fails the install, and the other Python's start.
    page = open_page(host.url, service_workers="allow")
    go(page, "Learn")
    expect(notices(page)).to_contain_text("has not arrived yet")
    host.cut = ["weights-8"]
    expect(page.locator("main a").first).to_be_visible()
    expect(notices(page)).to_contain_text("Part of Outflank is not on your device yet")

    host.is_up = False
    wait_until_cached(page, packs_sent(host))  # So none is on its way at the reload.
    page.reload()
    expect(page.locator("main a").first).to_be_visible()
    host.cut, host.is_up = [], True
    wait_until_kept(page)
    assert packs_sent(host) == sorted(set(packs_sent(host)))


def test_what_the_page_is_fetching_for_later_is_not_fetched_again_for_a_hint(host, open_page):
    host.held = ["weights-8"]
    host.sends_packs.clear()
    page = open_page(host.url, hurry=False, service_workers="allow")
    while not any("weights-8" in name for name in host.sent):
        page.wait_for_timeout(50)
    press(page, "Hint")
    expect(notices(page)).to_contain_text("Loading")
    host.sends_packs.set()
    expect(notices(page)).to_have_text("Outflank now works offline.")
    expect(page.locator(".ring")).to_have_count(1)
    assert packs_sent(host) == sorted(set(packs_sent(host)))


def test_if_webassembly_cannot_start_it_says_so_and_tries_again(site, host, open_page):
    fault = b"WebAssembly.instantiate = async () => { throw new RangeError('Out of memory') };"
    host.replaced["static/worker.js"] = fault + (site / "static/worker.js").read_bytes()
    page = open_page(host.url)
    go(page, "Learn")
    expect(notices(page)).to_contain_text(re.compile("could not start.*Out of memory"))
    host.replaced.clear()
    press(page, "Try again")
    expect(page.locator("main a").first).to_be_visible()
    expect(notices(page)).to_be_empty()


_AS_SAFARI = """
navigator.standalone = %s;
navigator.storage.persist = async () => { window.asked = true; return false; };
"""


def test_on_ios_the_advice_takes_the_record_along_and_keeps_off_the_result(host, open_page):
    page = open_page(host.url, viewport=SMALL_PHONE)
    page.add_init_script(_AS_SAFARI % "true")
    page.reload()
    expect(notices(page)).to_contain_text("Played in Safari before?")

    page.add_init_script(_AS_SAFARI % "false")
    page.reload()
    assert not page.evaluate("window.asked")
    call(page, "POST /settings", sound="off")
    assert page.evaluate("window.asked")
    begin(page, "Easy", "4×4")
    play_to_the_end(page)
    expect(notices(page)).to_be_empty()
    press(page, "Rematch")
    expect(notices(page)).to_contain_text(re.compile("export it.*Home Screen, and import it there"))
    assert_accessible(page)
    play_to_the_end(page)
    expect(notices(page)).to_be_empty()


@pytest.mark.parametrize(("locale", "word"), [("en-GB", "coach"), ("ja-JP", "コーチ")])
def test_it_can_be_installed_in_each_language(host, open_profile, locale, word):
    page = open_profile(locale=locale).pages[0]
    page.goto(host.url)
    square(page, "f5").wait_for()
    tab = page.context.new_cdp_session(page)
    assert tab.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
    manifest = tab.send("Page.getAppManifest")["manifest"]
    assert manifest["startUrl"] == host.url
    assert word in manifest["description"]


# As 7f5c722's site stored a file.
_STORE = """async (content) => {
    const opening = indexedDB.open(`outflank:${new URL(".", location).pathname}`, 1);
    opening.onupgradeneeded = () => {
        opening.result.createObjectStore("versions", { keyPath: "name" });
        opening.result.createObjectStore("blocks");
    };
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const writing = opening.result.transaction(["versions", "blocks"], "readwrite");
    const [name, bytes] = ["outflank.sqlite", new Uint8Array(content)];
    writing.objectStore("versions").put({ name, stamp: 0.5, size: bytes.length });
    for (let n = 0; n * 16384 < bytes.length; n++) {
        writing.objectStore("blocks").put(bytes.slice(n * 16384, (n + 1) * 16384), [name, n]);
    }
    await new Promise((resolve) => (writing.oncomplete = resolve));
}"""


def test_storage_that_a_release_wrote_opens_whole(host, open_profile, tmp_path):
    stored = RELEASED.with_name("version-3.sqlite").read_bytes()
    page = open_profile().pages[0]
    page.goto(f"{host.url}licences.txt")
    page.evaluate(_STORE, list(stored))
    page.goto(f"{host.url}#/record")
    (native := tmp_path / "native.sqlite").write_bytes(stored)
    with closing(Database(native)) as database:
        assert rows(export(page)) == rows(export_data(database, OWNER)) != []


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
    script = (site / "service-worker.js").read_bytes().partition(b"\n")[2]
    host.replaced["service-worker.js"] = file_list(files) + script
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
            const { call } = await import("./static/main.js");
            const [order, leaving] = [[], new AbortController()];
            const values = (turn, signal) => call("POST /study/values", { board, turn }, signal);
            await values(0);
            // Together these would take half an hour.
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


_THREE_CORES = "Object.defineProperty(navigator, 'hardwareConcurrency', { value: 3 })"
_LEAVE_A_DEEP_SEARCH = """async (board) => {
    const { call } = await import("./static/main.js");
    const leaving = new AbortController();
    const asked = () => call("POST /study/values", { board, deep: true, turn: 1 }, leaving.signal);
    for (let n = 0; n < 1000; n++) asked().catch(() => {});
    await new Promise((resolve) => setTimeout(resolve, 200));
    leaving.abort();
}"""


def helpers(page):
    targets = page.context.new_cdp_session(page).send("Target.getTargets")["targetInfos"]
    return sum(target["url"].endswith("/helper.js") for target in targets)


def go_deeper(page, position):
    """Return each move's proven score."""
    while (view := call(page, "POST /study/values", board=str(position), deep=True))["more"]:
        pass
    return {each["move"]: each["score"] for each in view["moves"] if each["exact"]}


def test_from_the_second_visit_only_deep_work_has_all_threads_offline_too(host, open_page):
    first, second = (random_position(seed, 16) for seed in (1, 2))
    with Engine(table_mb=16) as engine:
        proven = [
            {each.move: each.score for each in engine.analyse_moves(position, Limit())}
            for position in (first, second)
        ]
    page = open_page(host.url, service_workers="allow")
    assert go_deeper(page, first) == proven[0]
    assert (page.evaluate("crossOriginIsolated"), helpers(page)) == (False, 0)
    wait_until_kept(page)
    host.is_up = False

    page.add_init_script(_THREE_CORES)
    page.reload()
    press(page, "Hint")
    expect(page.locator(".ring")).to_have_count(1)
    call(page, "POST /study/values", board=str(second), turn=0)
    assert (page.evaluate("crossOriginIsolated"), helpers(page)) == (True, 0)
    page.evaluate(_LEAVE_A_DEEP_SEARCH, str(Game.from_transcript("f5d6c3").position))
    assert go_deeper(page, second) == proven[1]
    wait_until(lambda: helpers(page) == 2)


def test_an_export_goes_to_the_site_and_back(host, open_page, server):
    import_data(server.database, OWNER, RELEASED.read_bytes())
    set_up(server, WIPEOUT)
    sent = export_data(server.database, OWNER)
    page = open_page(f"{host.url}#/record")
    import_file(page, sent)
    page.reload()
    assert rows(export(page)) == rows(sent)

    play(page, EARLY_DRAW)
    assert any(import_data(server.database, OWNER, back := export(page)))
    assert rows(export_data(server.database, OWNER)) == rows(back)


_PLAY_FAST = """async (count) => {
    const { call } = await import("./static/main.js");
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
    go(page, "Play")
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
