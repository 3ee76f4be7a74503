"""What a row of the table of formats says."""

import io
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from vard.formats.handouts.model import Handout
from vard.formats.settings import MarkupSettings
from vard.text.document import Document
from vard.text.source import DocumentSource
from vard.text.tokeniser import WordSettings

S = TypeVar("S", bound=DocumentSource)


class Decoded(NamedTuple):
    text: str
    encoding: str = ""  # Python's name for it, or the name of the reader that unpacked the file
    notices: tuple[str, ...] = ()
    packed: bytes = b""  # the file itself, where a reader needs more than its text
    parsed: object = None  # what `unpack` found, so that the reader need not find it again
    has_bom: bool = False


def suffix_of(name: str) -> str:
    """In lower case, and that of the file within if it is gzipped."""
    return Path(name.lower().removesuffix(".gz")).suffix


@dataclass(frozen=True)
class Packing:
    """How to know a file that is more than its characters, and how to get its text."""

    signature: bytes  # its first bytes
    unpack: Callable[[bytes, str, int], Decoded]  # from the file, its name and the most bytes that it may unpack to
    member: str = ""  # a file within, which tells one kind of zip archive from another

    def fits(self, data: bytes) -> bool:
        try:
            return data.startswith(self.signature) and (
                not self.member or self.member in zipfile.ZipFile(io.BytesIO(data)).namelist()
            )
        except (zipfile.BadZipFile, NotImplementedError, ValueError):
            return False


@dataclass(frozen=True)
class WriteBack(Generic[S]):
    """How `unmarked` writes the format that was read, with modern words in it."""

    source: type[S]  # the kind of `Document.source` that the reader makes
    write: Callable[[Document, S], bytes]


@dataclass(frozen=True)
class Reader:
    """An input format. A packed one is known by its `packing`, and any other by a suffix, a root or `looks_like`.

    Where `read` or `restore` is missing or returns None, the text goes on to the next row that recognises it.
    """

    name: str
    suffixes: tuple[str, ...] = ()
    packing: Packing | None = None
    roots: tuple[str, ...] = ()  # of XML, without a prefix and in lower case
    looks_like: Callable[[str], bool] | None = None
    read: Callable[[Decoded, str, WordSettings, MarkupSettings], Document | None] | None = None
    restore: Callable[[Decoded, str, MarkupSettings], bytes | None] | None = None
    unmarked: WriteBack[Any] | None = None  # without it, `unmarked` is plain text and named so


@dataclass(frozen=True)
class Writer:
    """An output format."""

    write: Callable[[Document, MarkupSettings], bytes]
    file_name: Callable[[Path], str]  # from the path of the source
    reopens: bool = False  # whether it holds the source and every decision
    is_annotated: bool = False  # whether it holds sentences, tags and lemmas, and a person's corrections to them
    render: Callable[[Handout], bytes] | None = None  # if it is a handout, how it is set
