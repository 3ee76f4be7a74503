"""The service, put together."""

from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, closing
from http import HTTPStatus

from fastapi import APIRouter, Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.security import HTTPBearer

from vard import __version__
from vard.api import Normaliser
from vard.errors import VardError
from vard.formats.table import SPELLING_FORMATS, Format
from vard.profile.taggers import has_tagger
from vard.service.guards import API, JOBS, RETRY_SOON, Guard
from vard.service.job_routes import job_routes
from vard.service.jobs import DropBox, FullError
from vard.service.limits import Limits
from vard.service.messages import About, problems
from vard.service.page_routes import page_routes
from vard.service.text_routes import text_routes
from vard.service.uploads import TooLargeError
from vard.wording import printable

_REFUSALS = {
    401: "The service has a token, and it was not sent",
    403: "The request came from another web site",
    413: "The request is too large",
    415: "The body is not of the type that the route takes",
    422: "The request cannot be used",
    429: "Too many requests or jobs are waiting",
}
_LONGEST_DETAIL = 500


def make_app(normaliser: Normaliser, limits: Limits, token: str = "") -> FastAPI:
    engine, box = ThreadPoolExecutor(1, "vard-texts"), DropBox(normaliser, limits)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        with engine, closing(box):
            yield

    app = FastAPI(
        title="vard",
        summary="Normalise historical spelling.",
        version=__version__,
        docs_url=None,  # both of FastAPI's viewers load their scripts from another site
        redoc_url=None,
        redirect_slashes=False,
        lifespan=lifespan,
        generate_unique_id_function=lambda route: route.name,
        exception_handlers={VardError: _unusable, RequestValidationError: _invalid},
    )
    # The guard checks the token; this only puts it in the description.
    described = [Depends(HTTPBearer(auto_error=False))] if token else []
    api = APIRouter(prefix=API.rstrip("/"), dependencies=described, responses=problems(_REFUSALS))

    @api.get("/about")
    async def about() -> About:
        """See the profile, the formats and the limits."""
        pipeline = normaliser.pipeline
        name, threshold = pipeline.profile.name, pipeline.options.threshold
        formats = list(Format if has_tagger(pipeline.profile) else SPELLING_FORMATS)
        return About(version=__version__, profile=name, threshold=threshold, formats=formats, limits=limits)

    api.include_router(text_routes(normaliser, engine))
    api.include_router(job_routes(box))
    app.include_router(api)
    app.include_router(page_routes())
    app.add_middleware(Guard, limits=limits, token=token)
    return app


def _problem(status: int, detail: str, headers: dict[str, str] | None = None) -> JSONResponse:
    return JSONResponse({"detail": printable(detail[:_LONGEST_DETAIL])}, status, headers)


async def _unusable(_: Request, error: VardError) -> JSONResponse:
    if isinstance(error, FullError):
        return _problem(HTTPStatus.TOO_MANY_REQUESTS, str(error), RETRY_SOON)
    return _problem(413 if isinstance(error, TooLargeError) else 422, str(error))


async def _invalid(request: Request, error: RequestValidationError) -> JSONResponse:
    """One line, where FastAPI would send the whole input back."""
    wanted = "multipart/form-data" if request.url.path == JOBS else "application/json"
    if not request.headers.get("content-type", "").lower().startswith(wanted):
        return _problem(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, f"send the body with the header Content-Type: {wanted}")
    faults = (
        f"{'.'.join(part for part in fault['loc'][1:] if isinstance(part, str)) or 'the body'}: {fault['msg']}"
        for fault in error.errors()
    )
    return _problem(422, "; ".join(dict.fromkeys(faults)))
