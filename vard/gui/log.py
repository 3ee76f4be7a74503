"""A record of errors, which the user can read and pass on. vard sends it nowhere."""

import logging
import platform
from logging.handlers import RotatingFileHandler
from pathlib import Path

from PySide6.QtCore import qVersion

from vard import __version__

_MOST_BYTES = 200_000


class ErrorLog:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._file = RotatingFileHandler(path, "a", _MOST_BYTES, 1, "utf-8", delay=True, errors="backslashreplace")
        self._file.setFormatter(logging.Formatter(f"%(asctime)s vard {__version__}: %(message)s"))
        self._logger = logging.Logger("vard")
        self._logger.addHandler(self._file)

    def record(self, message: str, fault: BaseException | None = None) -> None:
        self._logger.error(message, exc_info=fault)
        self._file.close()  # so that another window can take its turn

    def report(self) -> str:
        """With what a reader needs to know about this computer."""
        parts = [path for path in (self.path.with_name(f"{self.path.name}.1"), self.path) if path.exists()]
        errors = "".join(path.read_text("utf-8", "replace") for path in parts) or "No errors have been recorded.\n"
        system = f"vard {__version__}, Python {platform.python_version()}, Qt {qVersion()}, {platform.platform()}"
        return f"{system}\n\n{errors}"
