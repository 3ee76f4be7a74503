"""The drop-box's web page."""

from functools import partial
from importlib.resources import files

from fastapi import APIRouter, Request, Response

# The types are given, since Windows's registry may call a script plain text, and a browser would not run it.
_FILES = {
    "/": ("index.html", "text/html"),
    "/page.css": ("page.css", "text/css"),
    "/page.js": ("page.js", "text/javascript"),
}


def page_routes() -> APIRouter:
    router = APIRouter()
    for path, (name, media_type) in _FILES.items():
        router.add_route(path, partial(_file, name, media_type), ["GET"], name, include_in_schema=False)
    return router


def _file(name: str, media_type: str, _: Request) -> Response:
    return Response((files("vard.service") / "page" / name).read_bytes(), media_type=media_type)
