"""What PyInstaller puts in the program, on every system. build.py runs it."""

import re
import sys
import uuid
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.config import CONF
from PyInstaller.utils.hooks import collect_data_files, collect_delvewheel_libs_directory, collect_submodules

from vard import __version__
from vard.files import resource

HERE = Path(CONF["specpath"])
sys.path.insert(0, str(HERE))

from licences import gather_licences  # noqa: E402
from targets import ENDINGS, OLDEST_MACOS  # noqa: E402

BUILD_ID = Path(CONF["workpath"], "build-id.txt")
UNUSED_MODULES = ["PySide6.QtNetwork", "readline", "setuptools", "tkinter", "vard.spacy_component"]  # readline is GPL
# Of Linux's own libraries, those that a desktop may lack. It supplies the rest, to match its drivers and fonts.
CARRIED = re.compile(r"lib(xcb-|xkbcommon|python|bz2|crypto|expat|ffi|lzma|mpdec|sqlite3|ssl|uuid|z\.|zstd)")


def is_wanted(name: str, source: str) -> bool:
    if source.startswith(("/lib/", "/usr/lib/")):
        return bool(CARRIED.match(name)) or not name.startswith("lib")
    return Path(name).name != "opengl32sw.dll" and not name.endswith(".qm")  # Qt's 3D drawing and translations


BUILD_ID.write_text(uuid.uuid4().hex, "ascii")
analysis = Analysis(
    [str(HERE / "start.py")],
    pathex=[str(HERE)],
    # Commands, and whatever a worker is asked to run, are imported by name.
    hiddenimports=[*collect_submodules("vard"), *collect_submodules("chardet"), "frozen_cache", "threadpoolctl"],
    datas=[*collect_data_files("vard"), *collect_data_files("chardet"), (str(BUILD_ID), "vard/resources")],
    # On Windows RapidFuzz looks only in its own folder for a library that PyInstaller would take from numpy's.
    binaries=collect_delvewheel_libs_directory("rapidfuzz")[1],
    excludes=UNUSED_MODULES,
)
binaries, data = ([entry for entry in table if is_wanted(*entry[:2])] for table in (analysis.binaries, analysis.datas))
data += gather_licences([source for _, source, _ in [*analysis.pure, *binaries] if source], Path(CONF["workpath"]))
modules = PYZ(analysis.pure)


def executable(name: str, *, console: bool) -> object:
    icon = str(resource("icons/vard.ico")) if sys.platform == "win32" else None
    return EXE(modules, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon, upx=False)


# On Windows a program either has a console or has none, so there are two.
executables = [executable("vard", console=sys.platform != "darwin")]
if sys.platform == "win32":
    executables.append(executable("vard-window", console=False))
folder = COLLECT(*executables, binaries, data, name="vard", upx=False)

if sys.platform == "darwin":
    texts = {"CFBundleTypeName": "Text", "CFBundleTypeExtensions": ENDINGS, "CFBundleTypeRole": "Editor"}
    BUNDLE(
        folder,
        name="vard.app",
        icon=str(resource("icons/vard.icns")),
        bundle_identifier="org.vard.app",
        version=__version__,
        info_plist={
            "CFBundleDocumentTypes": [texts | {"LSHandlerRank": "Alternate"}],
            "LSMinimumSystemVersion": OLDEST_MACOS,
        },
    )
