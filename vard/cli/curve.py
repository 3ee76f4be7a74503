"""Show precision and recall at each threshold, and suggest a threshold. The profile is not changed.

The last quarter of each file's reviewed words is held out for testing, and the rest is learned.
"""

from argparse import ArgumentParser, Namespace

from vard.cli import console, options
from vard.cli.parser import UsageError
from vard.outputs.selection import texts_in
from vard.training import curves
from vard.training.evaluation import Figures
from vard.training.train import read_each_labelled
from vard.wording import counted


def add_arguments(parser: ArgumentParser) -> None:
    options.add_normalised(parser)
    options.add_reviewed(parser)
    about = "the precision that you want (default: %(default)s)"
    parser.add_argument("--precision", type=options.number, default=95, metavar="0..100", help=about)
    options.add_common(parser)


def run(args: Namespace) -> int:
    if not 0 <= args.precision <= 100:
        raise UsageError("the precision must be from 0 to 100")
    pipeline, failures = options.pipeline_from(args), list[str]()
    read = read_each_labelled(pipeline, texts_in(args.files, failures), failures)
    documents = list(map(curves.as_reviewed, read) if args.reviewed else read)
    status = console.report(failures)
    with console.progress_bar() as progress:
        measured = curves.measure(pipeline, documents, progress=progress)
    _print("words learned", list(measured.by_words_learned.items()))
    _print("threshold", list(measured.by_threshold.items()))
    if (threshold := measured.threshold_for(args.precision)) is None:
        console.show(f"No threshold gives a precision of {args.precision:g}.")
    else:
        words = counted(measured.by_threshold[threshold].words, "held-out word")
        console.show(f"For a precision of {args.precision:g}, use --threshold {threshold:g}. Measured on {words}.")
    return status


def _print(heading: str, points: list[tuple[float, Figures]]) -> None:
    rows = [(at, figures.accuracy, figures.precision, figures.recall) for at, figures in points]
    console.print_table([(heading, "accuracy", "precision", "recall"), *rows], ">>>>")
    console.show("")
