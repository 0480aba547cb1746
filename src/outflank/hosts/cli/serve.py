"""`outflank` and `outflank serve`: the game in the browser."""

import os
import sys
import threading
import webbrowser
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

from outflank.messages import Message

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
    public_url: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Share the game through the proxy or tunnel at this URL."),
    ] = None,
    bot: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE.py", help="Put your own bot among the opponents. Repeatable."),
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Open no browser.")] = False,
) -> None:
    """Play in the browser.

    Example: outflank serve --host 0.0.0.0
    """
    from outflank.hosts.cli.data import open_database
    from outflank.hosts.server import server
    from outflank.hosts.server.sharing import PublicUrl
    from outflank.match.own_bot import own_bots

    bots = own_bots(bot or [])
    proxy = None if public_url is None else PublicUrl.parse(public_url)

    def on_ready(addresses: "Addresses") -> None:
        if proxy:
            print(Message("app.server.forward_to", url=addresses.local))
        print(*_greeting(addresses), Message("app.server.to_stop"), sep="\n", flush=True)
        if not no_browser and _has_a_desktop():
            threading.Thread(target=webbrowser.open, args=(addresses.own,), daemon=True).start()

    with open_database() as database, suppress(KeyboardInterrupt):
        for warning in database.warnings:
            print(warning, file=sys.stderr)
        server.serve(database, host, port, proxy, on_ready, bots)


def _greeting(addresses: "Addresses") -> list[Message]:
    if addresses.shared is None:
        return [Message("app.server.at", url=addresses.own)]
    others = [Message("app.server.others_at", url=url) for url in addresses.shared]
    own = Message("app.server.own_record", url=addresses.own)
    return [*(others or [Message("app.server.no_network")]), own]


def _has_a_desktop() -> bool:
    # Without one, Python would start a text browser over this terminal.
    desktop = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, desktop))
