"""From a file to its characters."""

import codecs
import gzip
import io
import zipfile
import zlib
from pathlib import Path

from vard.errors import VardError
from vard.formats.charsets import characters, not_text
from vard.formats.protocols import Decoded, suffix_of
from vard.formats.table import READERS

LARGEST_FILE = 500_000_000

_GZIP = b"\x1f\x8b"
_BINARY = {
    b"%PDF-": "a PDF file",
    b"\x89PNG\r": "an image",
    b"\xff\xd8\xff": "an image",
    b"GIF87a": "an image",
    b"GIF89a": "an image",
    b"II*\0": "an image",
    b"MM\0*": "an image",
    b"\xd0\xcf\x11\xe0": "an old Word or Excel file",
}


def load(path: Path) -> bytes:
    _check_size(path.stat().st_size, str(path))
    return path.read_bytes()


def is_packed(data: bytes) -> bool:
    """Whether a file is more than its characters, so that they could not give it back."""
    return data.startswith((_GZIP, *(reader.packing.signature for reader in READERS if reader.packing)))


def decode(data: bytes, name: str, encoding: str = "") -> Decoded:
    """The characters of a file in any format of the table, which may be gzipped."""
    if data.startswith(_GZIP):
        data = _unzipped(data, name)
    _check_size(len(data), name)
    for reader in READERS:
        if reader.packing and reader.packing.fits(data):
            return reader.packing.unpack(data, name, LARGEST_FILE)._replace(encoding=reader.name)
        if reader.packing and reader.packing.member and suffix_of(name) in reader.suffixes and _is_broken_zip(data):
            raise VardError(f"{name}: this file is damaged or incomplete; get another copy, or save it again")
    for signature, what in _BINARY.items():
        if data.startswith(signature):
            raise VardError(f"{name}: this is {what}, not text; save its text as .txt, .docx or .xml first")
    text, encoding = characters(data, name, encoding)
    if "\0" in text[:4096]:
        raise not_text(name)
    return Decoded(text, encoding, has_bom=data.startswith(codecs.BOM_UTF8))


def _is_broken_zip(data: bytes) -> bool:
    return data.startswith(b"PK") and not zipfile.is_zipfile(io.BytesIO(data))


def _unzipped(data: bytes, name: str) -> bytes:
    try:
        return gzip.GzipFile(fileobj=io.BytesIO(data)).read(LARGEST_FILE + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise VardError(f"{name}: this gzip file is damaged: {error}") from None


def _check_size(size: int, name: str) -> None:
    if size > LARGEST_FILE:
        raise VardError(f"{name}: larger than the limit of {LARGEST_FILE // 1_000_000} MB; split it into several files")
