"""How much the service takes on."""

from dataclasses import dataclass

MEGABYTE = 1_000_000


@dataclass(frozen=True)
class Limits:
    request_bytes: int = 5 * MEGABYTE
    requests_at_once: int = 64
    seconds_to_send: float = 600  # the body of one request
    upload_bytes: int = 100 * MEGABYTE
    unpacked_bytes: int = 250 * MEGABYTE  # of one job's texts
    files: int = 10_000  # in one job
    queued_jobs: int = 8  # with the one that is running
    kept_jobs: int = 100  # with those that have finished
    seconds_to_run: float = 3600
    seconds_kept: float = 3600  # after a job has finished


def in_megabytes(size: int) -> str:
    return f"{size / MEGABYTE:g} MB"
