"""The desktop app. Qt loads only in `run`, since worker processes import this package too."""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from vard.engine.settings import Options


def run(files: list[Path], profile: Path | None, options: "Options") -> int:
    """Show the window until the user closes it, and return the exit status."""
    from vard.gui.application import run_window

    return run_window(files, profile, options)
