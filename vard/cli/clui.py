"""Run a batch with the seven arguments of VARD 2's clui.jar, and write its folder names and tagged text.

OUT/varded(50%) - Changes Tagged/
OUT/varded(50%) - Changes Unmarked/
OUT/varded(50%) stats.txt
"""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from vard.cli import batch, console, options
from vard.corpus.batch import Batch
from vard.corpus.vard2_layout import FOLDERS, Vard2Layout
from vard.pipeline.pipeline import Pipeline
from vard.profile.profile import Profile
from vard.profile.settings import SETTINGS_FILE
from vard.profile.vard2_setup import import_setup


def _truth(text: str) -> bool:
    if text.lower() not in ("true", "false"):
        raise ArgumentTypeError(f"{text} is not true or false")
    return text.lower() == "true"


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("setup", type=Path, metavar="SETUP", help="a VARD 2 setup folder, which is only read, or a profile")
    add("threshold", type=options.number, metavar="THRESHOLD", help="0 to 100")
    add("beta", type=options.number, metavar="FWEIGHT", help="such as 1, 2, 1/2 or 0.5; used by --ranker fscore")
    add("input", type=Path, metavar="IN", help="the folder to read")
    add("subfolders", type=_truth, metavar="SUBFOLDERS", help="true or false")
    add("output", type=Path, metavar="OUT", help="the folder to write to")
    add("cache", type=_truth, metavar="CACHE", help="true or false; it makes no difference")
    batch.add_running(parser)
    options.add_ranking(parser)
    options.add_reading(parser)


def run(args: Namespace) -> int:
    chosen = options.options_from(args)
    if (args.setup / SETTINGS_FILE).exists():
        profile = Profile.load(args.setup)
    else:
        profile = Profile.new()
        for line in import_setup(args.setup, profile).not_carried:
            console.complain(f"not carried over: {line}")
    request = Batch(
        (args.input,),
        args.output,
        tuple(FOLDERS),
        args.subfolders,
        args.jobs,
        args.overwrite,
        args.scheduler,
        layout=Vard2Layout(chosen.threshold, chosen.beta),
    )
    return batch.run_and_report(Pipeline(profile, chosen), request)
