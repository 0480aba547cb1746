"""The site's own Python, in a worker of Chromium's, for tests and benchmarks of its engine."""

import base64
import inspect
import json
import pickle
from contextlib import contextmanager

from tests.hosts.browser.sites import StaticHost

_START = """async (cores) => {
    const { startPython } = await import(new URL("static/python.js", location));
    const { pyodide, kernels, load } = await startPython(() => {}, () => false, "en", cores);
    const { packs } = await (await fetch("site.json")).json();
    const { interpreter, kernels: _, core, ...rest } = packs;
    for (const pack of Object.values(rest)) await load(pack.placeholders[0]);
    await kernels.startHelpers();
    pyodide.globals.set("kernels", kernels);
    self.pyodide = pyodide;
}"""
_ENGINE = """
import base64, json, pickle
from outflank.hosts.browser.host import TABLE_MB, WasmEngine
engine = WasmEngine(kernels, TABLE_MB)

def apply(function, pickled):
    with engine.all_threads():
        result = function(engine, *pickle.loads(base64.b64decode(pickled)))
    return base64.b64encode(pickle.dumps(result)).decode()
"""


class Interpreter:
    """Has all the site's files loaded. `engine` stands for its `Engine`, on all its threads."""

    def __init__(self, worker):
        self._worker = worker
        self.run(_ENGINE)
        self.engine = _Engine(self.apply)

    def run(self, code):
        return self._worker.evaluate("(code) => pyodide.runPython(code)", code)

    def value(self, expression):
        return json.loads(self.run(f"json.dumps({expression})"))

    def apply(self, function, *arguments):
        """Return `function(engine, *arguments)`. Its source goes there, and so must stand alone."""
        pickled = base64.b64encode(pickle.dumps(arguments))
        code = f"{inspect.getsource(function)}apply({function.__name__}, {pickled})"
        return pickle.loads(base64.b64decode(self.run(code)))


def _call_method(engine, name, arguments, options):
    return getattr(engine, name)(*arguments, **options)


class _Engine:
    def __init__(self, apply):
        self._apply = apply

    def __getattr__(self, name):
        return lambda *arguments, **options: self._apply(_call_method, name, arguments, options)


@contextmanager
def site_python(site, browser, threads=1):
    """Yield an `Interpreter`. With one thread it has no shared memory, as on a first visit."""
    with StaticHost(site, isolates=threads > 1) as host, browser.new_page() as page:
        host.replaced["empty.js"] = b""
        page.goto(f"{host.url}licences.txt")
        with page.expect_worker() as started:
            page.evaluate("() => { window.kept = new Worker('empty.js', { type: 'module' }) }")
        started.value.evaluate(_START, threads)
        python = Interpreter(started.value)
        while python.value("kernels.helpers") < threads - 1:  # A busy machine starts them late.
            page.wait_for_timeout(50)
        yield python
