import pytest

from outflank import OutflankError
from outflank.hosts.server.sharing import PublicUrl
from tests.hosts.server.nginx import FROM_THE_MANUAL, free_port, nginx
from tests.hosts.server.servers import Client, ProcessServer, ThreadServer, browser
from tests.hosts.server.test_streams import invite, views

BARE = "location / { proxy_pass http://127.0.0.1:8064; }"  # It rewrites Host, and adds nothing.
PROXIES = {
    "the manual's": ("https", "/", FROM_THE_MANUAL),
    "in a folder": ("https", "/club/", FROM_THE_MANUAL.replace("location /", "location /club/")),
    "bare": ("http", "/", BARE),
    "bare, leaving the folder on": ("https", "/club/", BARE),
}


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("https://Club.Example", "https://club.example/"),
        (" HTTPS://club.example:443/Othello ", "https://club.example/Othello/"),
        ("http://club.example:443/a/b/", "http://club.example:443/a/b/"),
        ("https://bücher.example:8443", "https://xn--bcher-kva.example:8443/"),
        ("http://[::1]:80/", "http://[::1]/"),
    ],
)
def test_a_public_url_is_written_as_a_browser_writes_it(typed, url):
    assert str(PublicUrl.parse(typed)) == url


@pytest.mark.parametrize(
    "typed",
    ["", "a.test", "ftp://a.test", "https://", "https://a.test:99999", "https://ann@a.test"]
    + [f"https://a.test/{rest}" for rest in ("?key=1", "#/play", "a b", "../")],
)
def test_anything_else_is_refused_with_an_example(typed):
    with pytest.raises(OutflankError, match="not an address such as"):
        PublicUrl.parse(typed)


@pytest.mark.parametrize("proxy", PROXIES)
def test_a_live_game_through_nginx_leaves_the_owners_record_private(proxy, engines, tmp_path):
    (scheme, folder, location), port = PROXIES[proxy], free_port()
    origin = f"{scheme}://127.0.0.1:{port}"
    url = origin + folder
    with (
        ThreadServer(engines, owner_key="key", public_url=PublicUrl.parse(url)) as server,
        nginx(tmp_path, port, location, server, https=scheme == "https"),
        Client(url) as owner,
        browser(url) as guest,
    ):
        owner.headers["Origin"] = guest.headers["Origin"] = origin
        assert owner.get(f"{url}?key=key", follow_redirects=True).url == url
        assert [each.read("status")["guest"] for each in (owner, guest)] == [False, True]
        (cookie,) = guest.cookies.jar
        assert (cookie.secure, cookie.path) == (scheme == "https", folder.rstrip("/") or "/")
        path = invite(owner)
        guest.post(f"{path}/join").raise_for_status()
        with guest.watching(path) as events:
            next(events)
            owner.post(f"{path}/move", json={"revision": 0, "move": "f5"}).raise_for_status()
            assert any(view["transcript"] == "f5" for view in views(events))
        assert guest.get("status", headers={"Origin": "https://elsewhere.test"}).status_code == 403


@pytest.mark.parametrize("location", [FROM_THE_MANUAL, BARE], ids=["the manual's", "bare"])
def test_an_unshared_server_shows_nothing_through_nginx(location, server, tmp_path):
    port = free_port()
    with nginx(tmp_path, port, location, server), browser(f"http://127.0.0.1:{port}/") as visitor:
        refusal = visitor.get("data")
    assert (refusal.status_code, "--public-url" in refusal.text) == (403, True)


@pytest.mark.slow
def test_the_command_prints_and_hands_out_the_public_url():
    url = "https://club.example/"
    with ProcessServer("--public-url", url) as server, Client(server.url) as client:
        assert f"Others can play at {url}\n" in server.greeting
        assert f" {url}?key=" in server.greeting
        client.headers.update({"Host": "club.example", "Origin": "https://club.example"})
        cookie = client.get(server.url).headers["Set-Cookie"]
        assert "Secure" in cookie
        client.headers["Cookie"] = cookie.partition(";")[0]
        assert client.read("together")["network"] == [url]
        assert client.get("status", headers={"Host": "elsewhere.test"}).status_code == 403
