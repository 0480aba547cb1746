"""Building the site, serving it as the plainest of hosts would, and reaching into it."""

import shutil
import threading
import time
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil

from tools.site.build import build_site
from tools.site.tools import find_tools

PYODIDE = Path(__file__).parents[3] / "node_modules" / "pyodide"
SUB_PATH = "/games/othello/"


def build(folder):
    build_site(folder, find_tools(PYODIDE))
    return folder


def chromium_path():
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    return next(filter(None, map(shutil.which, names)), None)


def launch_with_profile(chromium, profile, **options):
    """Start a Chromium that keeps its storage on the disk, as a person's does."""
    browser = chromium.launch_persistent_context(
        profile, executable_path=chromium_path(), **options
    )
    browser.set_default_timeout(120_000)
    return browser


def processes_of(profile):
    """Return the processes of the browser that we started with this profile."""
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            if f"--user-data-dir={profile}" in process.cmdline():
                return [process, *process.children(recursive=True)]
    return []


class FileHandler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def translate_path(self, path):
        inside = path.startswith(SUB_PATH)
        return super().translate_path(path[len(SUB_PATH) - 1 :] if inside else "/outside-the-site")

    def do_GET(self):
        host = self.server
        if not host.is_up or any(name in self.path for name in host.cut):
            self.close_connection = True
            return
        host.sent.append(name := self.path.removeprefix(SUB_PATH))
        if name in host.replaced:
            self.answer(200, host.replaced[name], {"Content-Type": self.guess_type(name)})
        else:
            if any(part in name for part in host.held) and "first-game" not in name:
                host.sends_packs.wait()
            super().do_GET()

    def answer(self, status, content=b"", headers=()):
        self.send_response(status)
        for name, value in {"Content-Length": len(content), **dict(headers)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def end_headers(self):
        if self.server.isolates:
            self.send_header("Cross-Origin-Opener-Policy", "same-origin")
            self.send_header("Cross-Origin-Embedder-Policy", "require-corp")
        super().end_headers()

    def send_error(self, *arguments):
        self.server.missed.append(self.path)
        super().send_error(*arguments)

    def log_message(self, *_):
        pass


class StaticHost(ThreadingHTTPServer):
    """Serves a folder on loopback, under a sub-path and with no special headers.

    Attributes:
        replaced: Contents to send in place of some files.
        isolates: Whether it sends the headers that the service worker would add.
        is_up: While false, every connection is cut.
        cut: Parts of the names of files whose connections are cut.
        sends_packs: While it is clear, the large files are held back.
        held: Parts of the names of those files.
        sent: The names that have been asked for.
        missed: The paths that led nowhere.
    """

    request_queue_size = 64

    def __init__(self, folder, handler=FileHandler, isolates=False):
        super().__init__(("127.0.0.1", 0), partial(handler, directory=folder))
        self.url = f"http://127.0.0.1:{self.server_port}{SUB_PATH}"
        self.replaced, self.is_up, self.sends_packs = {}, True, threading.Event()
        self.sent, self.missed, self.cut, self.held = [], [], [], ["packs/"]
        self.isolates = isolates
        self.sends_packs.set()
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def handle_error(self, *_):
        """A page that closes cuts its connections."""

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


_ASK = """async ([route, args]) => (await import("./static/main.js")).call(route, args)"""


def call(page, route, **arguments):
    """Call a route as the page does."""
    return page.evaluate(_ASK, [route, arguments])


def export(page):
    script = """async () => {
        const { call } = await import("./static/main.js");
        return (await call("GET /data")).blob.text();
    }"""
    return page.evaluate(script).encode()


def import_file(page, content):
    script = """async (bytes) => {
        const { call } = await import("./static/main.js");
        return call("POST /data", { file: new Blob([new Uint8Array(bytes)]) });
    }"""
    return page.evaluate(script, list(content))


def wait_in_page(page, condition, argument=None):
    """Wait for a function in the page. Playwright's own wait takes any promise for true."""
    deadline = time.monotonic() + 120
    while not page.evaluate(condition, argument):
        assert time.monotonic() < deadline, condition
        page.wait_for_timeout(50)


def wait_until_cached(page, names):
    are_cached = """async (names) => {
        const kept = names.map((name) => caches.match(name, { ignoreSearch: true }));
        return (await Promise.all(kept)).every(Boolean);
    }"""
    wait_in_page(page, are_cached, names)


def wait_until_kept(page):
    """Wait until the whole site, and the snapshot of its Python, are on the device."""
    packs = page.evaluate("""async () => {
        await navigator.serviceWorker.ready;
        return (await (await fetch("site.json")).json()).packs;
    }""")
    wait_until_cached(page, [pack["url"] for pack in packs.values()])
    has_snapshot = """async () =>
        (await (await caches.open(`outflank-snapshot:${location.pathname}`)).keys()).length"""
    wait_in_page(page, has_snapshot)
