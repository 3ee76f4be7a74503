"""Gathering the licences of whatever PyInstaller put in the program. A part with no licence stops the build."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path

HERE = Path(__file__).parent
_LICENCE = re.compile(r"licen[cs]e|copying|notice|authors|OFL", re.IGNORECASE)
_QT = {"pyside6_essentials", "shiboken6"}  # their wheels name the LGPL but do not hold it

Part = tuple[str, list[Path]]  # a name with its version, and its licence files


def gather_licences(sources: Iterable[str], work: Path) -> list[tuple[str, str, str]]:
    """`sources` are the files that were bundled. Gives rows for PyInstaller's table of data."""
    bundled = {Path(source).resolve() for source in sources}
    parts = dict(sorted([_python(), *_packages(bundled), *_system_libraries(bundled)]))
    if bare := [name for name, files in parts.items() if not files]:
        raise SystemExit(f"no licence was found for {', '.join(bare)}")
    folder = work / "licences"
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(HERE / "notices", folder)
    for name, files in parts.items():
        texts = [f"==== {file.parent.name}/{file.name} ====\n\n".encode() + file.read_bytes() for file in files]
        (folder / f"{name}.txt").write_bytes(b"\n\n".join(texts))
    return [(f"licences/{file.name}", str(file), "DATA") for file in folder.iterdir()]


def _python() -> Part:
    places = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    return f"Python-{sys.version.split()[0]}", [file for place in places for file in place.glob("LICENSE*.txt")]


def _files(package: Distribution) -> list[Path]:
    return [Path(str(file.locate())).resolve() for file in package.files or []]


def _packages(bundled: set[Path]) -> Iterator[Part]:
    used = {package.name for package in distributions() if not bundled.isdisjoint(_files(package))}
    for package in map(distribution, used | {distribution("pyinstaller").name}):  # it supplies the executable
        files = [file for file in _files(package) if _LICENCE.search(file.name) and file.suffix not in (".py", ".pyc")]
        if package.name.lower().replace("-", "_") in _QT:
            files.append(HERE / "notices/LGPL-3.0.txt")
        yield f"{package.name}-{package.version}", files


def _system_libraries(bundled: set[Path]) -> Iterator[Part]:
    """On Linux some libraries come from the system that builds, which must be Debian or Ubuntu."""
    if sys.platform != "linux":
        return
    own = Path(sys.prefix).resolve(), Path(sys.base_prefix).resolve(), HERE.resolve()
    libraries = [file for file in bundled if file.is_file() and not any(map(file.is_relative_to, own))]
    # The package database may know a file under /lib or under /usr/lib.
    patterns = [f"*/{library.parent.name}/{library.name}" for library in libraries]
    owners = subprocess.check_output(["dpkg-query", "--search", *patterns], text=True)
    for name in {line.split(":")[0] for line in owners.splitlines()}:
        notice = Path("/usr/share/doc", name, "copyright")
        cited = set(re.findall(r"/usr/share/common-licenses/[\w.-]*\w", notice.read_text("utf-8", "replace")))
        version = subprocess.check_output(["dpkg-query", "--show", "--showformat=${Version} ", name], text=True)
        yield f"{name}-{version.split()[0].split(':')[-1]}", [notice, *filter(Path.exists, map(Path, sorted(cited)))]
