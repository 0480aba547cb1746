"""How others reach the server: by the machine's own names, or through a proxy's address."""

import ipaddress
import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Self
from urllib.parse import urlsplit

from outflank.messages import Message
from outflank.rules.errors import OutflankError, quote

_HOST = re.compile(r"(?:\[(?P<v6>[0-9a-f:.]+)\]|(?P<name>[a-z0-9._-]+))(?::\d{1,5})?")
_FOLDER = re.compile(r"(/[\w~-][\w.~-]*)*", re.ASCII)
_USUAL_PORTS = {"http": 80, "https": 443}


@dataclass(frozen=True)
class PublicUrl:
    """The address of a proxy or a tunnel, written as a browser would write it.

    Attributes:
        origin: Such as "https://club.example:8443".
        name: Such as "club.example".
        folder: Such as "/othello", or empty.
    """

    origin: str
    name: str
    folder: str

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read what the owner typed."""
        try:
            url = urlsplit(text.strip())
            host, folder = url.netloc.encode("idna").decode().lower(), url.path.rstrip("/")
            if url.port == _USUAL_PORTS[url.scheme]:
                host = host.rpartition(":")[0]
            name = name_in(host)
            if name and _FOLDER.fullmatch(folder) and not url.query and not url.fragment:
                return cls(f"{url.scheme}://{host}", name, folder)
        except (ValueError, KeyError):
            pass
        raise OutflankError(Message("app.server.bad_public_url", url=quote(text, 64)))

    def __str__(self) -> str:
        return f"{self.origin}{self.folder}/"


@dataclass(frozen=True)
class Sharing:
    """What a shared server knows of itself.

    Attributes:
        owner_key: Makes the browser that shows it the owner's.
        names: The machine's own, if other devices connect to it directly.
        public_url: Where a proxy shows it.
    """

    owner_key: str
    names: Collection[str] = ()
    public_url: PublicUrl | None = None

    def answers_to(self, name: str) -> bool:
        """Return whether others may call the server by this name or address."""
        known = [*self.names, self.public_url.name] if self.public_url else self.names
        # Another site can point its name at this machine, but it cannot own a bare address.
        return name in map(str.lower, known) or _address(name) is not None

    def is_https(self, name: str) -> bool:
        """Return whether a browser whose request has this name as its Host came by HTTPS."""
        url = self.public_url
        # A proxy that rewrites the Host gives the loopback address that it connects to.
        by_proxy = url and (name == url.name or is_loopback(name))
        return bool(by_proxy) and str(url).startswith("https:")


def name_in(host: str) -> str:
    """Return the name or address in a Host header, which is empty if that is malformed."""
    found = _HOST.fullmatch(host.lower())
    return (found["v6"] or found["name"]) if found else ""


def is_loopback(name: str) -> bool:
    """Return whether a name or address can only mean this machine."""
    address = _address(name)
    return address.is_loopback if address else name.lower() == "localhost"


def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None
