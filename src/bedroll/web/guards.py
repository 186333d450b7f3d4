"""What every request must pass, and what every response carries."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bedroll.schema import limits
from bedroll.schema.errors import BedrollError
from bedroll.web.actions import TAKE_FILES
from bedroll.web.replies import refusal
from bedroll.web.site import forbidden

FORM_BYTES = 250_000
UPLOAD_BYTES = limits.FILE_BYTES + FORM_BYTES

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; "
    "img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    # The token is in the path, which this leaves out. With no-referrer, browsers would also hide the Origin.
    "Referrer-Policy": "strict-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


class Headed:
    """Adds the security headers. Only the static files, which hold no secrets, may be stored."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        caching = "no-cache" if scope.get("path", "").startswith("/static/") else "no-store"

        async def sending(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update({**HEADERS, "Cache-Control": caching})
            await send(message)

        await self.app(scope, receive, sending)


class Guarded:
    """Refuses what another site's page sends, and what is too large, before it is read."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        headers = Headers(scope=scope)
        takes_files = scope["path"].rpartition("/")[2] in TAKE_FILES
        is_upload = takes_files and headers.get("content-type", "").startswith("multipart/")
        most, limit = (
            (UPLOAD_BYTES, "20 MB for an upload") if is_upload else (FORM_BYTES, "250 KB for a form")
        )
        own = f"http://{headers['host']}"
        error: BedrollError
        if headers.get("origin", own) != own:
            error, status = forbidden("this request came from another site"), 403
        elif int(headers.get("content-length", 0)) > most:
            error, status = limits.exceeded(limit), 413
        else:  # a body of no stated length is counted as it arrives
            return await RequestBodyLimitMiddleware(self.app, most)(scope, receive, send)
        return await refusal(error, status)(scope, receive, send)
