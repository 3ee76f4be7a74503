"""Normalise one file, keeping the decisions that it already holds, and those that a person made in an earlier OUT."""

import sys
from argparse import ArgumentParser, Namespace

from vard.cli import console, options
from vard.cli.parser import UsageError
from vard.corpus.single import save_output
from vard.corpus.workers import collector_paused
from vard.formats import Format
from vard.formats.decoding import is_packed
from vard.formats.table import HANDOUT_FORMATS, SPELLING_FORMATS
from vard.formats.tables.sheets import TableSource
from vard.pipeline.tokens import normalise_tokens


def add_arguments(parser: ArgumentParser) -> None:
    options.add_file_and_output(parser)
    add = parser.add_argument
    add(
        "--format",
        type=options.one_of(Format),
        metavar="|".join(SPELLING_FORMATS + HANDOUT_FORMATS),
        help="what to write (default: vard)",
    )
    add("--tokens", action="store_true", help="read one token a line, and write token, modern form and confidence")
    options.add_common(parser)
    options.add_style(parser)
    options.add_handout(parser)


@collector_paused()
def run(args: Namespace) -> int:
    if args.tokens and args.format:
        raise UsageError("--tokens has a format of its own; leave out --format")
    if args.tokens and args.columns:
        raise UsageError("--tokens reads the first column; leave out --column")
    options.check_handout(args, [args.format or Format.VARD])
    pipeline = options.pipeline_from(args)
    data, name = console.read_input(args.file)
    if args.tokens:
        written = normalise_tokens(pipeline, data, name, lambda notice: console.complain(f"{name}: {notice}"))
        console.write_output(args.output, written, args.file)
        return 0
    document = pipeline.read_bytes(data, name)
    if args.columns and not isinstance(document.source, TableSource):
        document.notices.append("--column was not used, because this is not a table with such a heading")
    document.path = None if args.file == console.STANDARD_STREAM else args.file
    format, kept = args.format or Format.VARD, list[str]()
    if console.is_stream(args.output):
        pipeline.apply(document)
        written = pipeline.write(document, format)
        if is_packed(written) and args.output == console.STANDARD_STREAM and sys.stdout.isatty():
            raise UsageError("a Word file or a workbook cannot be shown here; name a file for it with -o")
        console.write_output(args.output, written)
    else:
        _, kept = save_output(pipeline, document, args.output, format, pipeline.apply)
    for notice in document.notices + kept:
        console.complain(f"{name}: {notice}")
    return 0
