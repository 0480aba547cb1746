"""Running the application on a socket."""

import errno
import os
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import ifaddr
import uvicorn

from outflank.app.visit import Application, Bots
from outflank.hosts.server.app import create_app
from outflank.hosts.server.sharing import PublicUrl, Sharing, is_loopback
from outflank.hosts.server.streams import MOST_STREAMS, Streams
from outflank.hosts.server.thinking import EngineQueue
from outflank.hosts.server.visitors import new_token
from outflank.messages import Message
from outflank.rules.errors import OutflankError, quote
from outflank.store.database import Database

USUAL_PORT = 8064
_SPARE_PORTS = 10
_PAGE_SECONDS = 0.8  # The first page has the server to itself, since loading the engine slows it.
_EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1"}


@dataclass(frozen=True)
class Addresses:
    """Where the server is found.

    Attributes:
        local: From this machine, and so by a proxy on it.
        own: The owner's link.
        shared: Where others find it, or None if it is not shared.
    """

    local: str
    own: str
    shared: tuple[str, ...] | None


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, engines: EngineQueue, streams: Streams) -> None:
        super().__init__(config)
        self._engines, self._streams = engines, streams

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Uvicorn waits for open requests before it tells the application, so end the long ones.
        self._engines.close()
        self._streams.close()
        await super().shutdown(sockets)


def serve(
    database: Database,
    host: str,
    port: int | None,
    public_url: PublicUrl | None,
    on_ready: Callable[[Addresses], None],
    bots: Bots,
) -> None:
    """Serve until interrupted. A public URL, or any host but loopback, shares the game."""
    if public_url and port is None:
        port = USUAL_PORT  # On another, the proxy would lead to whichever program has this one.
    with listen(host, port) as listener:
        addresses, sharing = _share(host, listener, public_url)
        engines = EngineQueue()
        app = create_app(
            Application(database, engines, network=addresses.shared, bots=bots), sharing
        )
        _allow_connections()
        config = uvicorn.Config(
            app,
            log_level="warning",
            ws="none",
            lifespan="off",
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=30,
            timeout_graceful_shutdown=3,
        )
        # A request needs the GIL many times, and by default waits 5 ms each time behind a thread
        # that is loading the engine or wording a review.
        sys.setswitchinterval(0.001)
        engines.start(_PAGE_SECONDS)
        # The socket already listens, so a browser that comes at once waits in its backlog.
        on_ready(addresses)
        _Server(config, engines, app.state.streams).run([listener])


def _share(
    host: str, listener: socket.socket, public_url: PublicUrl | None
) -> tuple[Addresses, Sharing | None]:
    address, port = listener.getsockname()[:2]
    local = _url(_EVERYWHERE.get(address, address), port)
    shared, names = [str(public_url)] if public_url else [], list[str]()
    if not is_loopback(address):
        machine = socket.gethostname()
        names = [host, machine, f"{machine.partition('.')[0]}.local"]
        direct = _network_addresses() if address in _EVERYWHERE else [address]
        shared += [_url(each, port) for each in direct]
    elif not public_url:
        return Addresses(local, local, None), None
    sharing = Sharing(new_token(), names, public_url)
    own = f"{public_url or local}?key={sharing.owner_key}"
    return Addresses(local, own, tuple(shared)), sharing


def listen(host: str, port: int | None) -> socket.socket:
    """Return a listening socket. With no port given, take the usual one or else a free one."""
    # The next few come before any at all, so that a restart tends to find its open pages again.
    ports = [*range(USUAL_PORT, USUAL_PORT + _SPARE_PORTS), 0] if port is None else [port]
    for candidate in ports:
        try:
            return _bind(host, candidate)
        except (OSError, UnicodeError) as error:
            failure = error
    if isinstance(failure, OSError) and failure.errno == errno.EADDRINUSE:
        raise OutflankError(Message("app.server.port_in_use", port=port))
    cause = getattr(failure, "strerror", None) or Message("app.server.not_an_address")
    raise OutflankError(Message("app.server.cannot_listen", host=quote(host, 64), cause=cause))


def _bind(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # asyncio turns Nagle's delay off only for a socket that names its protocol.
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if os.name == "posix":  # On Windows this option would take a port that is in use.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if host == "::":
            listener.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
        listener.bind((host.encode("idna").decode() or "127.0.0.1", port))
        listener.listen(1024)
    except BaseException:
        listener.close()
        raise
    return listener


def _allow_connections() -> None:
    """Each stream holds a file open, and macOS allows only 256 unless asked."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 4 * MOST_STREAMS if hard < 0 else min(4 * MOST_STREAMS, hard)
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _network_addresses() -> list[str]:
    found = (address.ip for adapter in ifaddr.get_adapters() for address in adapter.ips)
    # ifaddr gives an IPv4 address as text, and an IPv6 one as a tuple.
    return [ip for ip in found if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))]


def _url(address: str, port: int) -> str:
    return f"http://[{address}]:{port}/" if ":" in address else f"http://{address}:{port}/"
