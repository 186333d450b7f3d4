"""One process that listens, on this computer alone unless it is told otherwise."""

import asyncio
import ipaddress
import os
import socket
import sys
from contextlib import suppress
from pathlib import Path

import ifaddr
import uvicorn

from bedroll.schema.errors import Unavailable
from bedroll.web.access import Access
from bedroll.web.app import application

LOOPBACK = "127.0.0.1"


class Server:
    def __init__(self, path: Path, port: int, *, lan: bool = False, as_last_time: bool = False) -> None:
        """With `as_last_time`, it serves the campaign of that folder to which the page last switched."""
        self.access = Access(path.absolute(), lan=_own_addresses() if lan else [])
        if as_last_time:
            self.access.path = self.access.folder.last_opened()
        self.access.check()
        self.socket = _listening("" if lan else LOOPBACK, port)
        self.access.port = self.socket.getsockname()[1]
        self.link = f"http://{LOOPBACK}:{self.access.port}/{self.access.gm_token}/"
        # Every address holds a token, so no request is logged.
        config = uvicorn.Config(
            application(self.access, is_stopping=lambda: self.uvicorn.should_exit),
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
        # Windows rounds it down to whole milliseconds.
        sys.setswitchinterval(0.001 if sys.platform == "win32" else 0.0002)
        # Windows' default loop can stop accepting after one dropped connection (CPython issue 93821).
        runner = asyncio.Runner(loop_factory=asyncio.SelectorEventLoop)
        with self.socket, suppress(KeyboardInterrupt), runner:
            runner.run(self.uvicorn.serve([self.socket]))


def _listening(address: str, port: int) -> socket.socket:
    try:
        if port and _is_answered(port):
            raise _unusable(port, "another program is using it")
        listener = socket.create_server((address, port))
    except OSError as error:
        raise _unusable(port, os.strerror(error.errno or 0)) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _unusable(port: int, why: str) -> Unavailable:
    return Unavailable.because(f"port {port} cannot be used ({why}); choose another with --port", code="port")


def _is_answered(port: int) -> bool:
    """Windows and macOS let one program bind a port on loopback, and another on every address."""
    with socket.socket() as probe:
        probe.settimeout(0.2)  # Windows takes seconds to give up
        return probe.connect_ex((LOOPBACK, port)) == 0


def _own_addresses() -> list[str]:
    """This computer's addresses as its adapters list them, the likeliest for a home network first."""
    found = [
        ipaddress.ip_address(str(each.ip)) for a in ifaddr.get_adapters() for each in a.ips if each.is_IPv4
    ]
    usable = [str(each) for each in found if not (each.is_loopback or each.is_link_local)]
    return sorted(usable, key=lambda each: (not each.startswith("192.168."), not each.startswith("10.")))
