"""Find every historical spelling of a modern word or phrase in a corpus that need not be normalised.

The first search of a corpus reads it all, and keeps an index in your cache folder. Later ones read only what has
changed.
"""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from pathlib import Path

from vard.cli import console, options
from vard.cli.parser import positive
from vard.corpus.study.search import LEAST_CONFIDENCE, LINES, Search, search
from vard.corpus.study.texts import Corpus, Line
from vard.formats.tables.cells import csv_table
from vard.wording import counted

_SHOWN = 36  # characters on each side


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("word", metavar="WORD", help="a modern word, or a phrase in quotation marks")
    add("inputs", nargs="+", type=Path, metavar="CORPUS", help="a folder or a file")
    add("--lemma", action="store_true", help="find every form of the word: go, goeth, went and gone")
    about = f"the least that an instance needs (default: {LEAST_CONFIDENCE})"
    add("--confidence", type=options.number, default=LEAST_CONFIDENCE, metavar="0..100", help=about)
    add("--lines", type=positive, metavar="N", help=f"of concordance for each spelling (default: {LINES}; in CSV, all)")
    one = parser.add_mutually_exclusive_group().add_argument
    one("--regex", action="store_true", help="print only a regular expression for the spellings")
    one("--cqp", action="store_true", help="print only a CQP query for the spellings")
    one("--csv", action="store_true", help="write the concordance as CSV")
    one("--json", action="store_true", help="write JSON")
    options.add_corpus_reading(parser)
    options.add_ranking(parser)


def run(args: Namespace) -> int:
    lines = 0 if args.regex or args.cqp else args.lines or (sys.maxsize if args.csv else LINES)
    with console.progress_bar() as progress:
        corpus = Corpus(tuple(args.inputs), args.jobs, progress)
        found = search(options.pipeline_from(args), args.word, corpus, args.confidence, lines, by_lemma=args.lemma)
    if args.json:
        console.print_json([asdict(one) | {"lines": [line._asdict() for line in one.lines]} for one in found.spellings])
    elif args.csv:
        rows = sorted(line for one in found.spellings for line in one.lines)
        console.write_output(console.STANDARD_STREAM, csv_table(Line._fields, rows))
    elif not found.spellings:
        console.complain(f"no spelling of {found.query} was found in {counted(found.words, 'word')}")
    elif args.regex or args.cqp:
        console.show(found.regex() if args.regex else found.cqp())
    else:
        _print(found)
    return console.report(found.failures)


def _print(found: Search) -> None:
    rows = [(one.spelling, one.count, one.files, f"{one.confidence:.0f}") for one in found.spellings]
    console.print_table([("spelling", "count", "files", "confidence"), *rows], "<>>>")
    console.show("")
    lines = [line for one in found.spellings for line in one.lines]
    console.print_table(
        ((one.file, f"{one.left[-_SHOWN:]:>{_SHOWN}}{one.word}{one.right[:_SHOWN]}") for one in lines), "<<"
    )
