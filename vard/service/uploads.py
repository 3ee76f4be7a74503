"""Laying out what was sent to the drop-box as a folder of texts."""

import gzip
import io
import re
import stat
import zlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from vard.errors import VardError
from vard.files import is_passed_over
from vard.service.limits import Limits, in_megabytes

# Names that Windows would take for a drive, a stream or a device, or would change, are refused on every system.
_UNSAFE = re.compile(r'[\0-\x1f:<>"|?*]|[ .]$|^(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[\d¹²³]) *(?:\.|$)', re.I)
_LONGEST_NAME = 200  # bytes, with its folders; outputs add to it
_DAMAGED = (BadZipFile, EOFError, NotImplementedError, ValueError, OverflowError, OSError, zlib.error)
_ENCRYPTED = 1  # among a zip entry's flags


class TooLargeError(VardError):
    """What was sent is sound, but past a limit."""


def unpack(uploads: Sequence[tuple[str, IO[bytes]]], folder: Path, limits: Limits) -> int:
    """Write the named files, and the files in those named .zip, into a new folder. Gives their number."""
    texts = _Folder(folder, limits)
    for name, file in uploads:
        if name.lower().endswith(".zip"):
            # Among several inputs, a folder's files have its name before their own, as in any batch.
            texts.add_zip(name, file, f"{name[:-4]}/" if len(uploads) > 1 else "")
        elif path := texts.place(name):
            texts.write(name, path, file.read())
    if not texts.count:
        raise VardError("there are no files to normalise; hidden files are passed over")
    return texts.count


class _Folder:
    def __init__(self, path: Path, limits: Limits) -> None:
        self._path, self._limits = path, limits
        self._room, self.count = limits.unpacked_bytes, 0

    def add_zip(self, name: str, file: IO[bytes], prefix: str) -> None:
        try:
            archive = ZipFile(file)
        except _DAMAGED:
            raise VardError(f"{name}: this is not a zip file, or it is damaged") from None
        wanted = [
            (entry, path)
            for entry in archive.infolist()
            if not entry.filename.endswith(("/", "\\")) and (path := self.place(entry.filename, prefix))
        ]
        self._check_room(name, sum(entry.file_size for entry, _ in wanted))
        for entry, path in wanted:
            self.write(prefix + entry.filename, path, _contents(archive, entry, f"{name}: {entry.filename}"))

    def place(self, name: str, prefix: str = "") -> Path | None:
        """Where a file belongs, which is within the folder. None for one that a batch would pass over."""
        parts = (*PureWindowsPath(prefix).parts, *PureWindowsPath(name).parts)  # it takes either slash
        if PureWindowsPath(name).anchor or PureWindowsPath(prefix).anchor or ".." in parts:
            raise VardError(f"{prefix}{name}: this name leads outside the job's folder")
        if any(map(is_passed_over, parts)):
            return None
        if not parts or any(map(_UNSAFE.search, parts)):
            raise VardError(f"{prefix + name!r}: not every system allows a file this name; rename it")
        if len("/".join(parts).encode()) > _LONGEST_NAME:
            raise VardError(f"{name[:_LONGEST_NAME]}: this name is too long; shorten it")
        self.count += 1
        if self.count > self._limits.files:
            raise TooLargeError(f"there are more files than the limit of {self._limits.files:,}; send fewer at a time")
        return self._path.joinpath(*parts)

    def write(self, name: str, path: Path, data: bytes) -> None:
        self._check_room(name, size := _unpacked_size(data, self._room))
        self._room -= size
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                file.write(data)
        except (FileExistsError, NotADirectoryError):
            raise VardError(f"{name}: two files have this name; rename one, or send their folders in a zip") from None

    def _check_room(self, name: str, size: int) -> None:
        if size > self._room:
            most = in_megabytes(self._limits.unpacked_bytes)
            raise TooLargeError(
                f"{name}: unpacked, the texts are larger than the limit of {most}; send fewer at a time"
            )


def _contents(archive: ZipFile, entry: ZipInfo, name: str) -> bytes:
    if stat.S_ISLNK(entry.external_attr >> 16):
        raise VardError(f"{name}: this is a link; put the file itself in the zip")
    # The other methods unpack a whole block at once, whatever size the entry declares.
    if entry.flag_bits & _ENCRYPTED or entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise VardError(f"{name}: make the zip with no password and with the usual compression")
    try:
        with archive.open(entry) as file:
            return file.read(entry.file_size + 1)
    except _DAMAGED:
        raise VardError(f"{name}: the zip file is damaged here") from None


def _unpacked_size(data: bytes, most: int) -> int:
    """A gzip file or a Word file counts for what it holds. If it is damaged, the batch will say so."""
    size = len(data)
    with suppress(*_DAMAGED):
        data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(most + 1)
    with suppress(*_DAMAGED):
        size = max(size, sum(entry.file_size for entry in ZipFile(io.BytesIO(data)).infolist()))
    return max(size, len(data))
