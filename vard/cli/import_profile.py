"""Make a profile from an exported file, or merge the file into a profile that you have."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from vard.cli import console
from vard.profile.exchange import import_profile
from vard.wording import counted


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="written by vard export-profile")
    parser.add_argument("profile", type=Path, metavar="PROFILE", help="the profile's folder, which is made if need be")


def run(args: Namespace) -> int:
    profile, notices = import_profile(args.file, args.profile)
    with console.progress_bar() as progress:
        profile.fit(progress)
    profile.save()
    for notice in notices:
        console.complain(notice)
    console.show(f"{args.profile} now has {counted(len(profile.sources), 'lesson')}.")
    return 0
