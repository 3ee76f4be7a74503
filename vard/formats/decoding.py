"""From a file to its characters."""

import gzip
import io
import re
import zlib
from pathlib import Path
from typing import NamedTuple

import charset_normalizer

from vard.errors import VardError
from vard.formats.word_processors import docx_text, rtf_notices, rtf_text

LARGEST_FILE = 500_000_000

# Given more to choose from, the detector reads short English texts as Baltic or Central European.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_DECLARED = re.compile(rb"""<\?xml[^>]*\sencoding\s*=\s*["'](?!(?i:utf-?16))([\w.-]+)""")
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


class Decoded(NamedTuple):
    text: str
    encoding: str
    notices: tuple[str, ...] = ()


def load(path: Path) -> bytes:
    _check_size(path.stat().st_size, str(path))
    return path.read_bytes()


def suffix_of(name: str) -> str:
    """In lower case, and that of the file within if it is gzipped."""
    return Path(name.lower().removesuffix(".gz")).suffix


def is_packed(data: bytes) -> bool:
    """Whether a file is more than its characters, so that they could not give it back."""
    return data.startswith((b"\x1f\x8b", b"{\\rtf", b"PK\3\4"))


def decode(data: bytes, name: str, encoding: str = "") -> Decoded:
    """The characters of a text, XML, RTF or Word file, which may be gzipped."""
    if data.startswith(b"\x1f\x8b"):
        data = _unzipped(data, name)
    _check_size(len(data), name)
    if data.startswith(b"{\\rtf"):
        return Decoded(rtf_text(data, name), "rtf", rtf_notices(data))
    if data.startswith(b"PK\3\4"):
        return Decoded(docx_text(data, name, LARGEST_FILE), "docx")
    for signature, what in _BINARY.items():
        if data.startswith(signature):
            raise VardError(f"{name}: this is {what}, not text; save its text as .txt, .docx or .xml first")
    if not encoding and (declared := _DECLARED.match(data)):
        encoding = declared[1].decode()
    decoded = _as_told(data, name, encoding) if encoding else _detected(data, name)
    if "\0" in decoded.text[:4096]:
        raise _not_text(name)
    return decoded


def _detected(data: bytes, name: str) -> Decoded:
    # Old spelling is full of signs that the detector counts as noise, so no amount of it rules an encoding out.
    fitting = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False)
    best = min(fitting, key=lambda match: match.encoding == "cp1252", default=None)  # almost any bytes fit that
    if best is None:
        raise _not_text(name)
    return Decoded(str(best), best.encoding.replace("_", "-"))


def _as_told(data: bytes, name: str, encoding: str) -> Decoded:
    try:
        return Decoded(data.decode(encoding).removeprefix("\ufeff"), encoding.lower())
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise VardError(f"{name}: line {line}: this is not {encoding}; name its encoding with --encoding") from None
    except (LookupError, ValueError):
        raise VardError(f"{name}: there is no encoding called {encoding}; try utf-8 or windows-1252") from None


def _not_text(name: str) -> VardError:
    return VardError(f"{name}: this is a binary file, or text in an unusual encoding; name that with --encoding")


def _unzipped(data: bytes, name: str) -> bytes:
    try:
        return gzip.GzipFile(fileobj=io.BytesIO(data)).read(LARGEST_FILE + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise VardError(f"{name}: this gzip file is damaged: {error}") from None


def _check_size(size: int, name: str) -> None:
    if size > LARGEST_FILE:
        raise VardError(f"{name}: larger than the limit of {LARGEST_FILE // 1_000_000} MB; split it into several files")
