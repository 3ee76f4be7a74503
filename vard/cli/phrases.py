"""List the multi-word units of a corpus, such as "round table", with their frequencies and their old spellings.

A file that holds automatic changes, such as the output of a batch, is read as it stands. Any other is normalised
first, in memory.
"""

from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from pathlib import Path

from vard.cli import console, options
from vard.cli.parser import UsageError, positive
from vard.corpus.study.phrases import LEAST_COUNT, Phrases, find_phrases
from vard.corpus.study.texts import Corpus
from vard.wording import counted

_TOP = 50
_SPELLINGS_SHOWN = 3


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", nargs="+", type=Path, metavar="CORPUS", help="a folder or a file")
    add("--lemmas", "--lemma", action="store_true", help="count lemmas, so that took leave is take leave")
    add("--top", type=positive, metavar="N", help=f"how many to list (default: {_TOP}; in CSV and JSON, all)")
    about = f"the fewest instances that a phrase needs (default: {LEAST_COUNT})"
    add("--min-count", type=positive, default=LEAST_COUNT, metavar="N", help=about)
    one = parser.add_mutually_exclusive_group().add_argument
    one("--csv", action="store_true", help="write CSV")
    one("--json", action="store_true", help="write JSON")
    options.add_jobs(parser)
    options.add_common(parser)


def run(args: Namespace) -> int:
    if args.min_count < LEAST_COUNT:
        raise UsageError(f"--min-count must be at least {LEAST_COUNT}")
    top = args.top or (None if args.csv or args.json else _TOP)
    with console.progress_bar() as progress:
        corpus = Corpus(tuple(args.inputs), args.jobs, progress)
        found = find_phrases(
            options.pipeline_from(args), corpus, lemmas=args.lemmas, top=top, least_count=args.min_count
        )
    if args.json:
        console.print_json(
            [{key: value for key, value in asdict(one).items() if key != "lines"} for one in found.phrases]
        )
    elif args.csv:
        console.write_output(console.STANDARD_STREAM, found.to_csv())
    elif found.phrases:
        _print(found)
    else:
        console.complain(f"no phrase was found in {counted(found.words, 'word')}")
    return console.report(found.failures)


def _print(found: Phrases) -> None:
    rows = [
        (one.phrase, one.count, one.files, f"{one.glue:.3f}", one.listed_spellings(_SPELLINGS_SHOWN))
        for one in found.phrases
    ]
    console.print_table([("phrase", "count", "files", "glue", "spellings"), *rows], "<>>><")
    if found.total > len(rows):
        console.tell(f"The first {len(rows):,} of {counted(found.total, 'phrase')}; --top or --csv gives more.")
