"""Annotation with a token on each line: a vertical file for the Corpus Workbench, and a table for spreadsheets."""

import csv
import html
import io
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from vard.formats.annotated.rows import Row, Rows, original_places, stamped, take_up, words_in
from vard.formats.plain.running_text import split_lines
from vard.formats.protocols import Decoded
from vard.formats.settings import MarkupSettings
from vard.formats.tables.cells import guarded, unguarded
from vard.formats.tables.segments import Segments, SegmentSource, tokens_document
from vard.text.annotation import Token
from vard.text.document import Document
from vard.text.regions import Span
from vard.text.tokeniser import WordSettings

_ATTRIBUTES = ("word", "norm", "lemma", "pos", "xpos", "lang", "stamp", "confidence", "start", "end")
_DECLARATION = f"<!-- #vrt positional-attributes: {' '.join(_ATTRIBUTES)} -->"
_HEADINGS = (
    "sentence",
    "original",
    "modern",
    "lemma",
    "upos",
    "xpos",
    "language",
    "stamp",
    "confidence",
    "start",
    "end",
)
_OUR_TAGS = re.compile(r'</?(?:s|text)(?: id="\w+")?(?: title="[^"]*")?>')
_NOTHING = "_"


@dataclass(frozen=True, eq=False)
class AnnotatedColumns(SegmentSource):
    annotated: Rows


def _cells(token: Token, stamp: str) -> list[str]:
    return [token.original, token.modern, token.lemma, token.upos, token.xpos, token.language, stamp]


def _lines(sentence: list[tuple[Token, str]], places: Mapping[int, Span], lead: str = "") -> str:
    return "".join(
        f"{lead}{cells}\t{round(token.confidence)}\t{start}\t{end}\n"
        for token, cells in sentence
        for start, end in [places.get(token.start, token[:2])]
    )


def write_vertical(document: Document, markup: MarkupSettings) -> bytes:
    def cells(token: Token, stamp: str) -> str:
        return "\t".join(html.escape(cell, quote=False) or _NOTHING for cell in _cells(token, stamp))

    title, places = " ".join(document.path.name.split()) if document.path else "text", original_places(document)
    name = re.sub(r"\W", "_", document.path.stem if document.path else title, flags=re.ASCII)  # as CQPweb requires
    sentences = enumerate(stamped(document, cells), 1)
    body = "".join(f'<s id="{name}_{number}">\n{_lines(sentence, places)}</s>\n' for number, sentence in sentences)
    return f'{_DECLARATION}\n<text id="{name}" title="{html.escape(title)}">\n{body}</text>\n'.encode(errors="replace")


def write_table(document: Document, markup: MarkupSettings) -> bytes:
    def cells(token: Token, stamp: str) -> str:
        csv.writer(out := io.StringIO(), delimiter="\t", lineterminator="").writerow(map(guarded, _cells(token, stamp)))
        return out.getvalue()

    places, sentences = original_places(document), enumerate(stamped(document, cells), 1)
    body = "".join(_lines(sentence, places, f"{number}\t") for number, sentence in sentences)
    return ("\t".join(_HEADINGS) + "\n" + body).encode(errors="replace")


def is_our_vertical(text: str) -> bool:
    return text.startswith(_DECLARATION)


def is_our_table(text: str) -> bool:
    return text[:200].replace('"', "").startswith("\t".join(_HEADINGS))


def read_vertical(decoded: Decoded, name: str, words: WordSettings, markup: MarkupSettings) -> Document:
    lines, opens, extras = [], True, ""
    for line in filter(str.strip, split_lines(decoded.text)[1:]):
        if line.startswith("<"):
            opens |= line.startswith(("<s>", "<s ", "</s>"))
            extras = extras if _OUR_TAGS.fullmatch(line.strip()) else "tags of its own"
        else:
            cells = [html.unescape(cell) for cell in line.split("\t")]
            lines.append((opens, [*cells[:3], *("" if cell == _NOTHING else cell for cell in cells[3:])]))
            opens = False
    return _document(lines, extras, name, words, markup)


def read_table(decoded: Decoded, name: str, words: WordSettings, markup: MarkupSettings) -> Document:
    rows = [row for row in csv.reader(split_lines(decoded.text)[1:], delimiter="\t") if any(row[1:2])]
    lines = [(not at or row[0] != rows[at - 1][0], list(map(unguarded, row[1:]))) for at, row in enumerate(rows)]
    return _document(lines, "", name, words, markup)


def _document(
    lines: Iterable[tuple[bool, list[str]]], extras: str, name: str, words: WordSettings, markup: MarkupSettings
) -> Document:
    """Each line says whether it opens a sentence, and has the cells of `_ATTRIBUTES`."""
    width, rows, originals, gaps = len(_ATTRIBUTES), list[Row](), list[str](), list[str]()
    for opens, cells in lines:
        original, modern, lemma, upos, xpos, language, stamp, _, start, end = map(
            str.strip, [*cells, *[""] * width][:width]
        )
        place = Span(int(start), int(end)) if (start + end).isdecimal() and start and end else None
        if rows:
            gaps.append(
                "\n\n" if opens else "" if place and rows[-1].place and rows[-1].place.end == place.start else " "
            )
        rows.append(Row(0, 0, modern, words_in(modern, lemma, upos, xpos), language, stamp, opens, place))
        originals.append(original or _NOTHING)
        extras = "columns of its own" if any(cells[width:]) else extras
    segments = Segments.joined(originals, gaps + [""] * bool(rows))
    bounds = zip(rows, segments.starts.tolist(), segments.ends.tolist(), strict=True)
    rows = [Row(start, end, *row[2:]) for row, start, end in bounds]
    document = tokens_document(segments, words, markup)
    document.source = AnnotatedColumns(segments, Rows(rows, extras))
    take_up(document, rows, name)
    return document
