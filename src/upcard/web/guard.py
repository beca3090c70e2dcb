"""What every request must pass: our own name, our own pages, and the token."""

from secrets import compare_digest

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from upcard.web.address import Address

MAX_ADDRESS = 32_768  # The Chart view's requests carry a player's whole list of index plays.
COOKIE_SECONDS = 400 * 24 * 3600  # The longest that Chrome allows.

HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' blob:; connect-src 'self'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    def __init__(self, app: ASGIApp, address: Address) -> None:
        self.app, self.address = app, address
        self.cookie = f"upcard-{address.port}"  # Browsers share cookies between ports.

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        request = Request(scope)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
                if self._is_token(request.query_params.get("token")):
                    terms = f"Max-Age={COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax"
                    headers.append("Set-Cookie", f"{self.cookie}={self.address.token}; {terms}")
            await send(message)

        refusal = self._refusal(request)
        app = _refuse(request, *refusal) if refusal else self.app
        return await app(scope, receive, send_with_headers)

    def _refusal(self, request: Request) -> tuple[int, str] | None:
        headers, scope = request.headers, request.scope
        host = headers.get("host", "")
        if not self.address.answers_to(host):
            return 403, "This table does not answer to that name."
        from_elsewhere = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if headers.get("origin", f"http://{host}") != f"http://{host}" or (
            from_elsewhere and scope["path"].startswith("/api/")
        ):
            return 403, "Only the table's own pages may ask."
        if len(scope["path"]) + len(scope["query_string"]) > MAX_ADDRESS:
            return 414, "The address is too long."
        offered = request.query_params.get("token"), request.cookies.get(self.cookie)
        if self.address.token and not any(map(self._is_token, offered)):
            return 403, "Open the whole address that Upcard printed, with its token."
        return None

    def _is_token(self, offered: str | None) -> bool:
        token = self.address.token
        return bool(token and offered and compare_digest(offered.encode(), token.encode()))


def _refuse(request: Request, status: int, message: str) -> Response:
    if request.scope["path"].startswith("/api/"):
        return JSONResponse({"error": message}, status)
    return PlainTextResponse(message, status)
