"""On Windows: install, upgrade, run the smoke test and uninstall. `python packaging/check_setup.py SETUP [OPTIONS]`.

The options are the smoke test's. This really installs vard for the present user, and then removes it.
"""

import os
import subprocess
import sys
import tempfile
import winreg
from pathlib import Path

from targets import ENDINGS

assert sys.platform == "win32"  # elsewhere mypy stops here

INSTALLED = Path(os.environ["LOCALAPPDATA"], "Programs/vard")
PROFILES = Path(os.environ["LOCALAPPDATA"], "vard/profiles")
SHORTCUT = Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs/vard.lnk")
LISTING = r"Software\Microsoft\Windows\CurrentVersion\Uninstall\org.vard.app"


def setting(key: str, name: str) -> str | None:
    try:
        with winreg.OpenKey(winreg.HKEY_CURRENT_USER, key) as opened:
            return str(winreg.QueryValueEx(opened, name)[0])
    except FileNotFoundError:
        return None


def traces() -> dict[str, bool]:
    offers = [setting(rf"Software\Classes\.{ending}\OpenWithProgids", "org.vard.text") for ending in ENDINGS]
    opener = setting(r"Software\Classes\org.vard.text\shell\open\command", "")
    return {
        "program": (INSTALLED / "_internal").exists(),
        "Start menu": SHORTCUT.exists(),
        "PATH, once": (setting("Environment", "Path") or "").split(";").count(str(INSTALLED)) == 1,
        "Open with": None not in offers,
        "command to open": opener == f'"{INSTALLED / "vard-window.exe"}" "%1"',
        "list of installed apps": setting(LISTING, "UninstallString") is not None,
    }


def check(subject: str, holds: bool) -> bool:
    print(f"{'passed' if holds else 'FAILED'}: {subject}", flush=True)
    return holds


def main(setup: str, *options: str) -> int:
    if INSTALLED.exists():
        raise SystemExit("vard is installed here already, and this check would remove it")
    path_before = setting("Environment", "Path") or ""
    PROFILES.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=PROFILES) as profile:
        (lesson := Path(profile, "variants.tsv")).touch()
        for _ in range(2):
            subprocess.run([setup, "/S"], check=True)
        passed = [check(f"installed: {name}", is_there) for name, is_there in traces().items()]
        smoke = [sys.executable, str(Path(__file__).with_name("smoke.py")), *options, str(INSTALLED / "vard.exe")]
        passed.append(check("smoke test", subprocess.run(smoke).returncode == 0))
        # Without _?= the uninstaller starts a copy of itself and returns at once. With it, it cannot delete itself.
        subprocess.run(f'"{INSTALLED / "uninstall.exe"}" /S _?={INSTALLED}', check=True)
        passed += [check(f"removed: {name}", not is_there) for name, is_there in traces().items()]
        passed.append(check("the PATH is as it was", (setting("Environment", "Path") or "") == path_before))
        passed.append(check("profiles stay", lesson.exists()))
    (INSTALLED / "uninstall.exe").unlink()
    INSTALLED.rmdir()  # fails if anything was left
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
