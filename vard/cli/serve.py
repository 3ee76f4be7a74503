"""Answer programs over HTTP, and show a web page that takes files and gives back a zip.

Only this computer can reach it, unless you give --host, and set the environment variable VARD_TOKEN to a secret
that clients must send. The options for normalising are defaults, which a request may change.
"""

import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from importlib.util import find_spec

from vard.cli import console, options
from vard.cli.parser import UsageError, positive
from vard.errors import VardError
from vard.service.limits import MEGABYTE, Limits

_PORT = 8273
_PACKAGES = ("fastapi", "python_multipart", "uvicorn")
_LONGEST_KEPT = 30 * 24 * 60  # minutes


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f"{text} is not a port, from 0 to 65535")
    return int(text)


def add_arguments(parser: ArgumentParser) -> None:
    add, usual = parser.add_argument, Limits()
    add("--port", type=_port, default=_PORT, metavar="N", help=f"0 takes any that is free (default: {_PORT})")
    add("--host", default="127.0.0.1", metavar="ADDRESS", help="where to listen (default: 127.0.0.1)")
    for name, default, unit, about in (
        ("--max-upload", usual.upload_bytes // MEGABYTE, "MB", "the most that one job may send"),
        ("--max-jobs", usual.queued_jobs, "N", "the most that may be waiting or running"),
        ("--keep", int(usual.seconds_kept // 60), "MINUTES", "how long a job's result is kept"),
    ):
        add(name, type=positive, default=default, metavar=unit, help=f"{about} (default: %(default)s)")
    options.add_common(parser)


def run(args: Namespace) -> int:
    if not all(map(find_spec, _PACKAGES)):
        raise VardError('the service needs its extra: in the folder of vard, run python -m pip install ".[service]"')
    if args.keep > _LONGEST_KEPT:
        raise UsageError(f"--keep must be at most {_LONGEST_KEPT}, which is 30 days")
    from vard.api import Normaliser
    from vard.service.server import TOKEN_VARIABLE, serve

    usual, upload = Limits(), args.max_upload * MEGABYTE
    limits = Limits(
        upload_bytes=upload,
        unpacked_bytes=upload * usual.unpacked_bytes // usual.upload_bytes,
        queued_jobs=args.max_jobs,
        kept_jobs=max(args.max_jobs, usual.kept_jobs),
        seconds_kept=60 * args.keep,
    )
    pipeline = options.pipeline_from(args)
    normaliser = Normaliser(pipeline.profile)
    normaliser.pipeline = pipeline
    token = os.environ.get(TOKEN_VARIABLE, "").strip()
    serve(normaliser, args.host, args.port, token, limits, lambda url: console.tell(f"Serving {url} until Ctrl-C."))
    return 0
