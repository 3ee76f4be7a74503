"""Combine several people's decisions on one text, and list where they differ.

A word on which they differ is left as it was written, with a query that gives each reading.
The window steps through them.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from vard.cli import console, options
from vard.corpus.single import merge_files
from vard.formats import Format


def add_arguments(parser: ArgumentParser) -> None:
    add, tagged = parser.add_argument, [str(format) for format in Format if format.reopens]
    add("first", type=Path, metavar="FIRST", help="the copy whose text and automatic changes are used")
    add("others", nargs="+", type=Path, metavar="OTHER", help="another copy")
    add("-o", "--output", type=Path, required=True, metavar="OUT", help="the file to write")
    add("--format", choices=tagged, default=Format.VARD, help="(default: vard)")
    options.add_profile(parser)


def run(args: Namespace) -> int:
    merged, notices = merge_files(
        options.pipeline_from(args), [args.first, *args.others], args.output, Format(args.format)
    )
    if merged.conflicts:
        rows = [(one.start, " ".join(one.original.split()), str(one)) for one in merged.conflicts]
        console.print_table([("offset", "original", "readings"), *rows], "><<")
    console.show(merged.summary)
    for notice in notices:
        console.complain(notice)
    return 0
