"""Build the download for the system that this runs on, into dist/.

Linux gives an archive, Windows a setup program (it needs NSIS), and macOS a disk image.
"""

import lzma
import os
import platform
import runpy
import shutil
import subprocess
import sys
import tarfile
import tempfile
import venv
from pathlib import Path

from targets import ENDINGS, LARGEST_DOWNLOAD, ROOT

HERE, BUILD, DIST = ROOT / "packaging", ROOT / "build", ROOT / "dist"
VERSION = runpy.run_path(str(ROOT / "vard/__init__.py"))["__version__"]
PYINSTALLER = "pyinstaller>=6.16,<7"
# PyInstaller takes every plug-in of Qt that it finds, and these would bring large libraries that nothing calls.
UNUSED_PLUGINS = ["egl", "evdev", "glx", "gtk3", "linuxfb", "pdf", "tuio", "virtualkeyboard", "vkkhr", "vnc", "vulkan"]


def run(*command: str | Path) -> None:
    subprocess.run(command, cwd=BUILD, check=True)


def freeze() -> Path:
    """From vard's wheel, in an environment of its own, so that nothing else on this computer gets in."""
    environment = BUILD / "environment"
    if not environment.exists():
        venv.create(environment, with_pip=True)
    python = environment / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    shutil.rmtree(BUILD / "lib", ignore_errors=True)  # setuptools would pack modules that have since been deleted
    run(python, "-m", "pip", "install", "--no-compile", "--only-binary", ":all:", f"{ROOT}[service]", PYINSTALLER)
    for plugin in list(environment.glob("**/PySide6/**/plugins/*/*")):
        if any(word in plugin.name for word in UNUSED_PLUGINS):
            plugin.unlink()
    run(python, "-m", "PyInstaller", "-y", "--distpath", "program", "--workpath", "work", HERE / "program.spec")
    return BUILD / "program"


def archive(built: Path, name: str) -> Path:
    def unowned(entry: tarfile.TarInfo) -> tarfile.TarInfo:
        return entry.replace(uid=0, gid=0, uname="", gname="", deep=False)

    output = DIST / f"{name}.tar.xz"
    # Python may carry its debugging symbols. Libraries from wheels are left alone, since stripping breaks some.
    if python := [*built.glob("vard/_internal/libpython*"), *built.glob("vard/_internal/**/lib-dynload/*.so")]:
        run("strip", *python)
    filters = [{"id": lzma.FILTER_X86}, {"id": lzma.FILTER_LZMA2}]  # the first makes machine code pack smaller
    with lzma.open(output, "w", filters=filters) as stream, tarfile.open(fileobj=stream, mode="w") as packed:
        packed.add(built / "vard", "vard", filter=unowned)
    return output


def setup_program(built: Path, name: str) -> Path:
    output, endings = DIST / f"{name}-setup.exe", BUILD / "endings.nsh"
    endings.write_text("".join(f"!insertmacro Ending {ending}\n" for ending in ENDINGS), "ascii")
    icon = ROOT / "resources/icons/vard.ico"
    defined = {"VERSION": VERSION, "PROGRAM": built / "vard", "ICON": icon, "OUTPUT": output, "ENDINGS": endings}
    compiler = shutil.which("makensis") or Path(os.environ["PROGRAMFILES(X86)"], "NSIS/makensis.exe")
    run(compiler, "-V2", "-WX", *(f"-D{key}={value}" for key, value in defined.items()), HERE / "windows.nsi")
    return output


def disk_image(built: Path, name: str) -> Path:
    output = DIST / f"{name}.dmg"
    with tempfile.TemporaryDirectory() as contents:
        run("ditto", built / "vard.app", Path(contents, "vard.app"))  # it keeps the links and the signature
        shutil.copytree(built / "vard.app/Contents/Resources/licences", Path(contents, "Licences"))
        Path(contents, "Applications").symlink_to("/Applications")
        Path(contents).chmod(0o755)
        options = "-volname", "vard", "-fs", "HFS+", "-format", "ULMO", "-ov"
        run("hdiutil", "create", *options, "-srcfolder", contents, output)
    return output


def main() -> int:
    systems = {"linux": ("linux", archive), "win32": ("windows", setup_program), "darwin": ("macos", disk_image)}
    system, pack = systems[sys.platform]
    for folder in BUILD, DIST:
        folder.mkdir(exist_ok=True)
    download = pack(freeze(), f"vard-{VERSION}-{system}-{platform.machine().lower()}")
    size = download.stat().st_size
    print(f"{download}: {size / 1e6:.0f} MB, of at most {LARGEST_DOWNLOAD / 1e6:.0f}")
    return 0 if size < LARGEST_DOWNLOAD else 1


if __name__ == "__main__":
    sys.exit(main())
