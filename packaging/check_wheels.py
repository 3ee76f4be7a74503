"""Check that `pip install` needs no compiler on any supported system, and that vard's own wheel is whole.

It needs uv (`pip install uv`), whose resolver can answer for other systems and other versions of Python.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from itertools import product
from pathlib import Path

from targets import OLDEST_MACOS, ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
PYTHONS = [line.split()[-1] for line in PROJECT["project"]["classifiers"] if ":: Python :: 3." in line]
SYSTEMS = [
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
    "x86_64-manylinux_2_34",
    "aarch64-manylinux_2_39",
]


def output_of(*command: str | Path) -> str:
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS}
    return subprocess.check_output(command, cwd=ROOT, env=environment, encoding="utf-8")


def resolve(system: str, python: str, *options: str) -> set[str]:
    command = ["uv", "pip", "compile", "--quiet", "--no-header", "--no-annotate", "pyproject.toml"]
    return set(output_of(*command, "--python-platform", system, "--python-version", python, *options).split())


def needing_a_compiler(system: str, python: str) -> set[str]:
    """pip takes the newest release even if it has no wheel, so it is not enough that some older release has one."""
    return resolve(system, python) - resolve(system, python, "--only-binary", ":all:")


def missing_from_wheel() -> set[str]:
    tracked = output_of("git", "ls-files", "-z").split("\0")[:-1]
    with tempfile.TemporaryDirectory() as scratch:
        for name in tracked:  # a copy, since what an earlier build left behind could fill a gap
            Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(ROOT / name, Path(scratch, name))
        output_of("uv", "build", "--quiet", "--wheel", scratch)
        with zipfile.ZipFile(next(Path(scratch, "dist").glob("*.whl"))) as wheel:
            packed = set(wheel.namelist())
    return {
        name
        for package, folder in PROJECT["tool"]["setuptools"]["package-dir"].items()
        for name in tracked
        if name.startswith(f"{folder}/") and package.replace(".", "/") + name.removeprefix(folder) not in packed
    }


def report(subject: str, fault: str, names: set[str]) -> bool:
    print(f"{subject}: {fault} {', '.join(sorted(names))}" if names else f"{subject}: ok", flush=True)
    return not names


def main() -> int:
    passed = [report("vard's wheel", "lacks", missing_from_wheel())]
    for system, python in product(SYSTEMS, PYTHONS):
        passed.append(report(f"{system}, Python {python}", "no wheel for", needing_a_compiler(system, python)))
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
