"""Vertical files, as CWB, Sketch Engine and TreeTagger have them: a token or a tag on each line."""

import html
import io
import re
from dataclasses import dataclass

from rapidfuzz.distance import Indel

from vard.formats.plain.running_text import split_lines
from vard.formats.protocols import Decoded, suffix_of
from vard.formats.settings import MarkupSettings
from vard.formats.tables.cells import has_heading_word
from vard.formats.tables.modern_cells import decide_tokens
from vard.formats.tables.segments import Segments, SegmentSource, tokens_document
from vard.formats.tables.sheets import are_tokens
from vard.formats.xml.wrapper import holds_plain_text
from vard.text.document import Document
from vard.text.tokeniser import WordSettings

VERTICAL_SUFFIXES = (".vrt", ".vert", ".vertical")

_TAG = re.compile(r"\s*<(?:/?([^\W\d][\w:.-]*+)|[!?])[^\n]*>\s*")
_TOKEN = re.compile(r"(?:[^\s<]+(?: [^\s<]+)?|<)(?:\t|\s*\Z)")
_ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos|#\d{1,7});")
_DECLARED = re.compile(r"(<!-- #vrt positional-attributes: )([^\n]*?)( -->)")
_BREAKS = {"s", "sentence", "p", "paragraph", "text", "doc", "div", "head", "u", "sp", "chapter", "note"}
_NORM = "norm"


@dataclass(frozen=True, eq=False)
class VerticalSource(SegmentSource):
    file: str
    numbers: list[int]  # the line of each segment, from 0; or -1 for the end of a sentence
    norm: int | None  # the column that the file declares to hold modern forms


def has_structure(text: str) -> bool:
    """Whether it has lines of tags, and between them lines of tokens with their annotation."""
    lines = list(filter(str.strip, split_lines(text[:20_000])))[:300]
    rest = [line for line in lines if not _TAG.fullmatch(line)]
    tokens = sum("\t" in line.strip() and bool(_TOKEN.match(line)) for line in rest)
    return len(rest) < len(lines) and tokens > 0.9 * len(rest) and not any("</" in line for line in rest)


def looks_like_vertical(text: str) -> bool:
    if "\t" not in text[:20_000]:
        return False
    rows = [line.split("\t") for line in split_lines(text[:20_000])[:300] if line]
    is_tagged = 10 * sum(len(row) > 1 for row in rows) > 9 * len(rows) and are_tokens([row[0] for row in rows])
    return has_structure(text) or (is_tagged and not has_heading_word(" ".join(rows[0])))


def is_vertical(text: str, name: str) -> bool:
    """Beyond doubt, and so not a file of pairs."""
    return suffix_of(name) in VERTICAL_SUFFIXES or has_structure(text)


def read_vertical(decoded: Decoded, name: str, words: WordSettings, markup: MarkupSettings) -> Document | None:
    text = decoded.text
    if holds_plain_text(text) or (
        markup.columns and suffix_of(name) in (".tsv", ".tab", ".csv") and not has_structure(text)
    ):
        return None
    tokens: list[str] = []
    numbers: list[int] = []
    lines = split_lines(text)
    for number, line in enumerate(lines):
        token = line.partition("\t")[0].strip()
        if token[:1] == "<" and (tag := _TAG.fullmatch(line)):
            if (tag[1] or "").lower() not in _BREAKS:
                continue
            token = ""
        tokens.append(_unescaped(token) if "&" in token else token)
        numbers.append(number if token else -1)
    segments = Segments.of_tokens(tokens)
    segments = segments._replace(text=segments.text.rstrip("\n"))
    document = tokens_document(segments, words, markup)
    declared = found[2].split() if (found := _DECLARED.search(text, 0, 20_000)) else []
    source = VerticalSource(segments, text, numbers, declared.index(_NORM) if _NORM in declared else None)
    if source.norm is not None:
        decide_tokens(document, segments, _column(source, source.norm))
    document.source = source
    if text.strip() and not any(map(str.isalpha, segments.text)):
        document.notices.append("there are no words, because no line begins with one; the word must come first")
    return document


def _unescaped(token: str) -> str:
    return _ENTITY.sub(lambda found: html.unescape(found[0]), token)


def _column(source: VerticalSource, index: int) -> dict[int, str]:
    lines = split_lines(source.file)
    rows = ((place, lines[number].split("\t")) for place, number in enumerate(source.numbers) if number >= 0)
    return {
        place: _unescaped(row[index].strip()) for place, row in rows if len(row) > max(index, 1) and row[index] != "_"
    }


def learn_last_column(document: Document) -> None:
    """Take the last column for modern forms if it is spelt like the words. Lemmas lose their capitals."""
    source = document.source
    if not isinstance(source, VerticalSource) or source.norm is not None:
        return
    modern, (text, starts, ends) = _column(source, -1), source.segments
    pairs = [(text[starts[place] : ends[place]], form) for place, form in list(modern.items())[:2000]]
    alike = sum(Indel.normalized_similarity(old.lower(), new.lower()) >= 0.5 for old, new in pairs)
    lowered = sum(old[0].isupper() and new[:1].islower() for old, new in pairs)
    if alike > 0.8 * len(pairs) and 10 * lowered <= sum(old[0].isupper() for old, _ in pairs):
        decide_tokens(document, source.segments, modern)


def write_vertical(document: Document, source: VerticalSource) -> bytes:
    """Every token has its modern form in a new last column."""
    lines = io.StringIO(source.file, newline="").readlines()
    respelt = source.segments.respelt(document.changes())
    width = max((lines[number].count("\t") + 1 for number in source.numbers if number >= 0), default=0)
    index = width if source.norm is None else source.norm
    escapes = bool(_ENTITY.search(source.file))
    for place, number in enumerate(source.numbers):
        if number >= 0:
            cells = (body := lines[number].rstrip("\r\n")).split("\t")
            cells += [""] * (index + 1 - len(cells))
            modern = " ".join(respelt[place].split()) if place in respelt else None
            cells[index] = cells[0].strip() if modern is None else html.escape(modern, False) if escapes else modern
            lines[number] = "\t".join(cells) + lines[number][len(body) :]
    text = "".join(lines)
    if source.norm is None:
        text = _DECLARED.sub(rf"\1\2 {_NORM}\3", text, count=1)
    return text.encode(errors="replace")
