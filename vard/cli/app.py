"""Normalise historical spelling and keep the original in XML.

Without a command, vard opens its window. Each command has its own --help.
"""

import os
import sys
from argparse import ArgumentParser, Namespace
from difflib import get_close_matches
from pathlib import Path

from vard import __version__
from vard.cli import COMMANDS, console, options
from vard.cli.parser import UsageError
from vard.errors import VardError

_DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def add_arguments(parser: ArgumentParser) -> None:
    listed = "".join(f"\n  {name:16}{summary}" for name, summary in COMMANDS.items())
    parser.usage = "vard [FILE...] [options]\n       vard COMMAND ..."
    parser.description = f"{__doc__}\ncommands:{listed}"
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="texts to open in the window")
    parser.add_argument("--version", action="version", version=f"vard {__version__}")
    parser.add_argument("--install-launcher", action="store_true", help="add vard to this computer's applications")
    options.add_common(parser)


def run(args: Namespace) -> int:
    if args.install_launcher:
        from vard.gui.launcher import install_launcher

        console.show(install_launcher())
        return 0
    for path in args.files:
        _check(path)
    chosen = options.options_from(args)
    if sys.platform == "linux" and not any(map(os.environ.get, _DISPLAY_VARIABLES)):
        raise VardError("there is no display for the window; see vard --help for the commands that need none")
    try:
        from vard.gui import run as run_window

        return run_window(args.files, args.profile, chosen)
    except ImportError as error:
        if not any(name in f"{error.name} {error.path}" for name in ("PySide6", "shiboken6")):
            raise
        raise VardError(f"the window cannot start ({error}); install the libraries that the README names") from None


def _check(path: Path) -> None:
    if path.exists():
        return
    if str(path) in COMMANDS:
        raise UsageError(f"put the command first: vard {path} ...")
    if close := get_close_matches(str(path), COMMANDS, 1, 0.7):
        raise UsageError(f"{path}: there is no such file or command; did you mean vard {close[0]}?")
    raise UsageError(f"{path}: there is no such file or command (see vard --help)")
