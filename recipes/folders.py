"""Where downloads and corpora are kept. They are not part of the project."""

import argparse
import os
from pathlib import Path

PROJECT = Path(__file__).parents[1]
DOWNLOADS = PROJECT / "build/clones"


def data_folder() -> Path:
    return Path(os.environ.get("VARD_DATA") or PROJECT / "build/data")


def add_data_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data", type=Path, default=data_folder(), help="the folder of corpora (default: $VARD_DATA, or build/data)"
    )
