"""The site, dressed as a server, so that one set of tests drives both.

The page's requests are answered by the site's own worker, Python and kernels, with shared memory
as on a later visit. Five modules are replaced, and test_site.py tests the real ones:

- The record is kept in the files of a real server, where a test can prepare and read it.
- Each answer comes back through the network, where a test can wait for it or hold it up.
- The snapshot is kept here, so that only a run's first page has to start Python from nothing.
- No answer is remembered for the next visit, so that each reaches the record at once.
- Python seeds its games and drills alike on every run.
"""

import base64
import json
import random
import shutil
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import unquote

from outflank.hosts.home import database_path
from tests.hosts.browser.sites import SUB_PATH, FileHandler, StaticHost
from tools.bundle import PAGE, bundle

_PUT = """
const put = async (path, body, headers) =>
  fetch(new URL(`../${path}`, import.meta.url), { method: "PUT", body, headers });
"""
_STORED_FILES = """
export const DATABASE = "twin";
export const RECORD = "outflank.sqlite";
export async function readFiles(isWanted) {
  const versions = await (await put("versions")).json();
  const wanted = versions.filter(isWanted).map((version) => version.name);
  if (wanted.length === 0) return versions;
  const files = await (await put("versions", JSON.stringify(wanted))).json();
  return files.map((f) => ({ ...f, bytes: f.bytes && Uint8Array.fromBase64(f.bytes) }));
}
export async function saveFiles(changes) {
  const sent = changes.map((c) => ({ ...c, bytes: c.bytes?.toBase64(), base: c.base?.stamp }));
  return (await put("changes", JSON.stringify(sent))).json();
}
"""
_TRANSPORT = """
import { send as toWorker } from "./to-worker";
export { hasStream } from "./to-worker";
export async function send(url, init) {
  const [answer, id] = [await toWorker(url, init), Math.random()];
  const headers = { Status: answer.status, ...Object.fromEntries(answer.headers) };
  await put(`answers/${id}`, await answer.arrayBuffer(), headers);
  return fetch(url, { ...init, headers: { ...init.headers, Answer: id } });
}
"""
_SNAPSHOT = """
export async function readSnapshot() {
  const memory = await (await put("snapshot")).arrayBuffer();
  return memory.byteLength ? memory : undefined;
}
export const keepSnapshot = (_, memory) => put("snapshot", new Blob([memory]));
export const dropSnapshot = async () => false;
"""
_PYTHON = """
import { startPython as start } from "./unseeded-python";
export * from "./unseeded-python";
export async function startPython(...given) {
  const python = await start(...given);
  python.pyodide.runPython(`
import random, secrets
secrets.randbits = random.Random(0).getrandbits
random.Random.seed = lambda self, given=None, seed=random.Random.seed: seed(self, given or 0)
`);
  return python;
}
"""


@cache
def _twin_bundle():
    with TemporaryDirectory() as scratch:
        page = shutil.copytree(PAGE, Path(scratch, "page"))
        site = page / "site"
        (site / "transport.ts").rename(site / "to-worker.ts")
        (site / "python.ts").rename(site / "unseeded-python.ts")
        modules = {"stored-files": _STORED_FILES, "snapshot": _SNAPSHOT, "transport": _TRANSPORT}
        modules["python"] = _PYTHON
        modules["remembered"] = "export const recall = () => ({}), remember = () => {};"
        for name, text in modules.items():
            (site / f"{name}.ts").write_text(_PUT + text, "utf-8")
        return {f"static/{name}": content for name, content in bundle(page, for_site=True).items()}


class _Handler(FileHandler):
    def do_GET(self):
        return self.do_POST() if "Answer" in self.headers else super().do_GET()

    def do_POST(self):
        self._body()
        self.answer(*self.server.answers[self.headers["Answer"]])

    def do_DELETE(self):
        self.do_POST()

    def do_PUT(self):
        twin, body = self.server, self._body()
        match unquote(self.path).removeprefix(SUB_PATH).split("/"):
            case ["answers", key]:
                names = ("Content-Disposition",)
                headers = {name: self.headers[name] for name in names if name in self.headers}
                twin.answers[key] = int(self.headers["Status"]), body, headers
                self.answer(200)
            case ["snapshot"]:
                Twin.snapshot = body or Twin.snapshot
                self.answer(200, Twin.snapshot)
            case ["versions"]:
                self.answer(200, json.dumps(twin.versions(json.loads(body or "[]"))).encode())
            case ["changes"]:
                self.answer(200, json.dumps(twin.save(json.loads(body))).encode())

    def _body(self):
        return self.rfile.read(int(self.headers.get("Content-Length", 0)))


class Twin(StaticHost):
    """Has the site's `url`, and every other attribute of the server whose files it shares."""

    snapshot = b""

    def __init__(self, site, server):
        self._server, self._home = server, database_path().parent
        self._stamps, self.answers = {}, {}
        super().__init__(site, _Handler, isolates=True)
        self.replaced = dict(_twin_bundle())

    def __getattr__(self, name):
        return getattr(self._server, name)

    def versions(self, wanted):
        with self.database._lock:
            files = {path.name: path.read_bytes() for path in self._home.glob("*.sqlite")}
            return [
                {"name": name, "stamp": self._stamps.setdefault(hash(content), random.random())}
                | ({"bytes": base64.b64encode(content).decode()} if name in wanted else {})
                for name, content in files.items()
            ]

    def save(self, changes):
        with self.database._lock:
            stamps = {version["name"]: version["stamp"] for version in self.versions(())}
            if any(stamps.get(change["name"]) != change.get("base") for change in changes):
                return False
            for change in changes:
                path = self._home / change["name"]
                if "bytes" in change:
                    path.write_bytes(content := base64.b64decode(change["bytes"]))
                    self._stamps[hash(content)] = change["stamp"]
                else:
                    path.unlink()
            return True
