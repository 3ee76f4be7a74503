"""Count the character edits in normalised files, as DICER does.

A rule is written ie>y; e> deletes an e and >e inserts one. It may name a position, as in ie>y@end, and an underscore
is a space. Quote it, since > means something to the shell.
"""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import asdict, astuple
from pathlib import Path

from vard.cli import console, options
from vard.cli.parser import UsageError, positive
from vard.corpus.study.rules import POSITIONS, Difference, RuleAnalysis, add_rules, analyse_rules, parse_rule, shares
from vard.corpus.study.texts import Corpus
from vard.engine.fscore.rules import Rule
from vard.errors import VardError
from vard.pipeline.pipeline import Pipeline
from vard.profile.profile import Profile
from vard.wording import counted


def _rule(text: str) -> Rule:
    try:
        return parse_rule(text)
    except VardError as error:
        raise ArgumentTypeError(str(error)) from None


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", nargs="+", type=Path, metavar="FILE_OR_DIR", help="tagged XML, TEI or pairs files")
    add("--top", type=positive, default=20, metavar="N", help="how many rows to list (default: 20)")
    add("--types", action="store_true", help="count each distinct pair once")
    one = parser.add_mutually_exclusive_group().add_argument
    one("--rule", type=_rule, help="show one rule's neighbouring letters and pairs")
    one("--compare", type=Path, action="append", metavar="FILE_OR_DIR", help="list the rules that differ most")
    one("--add", type=_rule, action="append", metavar="RULE", help="add a rule to --profile, which is made if need be")
    add("--json", action="store_true", help="write JSON")
    options.add_corpus_reading(parser)


def run(args: Namespace) -> int:
    if args.add and not args.profile:
        raise UsageError("--add needs --profile, since the bundled profile is read-only")
    chosen = options.options_from(args)
    pipeline = Pipeline(Profile.load_or_new(args.profile), chosen) if args.add else options.pipeline_from(args)
    with console.progress_bar() as progress:
        analysis, *others = (
            analyse_rules(pipeline, Corpus(tuple(inputs), args.jobs, progress), by_type=args.types)
            for inputs in filter(None, (args.inputs, args.compare))
        )
    if args.add:
        for rule in args.add:
            analysis.rule(rule.old, rule.new)  # refuses a slip of the keyboard
        add_rules(pipeline.knowledge, args.add)
        pipeline.profile.save()
        console.tell(f"Added {counted(len(args.add), 'rule')} to {args.profile}.")
    elif others:
        _print_differences(analysis.compare(others[0])[: args.top], args.json)
    elif args.rule:
        _print_rule(analysis, args.rule, args)
    else:
        _print_summary(analysis, args)
    return console.report([failure for each in (analysis, *others) for failure in each.failures])


def _print_summary(analysis: RuleAnalysis, args: Namespace) -> None:
    totals = {"type": analysis.by_type, "position": analysis.by_position, "edit distance": analysis.by_distance}
    header = ("rule", "count", "share", *map(str, POSITIONS), "example")
    rows = [
        (rule.name, rule.count, round(rule.share, 2), *(rule.positions[at] for at in POSITIONS), " > ".join(example))
        for rule in analysis.rules[: args.top]
        for example, _ in rule.pairs.most_common(1)
    ]
    if args.json:
        console.print_json({"rules": [dict(zip(header, row, strict=True)) for row in rows]} | totals)
        return
    console.print_table([header, *rows], "<>>>>>>><")
    console.show("")
    for title, counts in totals.items():
        console.show(f"{title + ':':15}{shares(counts)}")


def _print_rule(analysis: RuleAnalysis, wanted: Rule, args: Namespace) -> None:
    rule = analysis.narrowed(wanted)
    sides = {"position": rule.positions, "letter before": rule.before, "letter after": rule.after}
    header = ("count", "original", "modern")
    pairs = [(count, *pair) for pair, count in rule.pairs.most_common(args.top)]
    if args.json:
        listed = [dict(zip(header, pair, strict=True)) for pair in pairs]
        console.print_json({"rule": rule.name, "count": rule.count, **sides, "pairs": listed})
        return
    console.show(f"{wanted}: {counted(rule.count, 'instance')}")
    for title, counts in sides.items():
        console.show(f"{title + ':':15}{shares(counts, 8)}")
    console.show("")
    console.print_table([header, *pairs], "><<")


def _print_differences(differences: list[Difference], as_json: bool) -> None:
    if as_json:
        console.print_json(list(map(asdict, differences)))
    else:
        header = ("rule", "count", "share", "other count", "other share", "log-likelihood")
        console.print_table([header, *map(astuple, differences)], "<>>>>>")
