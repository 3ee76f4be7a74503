"""Describe what normalising does to a text or a corpus, in one web page.

A file that holds automatic changes, such as the output of a batch, is described as it stands. Any other is
normalised first, in memory.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from vard.cli import console, options
from vard.corpus.study.report import make_report
from vard.corpus.study.report_files import CSV_FILES, report_page, write_report_tables
from vard.corpus.study.texts import Corpus
from vard.errors import VardError
from vard.files import REPORT_FILE
from vard.formats import check_destination
from vard.wording import counted


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", nargs="+", type=Path, metavar="FILE_OR_DIR", help="texts, normalised or not")
    add("-o", "--output", type=Path, default=Path(REPORT_FILE), metavar="OUT", help=f"(default: {REPORT_FILE})")
    add("--csv", type=Path, metavar="DIR", help="also write each list in full to this folder")
    options.add_jobs(parser)
    options.add_common(parser)


def run(args: Namespace) -> int:
    if not args.output.parent.is_dir() or args.output.is_dir():
        raise VardError(f"{args.output}: name a file in a folder that exists")
    for path in args.inputs:
        check_destination(path, args.output)
    outputs = (args.output, *(args.csv / name for name in CSV_FILES if args.csv))
    with console.progress_bar() as progress:
        report = make_report(options.pipeline_from(args), Corpus(tuple(args.inputs), args.jobs, progress, outputs))
    console.write_output(args.output, report_page(report))
    for notice in write_report_tables(report, args.csv) if args.csv else ():
        console.complain(notice)
    if args.output != console.STANDARD_STREAM:
        console.tell(f"Wrote {args.output}, on {counted(len(report.files), 'file')}.")
    return console.report(report.failures)
