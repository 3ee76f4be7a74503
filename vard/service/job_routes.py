"""The routes of the drop-box."""

from collections.abc import Callable, Coroutine
from http import HTTPStatus
from typing import Annotated, Any

from fastapi import APIRouter, File, HTTPException, Request, Response
from fastapi.responses import FileResponse
from fastapi.routing import APIRoute

from vard.service.guards import JOBS
from vard.service.job_process import RESULT, TEXTS, Ending
from vard.service.jobs import DropBox, Job, State
from vard.service.messages import JobRequest, JobStatus, problems
from vard.service.uploads import unpack

_UNKNOWN = "there is no such job; it may have expired or been deleted"
_ZIP = "application/zip"


def job_routes(box: DropBox) -> APIRouter:
    router = APIRouter(prefix="/jobs", tags=["drop-box"])

    class Queued(APIRoute):
        """Takes a place in the queue before the upload is read, so that a full queue costs no time or disk."""

        def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
            handle = super().get_route_handler()

            async def with_a_place(request: Request) -> Response:
                with box.place() as request.state.job:
                    return await handle(request)

            return with_a_place

    def submit(sent: Annotated[JobRequest, File()], request: Request, response: Response) -> JobStatus:
        """Start a batch."""
        job: Job = request.state.job
        job.files = unpack([(one.filename or "", one.file) for one in sent.files], job.folder / TEXTS, box.limits)
        box.start(job, sent.options("annotate", "encoding", "columns", "tagged_text") | {"formats": sent.format})
        response.headers["Location"] = f"{JOBS}/{job.id}"
        return _status(job)

    router.add_api_route("", submit, methods=["POST"], status_code=HTTPStatus.ACCEPTED, route_class_override=Queued)

    def found(id: str) -> Job:
        if job := box.find(id):
            return job
        raise HTTPException(HTTPStatus.NOT_FOUND, _UNKNOWN)

    unknown = problems({404: "There is no such job"})

    @router.get("/{id}", responses=unknown)
    async def status(id: str) -> JobStatus:
        """See how far a job has got."""
        return _status(found(id))

    answers = unknown | problems({409: "The job has not finished, or has failed"})
    answers[200] = {"content": {_ZIP: {}}}

    @router.get("/{id}/result", response_class=FileResponse, responses=answers)
    async def result(id: str) -> FileResponse:
        """Get the batch's output folder as a zip."""
        if (job := found(id)).state is not State.DONE:
            raise HTTPException(HTTPStatus.CONFLICT, f"there is no result, as the job's state is {job.state}")
        return FileResponse(job.folder / RESULT, media_type=_ZIP, filename=RESULT)

    @router.delete("/{id}", status_code=HTTPStatus.NO_CONTENT, responses=unknown)
    def delete(id: str) -> None:
        """Stop a job, and delete its files."""
        box.forget(found(id))

    return router


def _status(job: Job) -> JobStatus:
    state = job.state  # read first, since it is the last to be set
    (message, progress), ending = job.progress, job.ending or Ending("")
    return JobStatus(
        id=job.id,
        state=state,
        files=job.files,
        progress=progress,
        message=message,
        failures=list(ending.failures),
        notices=list(ending.notices),
        expires=job.expires,
    )
