"""Normalise files and folders into a folder that mirrors them: a.txt gives a.txt.xml, and b.xml gives b.xml.

Run again, a batch does only what is missing or stale, and keeps every decision that a person has made in its outputs.
It also writes a table of statistics, a table of changes and a record of its settings.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from vard.cli import console, options
from vard.corpus.batch import Batch, FileResult, run_batch
from vard.formats import Format
from vard.formats.table import with_annotation
from vard.pipeline.pipeline import Pipeline


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", nargs="+", type=Path, metavar="IN", help="a folder or a file")
    add("output", type=Path, metavar="OUT", help="the folder to write to")
    add(
        "--format",
        type=options.some_of(Format),
        action="extend",
        metavar="FORMAT,...",
        help=f"any of {', '.join(Format)} (default: vard)",
    )
    add("--annotate", action="store_true", help="add sentences, parts of speech and lemmas (default format: conllu)")
    add("--no-subfolders", dest="subfolders", action="store_false", help="read only the files directly in IN")
    add_running(parser)
    options.add_common(parser)
    options.add_style(parser)
    options.add_handout(parser)


def add_running(parser: ArgumentParser) -> None:
    add = parser.add_argument
    options.add_jobs(parser)
    add("--overwrite", action="store_true", help="replace files that vard did not write, keeping a copy")
    add("--scheduler", default="", metavar="ADDRESS", help="run on a Dask cluster that shares this file system")


def run(args: Namespace) -> int:
    formats = with_annotation(args.format or ()) if args.annotate else tuple(args.format or [Format.VARD])
    options.check_handout(args, formats)
    batch = Batch(tuple(args.inputs), args.output, formats, args.subfolders, args.jobs, args.overwrite, args.scheduler)
    return run_and_report(options.pipeline_from(args), batch)


def run_and_report(pipeline: Pipeline, batch: Batch) -> int:
    with console.progress_bar() as progress:
        result = run_batch(pipeline, batch, progress, _report)
    console.tell(result.summary)
    return 1 if result.failures else 0


def _report(file: FileResult) -> None:
    if file.error:
        console.complain(file.error)
    for notice in file.notices:
        console.complain(f"{file.path}: {notice}")
