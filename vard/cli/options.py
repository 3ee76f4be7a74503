"""The options that several commands share."""

import codecs
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterable
from dataclasses import fields
from enum import StrEnum
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from vard.cli.console import STANDARD_STREAM
from vard.cli.parser import UsageError, positive
from vard.engine.settings import Ampersand, Capitals, Endings, Options, Ranker
from vard.errors import VardError
from vard.text.decisions import Kind

if TYPE_CHECKING:
    from vard.formats import Format
    from vard.pipeline.pipeline import Pipeline
    from vard.profile.profile import Profile

Choice = TypeVar("Choice", bound=StrEnum)


def number(text: str) -> float:
    try:
        return float(Fraction(text))
    except (ValueError, ArithmeticError):
        raise ArgumentTypeError(f"{text} is not a number such as 2, 0.5 or 1/2") from None


def one_of(choices: type[Choice]) -> Callable[[str], Choice]:
    def choose(text: str) -> Choice:
        try:
            return choices(text.strip().lower())
        except ValueError:
            raise ArgumentTypeError(f"{text} is not one of {', '.join(choices)}") from None

    return choose


def some_of(choices: type[Choice]) -> Callable[[str], list[Choice]]:
    return lambda text: [one_of(choices)(name) for name in text.split(",") if name]


def _encoding(name: str) -> str:
    try:
        return codecs.lookup(name).name
    except LookupError:
        raise ArgumentTypeError(f"there is no encoding called {name}; try utf-8 or windows-1252") from None


def add_common(parser: ArgumentParser, *, profile: bool = True) -> None:
    if profile:
        add_profile(parser)
    add_threshold(parser)
    add_ranking(parser)
    add_reading(parser)


def add_profile(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--profile",
        type=Path,
        metavar="NAME",
        help="a profile's folder, or a bundled one (default: early-modern-english)",
    )


def add_threshold(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--threshold", type=number, metavar="0..100", help="the least confidence for a change (default: 50)")
    add("--beta", type=number, metavar="B", help="for fscore: 1/2 favours precision, 2 recall (default: 1)")


def add_ranking(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--ranker", type=one_of(Ranker), metavar="|".join(Ranker), help="how to rank candidates (default: context)")
    add(
        "--leave",
        type=some_of(Kind),
        action="extend",
        metavar="KIND,...",
        help=f"do not change: {', '.join(kind for kind in Kind if kind.is_automatic)}",
    )
    add("--endings", type=one_of(Endings), metavar="|".join(Endings), help="of verbs such as cometh (default: keep)")
    add("--fill-gaps", action="store_true", help="complete words with illegible letters, marked as corrections")


def add_style(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("house style (default: the profile's)").add_argument
    add("--spelling", type=str.lower, metavar="british|american", help="the country whose spelling is wanted")
    add("--capitals", type=one_of(Capitals), metavar="|".join(Capitals), help="modern gives today's use of capitals")
    add("--ampersand", type=one_of(Ampersand), metavar="|".join(Ampersand), help="expand writes out & and &c.")
    add("--names", type=Path, metavar="FILE", help="a table of spellings of names and their standard forms")


def add_handout(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("handouts (--format docx or html)").add_argument
    add("--parallel", action="store_true", help="set the original beside the modern text")
    add("--note-on-text", action="store_true", help="end with the conventions, the settings and how much was reviewed")


def check_handout(args: Namespace, formats: Iterable["Format"]) -> None:
    if (args.parallel or args.note_on_text) and not any(format.writer.render for format in formats):
        raise UsageError(f"{'--parallel' if args.parallel else '--note-on-text'} needs --format docx or html")


def add_encoding(parser: ArgumentParser) -> None:
    parser.add_argument("--encoding", type=_encoding, metavar="NAME", help="of the input (default: detected)")


def add_reading(parser: ArgumentParser) -> None:
    add_encoding(parser)
    about = "the column of a table that holds the text; may be repeated (default: the one of running text)"
    parser.add_argument("--column", dest="columns", action="append", metavar="NAME", help=about)
    parser.add_argument("--tagged-text", action="store_true", help="read XML that is not well-formed as text with tags")


def add_jobs(parser: ArgumentParser) -> None:
    about = "processes to use (default: one a core, up to 8)"
    parser.add_argument("-j", "--jobs", type=positive, default=0, metavar="N", help=about)


def add_corpus_reading(parser: ArgumentParser) -> None:
    add_jobs(parser)
    add_profile(parser)
    add_reading(parser)


def add_file_and_output(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="the file to read, or - for standard input")
    add("-o", "--output", type=Path, default=STANDARD_STREAM, metavar="OUT", help="write to this file")


def add_normalised(parser: ArgumentParser, nargs: str = "+") -> None:
    parser.add_argument("files", nargs=nargs, type=Path, metavar="FILE_OR_DIR", help="tagged XML, TEI or pairs files")


def add_reviewed(parser: ArgumentParser) -> None:
    about = "a person has read the files through, so every word is confirmed"
    parser.add_argument("--reviewed", action="store_true", help=about)


def add_profile_to_change(parser: ArgumentParser) -> None:
    parser.add_argument("profile", type=Path, metavar="PROFILE", help="the profile folder, which is made if need be")
    one = parser.add_mutually_exclusive_group().add_argument
    one("--base", metavar="NAME", help="the bundled profile that a new one starts from (default: early-modern-english)")
    one("--blank", action="store_true", help="start from nothing, for another language")


def options_from(args: Namespace) -> Options:
    given = {field.name: value for field in fields(Options) if (value := vars(args).get(field.name)) is not None}
    if "names" in given:
        from vard.profile.style import read_authority_list

        given["names"] = read_authority_list(given["names"])
    given["leave"] = frozenset(given.get("leave", ()))
    given["columns"] = tuple(given.get("columns", ()))
    try:
        return Options(**given)
    except VardError as error:
        raise UsageError(str(error)) from None


def pipeline_from(args: Namespace) -> "Pipeline":
    from vard.pipeline.pipeline import Pipeline
    from vard.profile.profile import Profile

    options = options_from(args)
    return Pipeline(Profile.open(args.profile), options)


def profile_to_change(args: Namespace) -> "Profile":
    from vard.profile.profile import Profile
    from vard.profile.settings import DEFAULT_BASE

    if args.profile.is_file():
        raise UsageError(f"{args.profile}: a profile is a folder, and this is a file")
    profile = Profile.load_or_new(args.profile, blank=args.blank, base=args.base or DEFAULT_BASE)
    if args.base and profile.base_name != args.base:
        raise UsageError(
            f"{args.profile}: already stands on {profile.base_name or 'nothing'}; leave out --base or name a new folder"
        )
    if args.blank and profile.base:
        raise UsageError(f"{args.profile}: already stands on the bundled base; leave out --blank or name a new folder")
    return profile
