"""What every request must pass before a route sees it."""

import asyncio
import secrets
from http import HTTPStatus
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from vard.service.limits import Limits, in_megabytes

API, JOBS = "/v1/", "/v1/jobs"
RETRY_SOON = {"Retry-After": "5"}
_SAFE_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def is_loopback(host: str) -> bool:
    """By its name alone: what any other name resolves to is for its owner to change."""
    try:
        return host.lower() == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


def _host_name(header: str) -> str:
    try:
        return urlsplit(f"//{header}").hostname or ""
    except ValueError:
        return ""


class Guard:
    """ASGI middleware."""

    def __init__(self, app: ASGIApp, limits: Limits, token: str) -> None:
        self._app, self._limits, self._token = app, limits, token
        self._in_hand = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_SAFE_HEADERS)
            await send(message)

        headers, path = Headers(scope=scope), scope["path"]
        try:
            self._check_site(headers, path)
            self._check_token(headers, path)
            receive = self._limited(receive, headers, path)
        except HTTPException as refusal:
            answer = JSONResponse({"detail": refusal.detail}, refusal.status_code, refusal.headers)
            return await answer(scope, receive, send_safely)
        self._in_hand += 1
        try:
            return await self._app(scope, receive, send_safely)
        finally:
            self._in_hand -= 1

    def _check_site(self, headers: Headers, path: str) -> None:
        host = headers.get("host", "").lower()
        # A site that points its own name at this computer (DNS rebinding) looks like the same origin, but has no token.
        if not self._token and not is_loopback(_host_name(host)):
            raise HTTPException(HTTPStatus.FORBIDDEN, "without a token, address this service as localhost or 127.0.0.1")
        follows_link = path == "/" and headers.get("sec-fetch-mode") == "navigate"
        is_own_site = follows_link or headers.get("sec-fetch-site", "none") in ("none", "same-origin")
        origins = (f"http://{host}", f"https://{host}")
        if not is_own_site or headers.get("origin", origins[0]).lower() not in origins:
            raise HTTPException(HTTPStatus.FORBIDDEN, "requests from other web sites are not answered")

    def _check_token(self, headers: Headers, path: str) -> None:
        """The page and the description are the same for everyone, and the page must load to ask for the token."""
        if self._token and path.startswith(API):
            scheme, _, given = headers.get("authorization", "").partition(" ")
            if scheme.lower() != "bearer" or not secrets.compare_digest(given.strip().encode(), self._token.encode()):
                about = "the token is missing or wrong; send the header Authorization: Bearer TOKEN"
                raise HTTPException(HTTPStatus.UNAUTHORIZED, about, {"WWW-Authenticate": "Bearer"})

    def _limited(self, receive: Receive, headers: Headers, path: str) -> Receive:
        """A body is counted as it comes, since it need not declare its length."""
        limits = self._limits
        if self._in_hand >= limits.requests_at_once:
            about = f"{limits.requests_at_once} requests are waiting already; try again shortly"
            raise HTTPException(HTTPStatus.TOO_MANY_REQUESTS, about, RETRY_SOON)
        most, advice = limits.request_bytes, f"send long texts to {JOBS}"
        if path == JOBS:
            most, advice = limits.upload_bytes, "send fewer files at a time, or a zip of them"
        too_large = HTTPException(413, f"the request is larger than the limit of {in_megabytes(most)}; {advice}")
        if int(headers.get("content-length", 0)) > most:
            raise too_large
        deadline: float | None = asyncio.get_running_loop().time() + limits.seconds_to_send
        size = 0

        async def limited() -> Message:
            nonlocal size, deadline
            try:
                async with asyncio.timeout_at(deadline):
                    message = await receive()
            except TimeoutError:
                about = f"the request took more than {limits.seconds_to_send:g} seconds to arrive"
                raise HTTPException(HTTPStatus.REQUEST_TIMEOUT, about, {"Connection": "close"}) from None
            if (size := size + len(message.get("body", b""))) > most:
                raise too_large
            if not message.get("more_body"):
                deadline = None
            return message

        return limited
