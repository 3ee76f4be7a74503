"""Making a launcher, so that the window can be started without a terminal. Nothing here imports Qt."""

import os
import plistlib
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import platformdirs

from vard.errors import VardError
from vard.files import resource, write_atomically

_ABOUT = "Normalise historical spelling"
_BUNDLE_ID = "org.vard.launcher"
_MAKE_SHORTCUT = (
    "$path = Join-Path ([Environment]::GetFolderPath('Programs')) 'vard.lnk';"
    "$link = (New-Object -ComObject WScript.Shell).CreateShortcut($path);"
    "$link.TargetPath = $env:VARD_PYTHON; $link.Arguments = '-m vard'; $link.IconLocation = $env:VARD_ICON;"
    "$link.Description = $env:VARD_ABOUT; $link.Save()"
)


def install_launcher() -> str:
    """Put vard among the user's applications, in place of any launcher made before. Says where to find it."""
    icons = resource("icons")
    if _is_download() and sys.platform == "win32":
        return "The setup program has already put vard in the Start menu."
    if _is_download() and sys.platform == "darwin":
        return "Drag vard from its disk image to the Applications folder, if you have not yet done so."
    if sys.platform == "win32":
        _windows_shortcut(icons / "vard.ico")
        return "vard is now in the Start menu."
    if sys.platform == "darwin":
        application_bundle(Path.home() / "Applications", icons / "vard.icns")
        return "vard is now in the Applications folder of your home folder."
    desktop_entry(platformdirs.user_data_path() / "applications", icons / "vard.png")
    return "vard is now in your applications menu."


def _is_download() -> bool:
    """Whether this is the built program, whose executable is vard itself and not Python."""
    return getattr(sys, "frozen", False)


def desktop_entry(folder: Path, icon: Path) -> Path:
    # The specification escapes an argument once for the command line and again for the file.
    program = re.sub(r'(["`$\\])', r"\\\1", sys.executable).replace("\\", "\\\\").replace("%", "%%")
    command = f'"{program}"' if _is_download() else f'"{program}" -m vard'
    lines = ["[Desktop Entry]", "Type=Application", "Name=vard", f"Comment={_ABOUT}", f"Exec={command} %F"]
    lines += [f"Icon={icon}", "Terminal=false", "Categories=Education;Languages;", "StartupWMClass=vard", ""]
    return _write(folder / "vard.desktop", "\n".join(lines).encode())


def application_bundle(folder: Path, icon: Path) -> Path:
    contents = folder / "vard.app" / "Contents"
    listing = contents / "Info.plist"
    # This file system ignores case, and VARD 2 may be installed as VARD.app.
    if contents.exists() and not (listing.exists() and _BUNDLE_ID.encode() in listing.read_bytes()):
        raise VardError(f"{contents.parent}: another application has this name; move or rename it first")
    names = {"CFBundleName": "vard", "CFBundleExecutable": "vard", "CFBundleIconFile": icon.name}
    _write(listing, plistlib.dumps(names | {"CFBundleIdentifier": _BUNDLE_ID, "CFBundlePackageType": "APPL"}))
    _write(contents / "MacOS" / "vard", f"#!/bin/sh\nexec {shlex.quote(sys.executable)} -m vard\n".encode()).chmod(
        0o755
    )
    _write(contents / "Resources" / icon.name, icon.read_bytes())
    return contents.parent


def _windows_shortcut(icon: Path) -> None:
    windowless = Path(sys.executable).with_name("pythonw.exe")
    python = str(windowless) if windowless.exists() else sys.executable
    environment = os.environ | {"VARD_PYTHON": python, "VARD_ICON": str(icon), "VARD_ABOUT": _ABOUT}
    command = [shutil.which("powershell") or "powershell", "-NoProfile", "-NonInteractive", "-Command", _MAKE_SHORTCUT]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        raise VardError(f"Windows would not make the shortcut: {' '.join(done.stderr.split())[:200]}")


def _write(path: Path, data: bytes) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, data)
    return path
