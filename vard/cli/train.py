"""Teach a profile. Training again on a file replaces what that file taught."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from dataclasses import asdict
from pathlib import Path

from vard.cli import console, options
from vard.cli.parser import UsageError
from vard.engine.fscore.scoring import Cumulative, Method, Scores, f_score
from vard.pipeline.pipeline import Pipeline
from vard.training.learning import Switches
from vard.training.train import Material, Training, train

_MOST_CONFLICTS = 30
_SWITCHES = {
    "add_non_variants": "add confirmed words to the dictionary",
    "remove_marked_variants": "remove words marked as variants from it",
    "add_normalisations": "add the modern forms to it",
    "remove_originals": "remove the old spellings from it",
}


def add_arguments(parser: ArgumentParser) -> None:
    options.add_profile_to_change(parser)
    options.add_normalised(parser, "*")
    add = parser.add_argument
    add("--words", action="append", default=[], type=Path, metavar="FILE", help="a modern word list")
    add("--rare-words", action="append", default=[], type=Path, metavar="FILE", help="a list of rare words and names")
    add("--foreign-words", action="append", default=[], type=Path, metavar="FILE", help="a list from other languages")
    add("--text", action="append", default=[], type=Path, metavar="FILE_OR_DIR", help="modern running text")
    add(
        "--edition",
        action="append",
        default=[],
        nargs=2,
        type=Path,
        metavar=("OLD", "MODERN"),
        help="an old-spelling text and its modern edition, which vard aligns",
    )
    options.add_reviewed(parser)
    for name, default in asdict(Switches()).items():
        described = f"{_SWITCHES[name]} (default: {'yes' if default else 'no'})"
        add(f"--{name.replace('_', '-')}", action=BooleanOptionalAction, default=default, help=described)
    options.add_common(parser, profile=False)


def run(args: Namespace) -> int:
    if not (args.files or args.words or args.text or args.edition or args.rare_words or args.foreign_words):
        raise UsageError("name a profile and then something to train from (see vard train --help)")
    editions = tuple((old, modern) for old, modern in args.edition)
    material = Material(
        tuple(args.files),
        tuple(args.words),
        tuple(args.text),
        editions,
        args.reviewed,
        tuple(args.foreign_words),
        tuple(args.rare_words),
    )
    switches = Switches(**{name: getattr(args, name) for name in _SWITCHES})
    pipeline = Pipeline(options.profile_to_change(args), options.options_from(args))
    with console.progress_bar() as progress:
        training = train(pipeline, material, switches, progress)
    for notice in training.notices:
        console.complain(notice)
    status = console.report(training.failures)
    if training.has_taught:
        pipeline.profile.save()
        _print(training, pipeline.options.beta)
    return status


def _print(training: Training, beta: float) -> None:
    console.show(training.summary, *([str(training.verdict)] if training.verdict else []), "")
    if not training.sources:
        return
    if conflicts := training.conflicts:
        rows = [(*one[:4], "yes" if one.believed else "no") for one in conflicts[:_MOST_CONFLICTS]]
        more = f" (the first {_MOST_CONFLICTS} of {len(conflicts):,})" if len(conflicts) > _MOST_CONFLICTS else ""
        console.show(f"This goes against the base{more}. To insist on a form, use vard correct.")
        console.print_table([("original", "taught", "times", "the base has", "applies elsewhere"), *rows], "<<><<")
        console.show("")

    def scores(cumulative: Cumulative) -> list[Scores]:
        return [cumulative.precision, cumulative.recall, f_score(cumulative.precision, cumulative.recall, beta)]

    columns = [
        [f"{100 * old:6.2f} -> {100 * new:6.2f}" for old, new in zip(before, after, strict=True)]
        for before, after in zip(scores(training.before), scores(training.after), strict=True)
    ]
    console.show("The thesis's methods, by which --ranker fscore ranks:")
    header = ("cumulative scores", "precision", "recall", "F-score")
    console.print_table([header, *zip(Method, *columns, strict=True)], "<>>>")
