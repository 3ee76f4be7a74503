"""Group the spellings of each word, with no dictionary and no training, and give each its group's commonest.

The table of groups goes to standard output. Correct it if you wish, and pass it back with --groups.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from vard.cli import console, options
from vard.cli.parser import UsageError
from vard.corpus.study.regularise import LEAST_LIKENESS, Groups, check_output, find_groups, rewrite, teach_groups
from vard.corpus.study.texts import Corpus
from vard.formats import Format
from vard.formats.table import SPELLING_FORMATS
from vard.pipeline.pipeline import Pipeline
from vard.profile.profile import Profile
from vard.wording import counted


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", nargs="+", type=Path, metavar="CORPUS", help="a folder or a file")
    add("-o", "--output", type=Path, metavar="DIR", help="write the regularised texts to this folder")
    add(
        "--format",
        type=options.one_of(Format),
        default=Format.VARD,
        metavar="|".join(SPELLING_FORMATS),
        help="(default: vard)",
    )
    add("--overwrite", action="store_true", help="replace files in the output folder")
    about = f"the least for a group; more gives smaller, surer groups (default: {LEAST_LIKENESS})"
    add("--likeness", type=options.number, default=LEAST_LIKENESS, metavar="1..100", help=about)
    add("--groups", type=Path, metavar="TABLE", help="use these groups, in place of finding them")
    add("--teach", type=Path, metavar="PROFILE", help="teach the groups to a profile, which starts blank if it is new")
    options.add_corpus_reading(parser)


def run(args: Namespace) -> int:
    if args.groups and not (args.output or args.teach):
        raise UsageError("--groups needs -o or --teach")
    pipeline = options.pipeline_from(args)
    pupil = Pipeline(Profile.load_or_new(args.teach, blank=True)) if args.teach else None
    with console.progress_bar() as progress:
        corpus = Corpus(tuple(args.inputs), args.jobs, progress, (args.groups,) if args.groups else ())
        if args.output:
            check_output(corpus, args.output, args.format, overwrite=args.overwrite)
        groups = Groups.read(args.groups) if args.groups else find_groups(pipeline, corpus, args.likeness)
        if args.output:
            changes = rewrite(pipeline, groups, corpus, args.output, args.format, overwrite=args.overwrite)
            for notice in groups.notices:
                console.complain(notice)
            console.tell(f"Made {counted(changes, 'change')} in {args.output}.")
    if pupil:
        teach_groups(pupil, groups)
        pupil.profile.save()
        console.tell(f"Taught {counted(len(groups.regular), 'spelling')} to {args.teach}.")
    if not args.groups:
        console.write_output(console.STANDARD_STREAM, groups.table())
    return console.report(groups.failures)
