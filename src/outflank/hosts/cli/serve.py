"""`outflank` and `outflank serve`: the game in the browser."""

import os
import sys
import threading
import webbrowser
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from outflank.hosts.server.server import Addresses


def serve(
    host: Annotated[
        str, typer.Option(help="The address to listen on. 0.0.0.0 shares the game on your network.")
    ] = "127.0.0.1",
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help="The port.", show_default="8064, or a free one"),
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Open no browser.")] = False,
) -> None:
    """Play in the browser.

    Example: outflank serve --host 0.0.0.0
    """
    from outflank.hosts.server import server
    from outflank.store.database import Database

    def on_ready(addresses: "Addresses") -> None:
        print(_greeting(addresses), flush=True)
        if not no_browser and _has_a_desktop():
            threading.Thread(target=webbrowser.open, args=(addresses.own,), daemon=True).start()

    with Database() as database, suppress(KeyboardInterrupt):
        for warning in database.warnings:
            print(warning, file=sys.stderr)
        server.serve(database, host, port, on_ready)


def _greeting(addresses: "Addresses") -> str:
    if addresses.shared is None:
        return f"Outflank is at {addresses.own}\nPress Ctrl-C to stop."
    others = [f"Others on your network can play at {url}" for url in addresses.shared]
    return "\n".join(
        [
            *(others or ["This computer is on no network, so nobody else can join yet."]),
            f"Your own record (keep this link to yourself): {addresses.own}",
            "Press Ctrl-C to stop.",
        ]
    )


def _has_a_desktop() -> bool:
    # Without one, Python would start a text browser over this terminal.
    desktop = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, desktop))
