"""Draw random passages from a corpus to normalise by hand, and track which are done.

vard sample CORPUS... FOLDER    draw samples into FOLDER, beside any that it has
vard sample FOLDER              list them
vard sample FOLDER --next       print the path of the next one to do
vard sample FOLDER --done NAME  mark one as done
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from vard.cli import console, options
from vard.cli.parser import UsageError, positive
from vard.corpus.sampling import SAMPLE_WORDS, SAMPLES, Sample, SampleFolder
from vard.errors import VardError


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", type=Path, metavar="PATH", help="any files and folders to draw from, then FOLDER")
    add("--count", type=positive, default=SAMPLES, metavar="N", help=f"samples to draw (default: {SAMPLES})")
    add("--words", type=positive, default=SAMPLE_WORDS, metavar="N", help=f"in each (default: {SAMPLE_WORDS})")
    add("--seed", type=int, metavar="N", help="make the draw repeatable")
    add("--next", action="store_true", help="print the next sample's path; the status is 1 if all are done")
    add("--done", action="append", default=[], type=Path, metavar="NAME", help="mark a sample as done")
    add("--not-done", action="append", default=[], type=Path, metavar="NAME", help="take that mark away")
    options.add_profile(parser)
    options.add_reading(parser)


def run(args: Namespace) -> int:
    *corpus, path = args.paths
    if path.is_file():
        raise UsageError(f"{path}: the last argument must be a folder for the samples, and this is a file")
    folder, status = SampleFolder(path), 0
    if corpus:
        with console.progress_bar() as progress:
            drawn = folder.draw(options.pipeline_from(args), corpus, args.count, args.words, args.seed, progress)
        status = console.report(drawn.failures)
        if len(drawn.samples) < args.count:
            console.complain(f"the corpus had room for only {len(drawn.samples)} of the {args.count} samples")
    elif not folder.samples():
        raise VardError(f"{path}: holds no samples; draw some with vard sample CORPUS FOLDER")
    for name in args.done + args.not_done:
        folder.mark(name.name, done=name in args.done)
    if not args.next:
        _list(folder.samples())
    elif sample := folder.next():
        console.show(str(folder.file_of(sample)))
    else:
        raise VardError(f"{path}: every sample is done")
    return status


def _list(samples: list[Sample]) -> None:
    rows = [(sample.name, sample.words, "done" if sample.done else "to do", sample.source) for sample in samples]
    console.print_table([("sample", "words", "state", "source"), *rows], "<><<")
    console.show(f"\n{sum(sample.done for sample in samples)} of {len(samples)} done")
