"""Stop a profile from making one wrong change, such as a row of vard-changes.tsv, and teach it the right form."""

from argparse import ArgumentParser, Namespace

from vard.cli import console, options
from vard.cli.parser import UsageError
from vard.profile.knowledge import Knowledge
from vard.text.spelling import fold
from vard.training.corrections import correct


def add_arguments(parser: ArgumentParser) -> None:
    options.add_profile_to_change(parser)
    add = parser.add_argument
    add("original", metavar="ORIGINAL", help="the spelling in the text")
    add("wrong", metavar="WRONG", help="what vard made of it")
    add("right", nargs="?", metavar="RIGHT", help="what it should be (default: the word is left alone)")


def run(args: Namespace) -> int:
    given = args.original, args.wrong, args.original if args.right is None else args.right
    original, wrong, right = forms = [fold(" ".join(form.split())) for form in given]
    if not all(forms):
        raise UsageError("a spelling cannot be empty")
    if wrong == right:
        raise UsageError("give a right form that differs from the wrong one (see vard correct --help)")
    profile = options.profile_to_change(args)
    outcome = correct(Knowledge(profile), original, wrong, right)
    profile.save()
    console.show(outcome)
    return 0
