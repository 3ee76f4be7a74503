"""Write a profile as one file, which holds no running text from its lessons unless you ask for that."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from vard.cli import console
from vard.profile.exchange import SUFFIX, exported
from vard.profile.profile import Profile


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("profile", type=Path, metavar="PROFILE", help="the profile's folder")
    add("file", type=Path, metavar="FILE", help=f"the file to write, such as letters{SUFFIX}")
    add("--with-text", action="store_true", help="include the confirmed passages, from which context is learned")


def run(args: Namespace) -> int:
    console.write_output(args.file, exported(Profile.load(args.profile), with_text=args.with_text))
    return 0
