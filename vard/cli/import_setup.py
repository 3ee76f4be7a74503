"""Carry a VARD 2 setup folder over into a profile, and say what could not be carried."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from vard.cli import console, options
from vard.profile.vard2_setup import import_setup


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("setup", type=Path, metavar="SETUP", help="the folder that holds options.txt")
    options.add_profile_to_change(parser)


def run(args: Namespace) -> int:
    profile = options.profile_to_change(args)
    report = import_setup(args.setup, profile)
    profile.save()
    for heading, lines in (("Carried over", report.carried), ("Not carried over", report.not_carried)):
        console.show(f"{heading}:", *(f"  {line}" for line in lines or ["nothing"]))
    return 0
