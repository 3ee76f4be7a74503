"""List the names of a corpus, each with its likely variants.

The table goes to standard output. Correct its standard forms, and give it to --names.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from vard.cli import console, options
from vard.corpus.study.names import gather_names, names_table
from vard.corpus.study.texts import Corpus


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("inputs", nargs="+", type=Path, metavar="CORPUS", help="a folder or a file")
    options.add_corpus_reading(parser)


def run(args: Namespace) -> int:
    with console.progress_bar() as progress:
        corpus = Corpus(tuple(args.inputs), args.jobs, progress)
        groups = gather_names(options.pipeline_from(args), corpus, failures := list[str]())
    console.write_output(console.STANDARD_STREAM, names_table(groups))
    return console.report(failures)
