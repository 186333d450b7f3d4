"""One process that listens, on this computer alone unless it is told otherwise."""

import ipaddress
import os
import socket
import sys
from contextlib import suppress
from pathlib import Path

import ifaddr
import uvicorn

from bedroll.schema.errors import Unavailable
from bedroll.web.app import application
from bedroll.web.site import Site

LOOPBACK = "127.0.0.1"


class Server:
    def __init__(self, path: Path, port: int, *, lan: bool = False) -> None:
        self.site = Site(path.absolute(), lan=_own_addresses() if lan else [])
        self.site.check()
        self.socket = _listening("" if lan else LOOPBACK, port)
        self.site.port = self.socket.getsockname()[1]
        self.link = f"http://{LOOPBACK}:{self.site.port}/{self.site.gm_token}/"
        # Every address holds a token, so no request is logged.
        config = uvicorn.Config(
            application(self.site, is_stopping=lambda: self.uvicorn.should_exit),
            access_log=False,
            log_level="warning",
            proxy_headers=False,
            server_header=False,
            ws="none",
            timeout_graceful_shutdown=2,
        )
        self.uvicorn: uvicorn.Server = uvicorn.Server(config)

    def run(self) -> None:
        # Odds and journeys run in threads. At the usual 5 ms, a page would queue behind them at each query.
        sys.setswitchinterval(0.0002)
        with self.socket, suppress(KeyboardInterrupt):
            self.uvicorn.run([self.socket])


def _listening(address: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((address, port))
    except OSError as error:
        message = f"port {port} cannot be used ({os.strerror(error.errno or 0)}); choose another with --port"
        raise Unavailable.because(message, code="port") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _own_addresses() -> list[str]:
    """This computer's addresses as its adapters list them, the likeliest for a home network first."""
    found = [
        ipaddress.ip_address(str(each.ip)) for a in ifaddr.get_adapters() for each in a.ips if each.is_IPv4
    ]
    usable = [str(each) for each in found if not (each.is_loopback or each.is_link_local)]
    return sorted(usable, key=lambda each: (not each.startswith("192.168."), not each.startswith("10.")))
