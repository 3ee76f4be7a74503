"""Give back the source of a file that vard or VARD 2 tagged."""

from argparse import ArgumentParser, Namespace

from vard import formats
from vard.cli import console, options


def add_arguments(parser: ArgumentParser) -> None:
    options.add_file_and_output(parser)
    options.add_profile(parser)
    options.add_encoding(parser)


def run(args: Namespace) -> int:
    markup = options.pipeline_from(args).markup
    console.write_output(args.output, formats.restore(*console.read_input(args.file), markup), args.file)
    return 0
