"""Normalise one file, keeping the decisions that it already holds."""

from argparse import ArgumentParser, Namespace

from vard.cli import console, options
from vard.cli.parser import UsageError
from vard.corpus.workers import collector_paused
from vard.formats import Format
from vard.profile.tokens import normalise_tokens


def add_arguments(parser: ArgumentParser) -> None:
    options.add_file_and_output(parser)
    add = parser.add_argument
    add("--format", type=options.one_of(Format), metavar="|".join(Format), help="what to write (default: vard)")
    add("--tokens", action="store_true", help="read one token a line, and write token, modern form and confidence")
    options.add_common(parser)


@collector_paused()
def run(args: Namespace) -> int:
    if args.tokens and args.format:
        raise UsageError("--tokens has a format of its own; leave out --format")
    pipeline = options.pipeline_from(args)
    data, name = console.read_input(args.file)
    if args.tokens:
        console.write_output(args.output, normalise_tokens(pipeline, data, name))
        return 0
    document = pipeline.read_bytes(data, name)
    document.path = None if args.file == console.STANDARD_STREAM else args.file
    pipeline.apply(document)
    console.write_output(args.output, pipeline.write(document, args.format or Format.VARD))
    for notice in document.notices:
        console.complain(f"{name}: {notice}")
    return 0
