"""The web application: the page, the API, and errors in LibreTranslate's form."""

from collections.abc import Mapping
from importlib import metadata, resources

from fastapi import FastAPI, Request, Response
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from hexapla.direction import Direction
from hexapla.errors import HexaplaError
from hexapla.serve.api import api
from hexapla.serve.batching import Busy
from hexapla.serve.reference import Reference
from hexapla.serve.service import Service

# The page names these, and the API, by relative addresses, so that it works under any path.
_PAGE = {
    "/": ("serve/page/index.html", "text/html"),
    "/base.css": ("report/page/base.css", "text/css"),
    "/page.css": ("serve/page/page.css", "text/css"),
    "/page.js": ("serve/page/page.js", "text/javascript"),
}
_PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:",
    "Cache-Control": "no-cache",
}


def create_app(
    service: Service,
    references: Mapping[Direction, Reference],
    most_characters: int,
    root_path: str = "",
) -> FastAPI:
    app = FastAPI(
        title="Hexapla",
        summary="Translation, in the form of LibreTranslate's API.",
        version=metadata.version("hexapla"),
        root_path=root_path,
        redoc_url=None,
    )
    app.add_middleware(
        CORSMiddleware, allow_origins=["*"], allow_methods=["*"], allow_headers=["*"]
    )
    app.include_router(api(service, references, most_characters))
    for path, (name, media_type) in _PAGE.items():
        _add_file(app, path, name, media_type)
    for kind in (HTTPException, HexaplaError, ClientDisconnect):
        app.add_exception_handler(kind, _failure)
    return app


def _add_file(app: FastAPI, path: str, name: str, media_type: str) -> None:
    content = resources.files("hexapla").joinpath(name).read_bytes()

    async def send(request: Request) -> Response:
        return Response(content, media_type=media_type, headers=_PAGE_HEADERS)

    app.add_route(path, send, include_in_schema=False)


async def _failure(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code, error.headers)
    return JSONResponse({"error": str(error)}, 429 if isinstance(error, Busy) else 400)
