"""Where the table listens, and which names it answers to."""

import errno
import os
import socket
from dataclasses import dataclass
from ipaddress import ip_address

from upcard.checks import whole_number
from upcard.errors import ServerError
from upcard.storage.token import make_token
from upcard.words import quoted

LOOPBACK = "127.0.0.1"
USUAL_PORT = 21021  # Tried first, so that an open tab or a bookmark works after a restart.


@dataclass(frozen=True)
class Address:
    host: str  # The name that this machine's own browser is given.
    port: int
    token: str | None = None
    everywhere: bool = False  # Listening on all of the machine's addresses.

    @property
    def url(self) -> str:
        return self._url_of(self.host)

    @property
    def urls(self) -> dict[str, str]:
        """Every address of the table, each with a caption. Only the user knows which of the
        machine's adapters is on the phone's network."""
        adapters = _reachable(6 if ":" in self.host else 4) if self.everywhere else {}
        captions = {self._url_of(ip): f"{adapter}: {ip}" for ip, adapter in adapters.items()}
        return captions or {self.url: self.host}

    def _url_of(self, host: str) -> str:
        query = f"?token={self.token}" if self.token else ""
        return f"http://{_bracketed(host)}:{self.port}/{query}"

    def answers_to(self, host_header: str) -> bool:
        """A foreign name may be a web page that has pointed its own name at this machine."""
        name = host_header.lower().removesuffix(f":{self.port}")
        if name == host_header.lower() and self.port != 80:
            return False
        if name in (_bracketed(self.host.lower()), "localhost", LOOPBACK):
            return True
        return self.everywhere and name in map(_bracketed, _own_addresses())


def listen(
    host: str | None, port: int | None, usual: int = USUAL_PORT
) -> tuple[socket.socket, Address]:
    """Take the port at once, so that a busy one is refused before anything else happens."""
    if port is None:
        try:
            return listen(host, usual)
        except ServerError:
            return listen(host, 0)
    port = whole_number(port, "A port", 0, 65535)
    name = LOOPBACK if host is None else host
    try:
        family = socket.AF_INET6 if ":" in name else socket.AF_INET
        listener = socket.create_server((name, port), family=family)
    except (OSError, UnicodeError, TypeError) as error:
        code = getattr(error, "errno", None) or 0
        if code == errno.EADDRINUSE:
            raise ServerError(
                f"Port {port} is in use. Choose another, or leave it out for a free one."
            ) from None
        cause = os.strerror(code) if code > 0 else "there is no such address"
        raise ServerError(f"Cannot listen on {quoted(name)}, port {port}: {cause}.") from None
    # Without this, a reply that is written in two parts waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    bound, port = listener.getsockname()[:2]
    everywhere = ip_address(bound).is_unspecified
    if everywhere:
        name = next(
            iter(_reachable(ip_address(bound).version)), "::1" if ":" in bound else "localhost"
        )
    return listener, Address(name, port, None if host is None else make_token(), everywhere)


def _own_addresses() -> dict[str, str]:
    """The machine's addresses, each with its adapter's name."""
    from ifaddr import get_adapters

    return {
        own.ip if isinstance(own.ip, str) else own.ip[0]: adapter.nice_name
        for adapter in get_adapters()
        for own in adapter.ips
    }


def _reachable(version: int) -> dict[str, str]:
    """Those of them that another device could use, in one version of IP."""
    return {
        text: adapter
        for text, adapter in _own_addresses().items()
        if (ip := ip_address(text)).version == version and not (ip.is_loopback or ip.is_link_local)
    }


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host
