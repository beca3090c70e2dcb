"""The routes: the page, card pictures, and the requests that the page makes."""

import mimetypes

from fastapi import FastAPI, HTTPException
from fastapi.responses import HTMLResponse, Response
from fastapi.staticfiles import StaticFiles

from upcard.errors import UpcardError
from upcard.routes.requests import refusal
from upcard.web.address import Address
from upcard.web.guard import Guard
from upcard.web.pages import STATIC, VIEWS, page_html, picture_svg
from upcard.web.transport import ThreadedTransport, response_of


def create_app(transport: ThreadedTransport, address: Address) -> Guard:
    app = app_with_files()
    app.add_api_route("/api/{path:path}", transport.answer, methods=["GET", "POST"])
    app.add_api_route("/", lambda: HTMLResponse(page_html()))
    app.add_api_route("/{name}", _page)
    return Guard(app, address)


def app_with_files() -> FastAPI:
    """The scripts, styles and pictures, which are the same for everybody."""
    # Windows takes types from its registry, where other programs leave wrong ones.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app = FastAPI(openapi_url=None, telemetry={"auto_configure": False})
    app.mount("/static", StaticFiles(directory=STATIC))
    app.add_api_route("/cards/{name}.svg", _card)
    app.add_exception_handler(UpcardError, lambda _, error: response_of(refusal(error)))
    return app


def _page(name: str) -> HTMLResponse:
    if name.removesuffix(".html") not in VIEWS:
        raise HTTPException(404)
    return HTMLResponse(page_html())


def _card(name: str) -> Response:
    headers = {"Cache-Control": "max-age=3600"}
    return Response(picture_svg(name), media_type="image/svg+xml", headers=headers)
