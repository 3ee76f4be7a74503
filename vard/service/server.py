"""Listening."""

import signal
import socket
from collections.abc import Callable

import uvicorn

from vard.api import Normaliser
from vard.errors import VardError
from vard.service.app import make_app
from vard.service.guards import is_loopback
from vard.service.limits import Limits

TOKEN_VARIABLE = "VARD_TOKEN"
_SHORTEST_TOKEN = 16
_SECONDS_TO_FINISH = 5  # for requests in hand, when the service is stopped


def check_access(host: str, token: str) -> None:
    making = 'make one with: python -c "import secrets; print(secrets.token_urlsafe())"'
    if not token and not is_loopback(host):
        raise VardError(
            f"other computers could reach {host or 'that address'}, so set {TOKEN_VARIABLE} to a token; {making}"
        )
    if token and not (len(token) >= _SHORTEST_TOKEN and all("!" <= character <= "~" for character in token)):
        raise VardError(
            f"{TOKEN_VARIABLE} must have {_SHORTEST_TOKEN} or more ASCII characters, with no spaces; {making}"
        )


def make_server(normaliser: Normaliser, limits: Limits, token: str) -> uvicorn.Server:
    config = uvicorn.Config(
        make_app(normaliser, limits, token),
        log_level="warning",
        access_log=False,  # it would hold the jobs' secret addresses
        proxy_headers=False,
        server_header=False,
        ws="none",
        timeout_graceful_shutdown=_SECONDS_TO_FINISH,
    )
    return uvicorn.Server(config)


def serve(
    normaliser: Normaliser, host: str, port: int, token: str, limits: Limits, on_ready: Callable[[str], None]
) -> None:
    """Answer until interrupted. `on_ready` is given the address."""
    check_access(host, token)
    is_v6 = ":" in host
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if is_v6 else socket.AF_INET)
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (")[0]
        raise VardError(f"cannot listen on {host}, port {port}: {cause}; try another --port or --host") from None
    with listener:
        # Otherwise each answer on a kept connection waits 40 ms for the client to acknowledge its headers.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        normaliser.normalise("The model is read before any client waits for it.")
        server = make_server(normaliser, limits, token)
        # Closing the terminal must delete the jobs' files too.
        if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
            signal.signal(signal.SIGHUP, lambda *_: setattr(server, "should_exit", True))
        on_ready(f"http://{f'[{host}]' if is_v6 else host}:{listener.getsockname()[1]}/")
        server.run([listener])
