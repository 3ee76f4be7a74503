"""Putting the program on the user's PATH. The setup program cannot: it would cut a long PATH short."""

import sys
from pathlib import Path, PureWindowsPath


def edited(path: str, folder: str, *, wanted: bool) -> str:
    """Every other entry stays exactly as it was."""
    entries = path.split(";") if path else []
    others = [entry for entry in entries if PureWindowsPath(entry) != PureWindowsPath(folder)]
    return ";".join([*others, folder] if wanted else others)


def set_on_path(folder: Path, *, wanted: bool) -> None:
    if sys.platform == "win32":
        import winreg

        with winreg.CreateKey(winreg.HKEY_CURRENT_USER, "Environment") as key:
            try:
                path, kind = winreg.QueryValueEx(key, "Path")
            except FileNotFoundError:
                path, kind = "", winreg.REG_EXPAND_SZ
            winreg.SetValueEx(key, "Path", 0, kind, edited(path, str(folder), wanted=wanted))
