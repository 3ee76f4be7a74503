"""Opening texts."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from vard import formats
from vard.errors import VardError
from vard.files import files_in
from vard.formats import Format, MarkupSettings
from vard.formats.decoding import is_packed, load
from vard.formats.labelled.reading import is_table
from vard.formats.protocols import suffix_of
from vard.formats.tables.columns import ColumnError, Offered
from vard.formats.tables.json_lines import JSON_SUFFIXES
from vard.formats.xml.token_tags import holds_annotation
from vard.gui.background.landmarks import Landmark, headings, pages
from vard.numerics.arrays import Indices
from vard.text.editing import Editor
from vard.text.regions import Region, Role
from vard.text.spelling import fold
from vard.text.tokeniser import WordSettings, ignored_spans
from vard.text.words import numbered

_LONGEST_PARAGRAPH = 3000  # characters; what can be laid out between two frames
_BREAKS = [re.compile(pattern, re.DOTALL) for pattern in (r".{1500,}[.?!/]( )", r".{1500,}( )", r".+()")]


@dataclass(frozen=True)
class Origin:
    """All that is needed to read a text's bytes again in the same way."""

    name: str
    path: str | None  # None for a text that is not a file of the user's
    words: WordSettings
    markup: MarkupSettings
    as_tagged_text: bool = False
    is_corrected: bool = False  # the bytes are a correction of the file's transcription


@dataclass(frozen=True)
class Target:
    """Where a text is saved, and what was there when we last looked."""

    path: str
    digest: str | None = None  # None if it is a name that has just been chosen
    format: Format = Format.VARD


@dataclass(frozen=True, eq=False)
class Opened:
    """A text, with the indexes that the window would take too long to make."""

    origin: Origin
    data: bytes
    editor: Editor
    target: Target | None
    keys: list[str]  # the distinct folded words
    key_of: Indices  # for each word
    paragraphs: Indices  # the start and end of each
    styled: list[Region]
    headings: list[Landmark]
    pages: list[Landmark]


def warm_up() -> None:
    """Asked of a new process, so that it has imported the readers by the time that a file is chosen."""


def open_file(origin: Origin) -> Opened:
    return open_data(origin, load(Path(origin.path or origin.name)))


def open_data(origin: Origin, data: bytes) -> Opened:
    document = formats.read_bytes(data, origin.name, origin.words, origin.markup, as_tagged_text=origin.as_tagged_text)
    document.path = Path(origin.path) if origin.path else None
    keys, key_of_form = numbered([fold(form) for form in document.words.forms])
    styled = [region for region in document.regions if region.role not in (Role.WORD, Role.PROTECTED)]
    styled += [Region(*span, Role.SKIPPED) for span in ignored_spans(document.text, origin.words)]
    own_format = _own_format(origin, data)
    target = Target(origin.path, digest_of(data), own_format) if origin.path and own_format else None
    _ = document.tokens  # made here and sent along, to spare the window
    key_of = key_of_form[document.words.types]
    layout = _paragraphs(document.text), styled, headings(document), pages(document)
    return Opened(origin, data, Editor(document), target, keys, key_of, *layout)


def first_table(inputs: Sequence[Path], markup: MarkupSettings) -> tuple[str, tuple[Offered, ...]]:
    """The name and the columns of the first table among some files and folders."""
    for path in files_in(inputs):
        if is_table(path) or suffix_of(path.name) in JSON_SUFFIXES:
            try:
                # No table has a column of this name, so it lists its own without being cut into words.
                formats.read(path, WordSettings(), replace(markup, columns=("\0",)))
            except ColumnError as error:
                return path.name, error.columns
            except VardError:
                continue
    raise VardError("There is no table among the texts.")


def _own_format(origin: Origin, data: bytes) -> Format | None:
    """Only a file that already has our tags is saved in place without asking; any other is a source."""
    if not origin.name.lower().endswith(".xml") or origin.as_tagged_text or origin.is_corrected or is_packed(data):
        return None
    if holds_annotation(data):  # which saving would take out
        return None
    tags = origin.markup.all_tags()
    names = "|".join(re.escape(tags[f"{name}_tag"]) for name in ("normalised", "notvariant", "partition"))
    if re.search(rf'<(?:\w+:)?(?:{names})[ >]|<text type="vard-plain"'.encode(), data):
        return Format.VARD
    return Format.TEI if re.search(rb' (?:change|rend)="vard:|<TEI [^>]*type="vard-plain"', data) else None


def _paragraphs(text: str) -> Indices:
    """The lines, with very long ones cut after a sentence."""
    bounds, start = [], 0
    for line_end in re.finditer(r"\r\n?|\n|\Z", text):
        while line_end.start() - start > _LONGEST_PARAGRAPH:
            cut = next(filter(None, (sign.match(text, start, start + _LONGEST_PARAGRAPH) for sign in _BREAKS)))
            bounds.append((start, cut.start(1)))
            start = cut.end(1)
        bounds.append((start, line_end.start()))
        start = line_end.end()
    return np.array(bounds, np.int64)


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
