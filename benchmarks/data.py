"""Where the corpora are. They are not part of the project; docs/profiles.md lists them."""

import argparse
import os
from pathlib import Path


def add_data_option(parser: argparse.ArgumentParser) -> None:
    default = os.environ.get("VARD_DATA", Path(__file__).parents[2] / "shared/data")
    parser.add_argument("--data", type=Path, default=default, help="the folder of corpora (default: $VARD_DATA)")


def add_scowl_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--scowl", type=Path, default=Path("/usr/share/dict/scowl"), help="the folder of SCOWL's lists")
