"""Telling what kind of text a file holds, and making a Document of it."""

from pathlib import Path

from vard.formats.decoding import decode, load
from vard.formats.few_words import why_few_words
from vard.formats.plain.text import read_text
from vard.formats.protocols import Decoded
from vard.formats.settings import MarkupSettings
from vard.formats.table import readers_for
from vard.text.document import Document
from vard.text.tokeniser import WordSettings


def read(path: Path, words: WordSettings, markup: MarkupSettings, *, as_tagged_text: bool = False) -> Document:
    """Open a file in any format of the table, with any decisions that it holds."""
    document = read_bytes(load(path), str(path), words, markup, as_tagged_text=as_tagged_text)
    document.path = path
    return document


def read_bytes(
    data: bytes, name: str, words: WordSettings, markup: MarkupSettings, *, as_tagged_text: bool = False
) -> Document:
    """As `read`. The name is used in messages, and its suffix helps to tell XML from text."""
    return read_decoded(decode(data, name, markup.encoding), name, words, markup, as_tagged_text=as_tagged_text)


def read_decoded(
    decoded: Decoded, name: str, words: WordSettings, markup: MarkupSettings, *, as_tagged_text: bool = False
) -> Document:
    reads = [read_text] if as_tagged_text else (reader.read for reader in readers_for(decoded, name) if reader.read)
    document = next(one for read in reads if (one := read(decoded, name, words, markup)) is not None)
    document.encoding = decoded.encoding
    document.notices += decoded.notices
    if not document.notices and (reason := why_few_words(document, decoded)):
        document.notices.append(reason)
    return document


def restore(data: bytes, name: str, markup: MarkupSettings) -> bytes:
    """The source of a file that we or VARD 2 tagged, in UTF-8."""
    decoded = decode(data, name, markup.encoding)
    restores = (reader.restore for reader in readers_for(decoded, name) if reader.restore)
    return next(source for restore in restores if (source := restore(decoded, name, markup)) is not None)
