"""Nodes a second of the site's engine in Chromium, against the native one, on the bench.

python -m benchmarks.site_speed site

Both are timed by processor time, and take turns. Each position counts at its best of the rounds.
"""

import argparse
import time
from pathlib import Path

from playwright.sync_api import CDPSession, sync_playwright

from outflank import Engine, Limit
from outflank.hosts.browser.host import TABLE_MB
from outflank.lab.bench import stages
from tests.hosts.browser.sites import Interpreter, StaticHost, chromium_path


def _thread_seconds(tab: CDPSession) -> float:
    metrics = tab.send("Performance.getMetrics")["metrics"]
    return next(metric["value"] for metric in metrics if metric["name"] == "ThreadTime")


def main() -> None:
    """Print both speeds, and their ratio, for each stage."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    with (
        StaticHost(options.site) as host,
        sync_playwright() as playwright,
        Engine(table_mb=TABLE_MB) as engine,
    ):
        page = playwright.chromium.launch(executable_path=chromium_path()).new_page()
        site, tab = Interpreter(page, host.url), page.context.new_cdp_session(page)
        tab.send("Performance.enable")
        for stage, depth, positions in stages(engine):
            native, browser, nodes = {}, {}, {}
            for position in positions * options.rounds:
                engine.clear()
                began = time.process_time()
                nodes[position] = engine.analyse(position, Limit(depth=depth)).nodes
                native.setdefault(position, []).append(time.process_time() - began)
                began = _thread_seconds(tab)
                assert site.search(position, depth)[1] == nodes[position]
                browser.setdefault(position, []).append(_thread_seconds(tab) - began)
            ours, theirs = (
                sum(nodes.values()) / sum(map(min, seconds.values())) / 1e6
                for seconds in (browser, native)
            )
            print(f"{stage}: {ours:.2f} M nodes/s, native {theirs:.2f}: {ours / theirs:.2f}")


if __name__ == "__main__":
    main()
