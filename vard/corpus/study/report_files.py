"""A report as one web page that needs nothing else, and as CSV."""

import re
from collections.abc import Sequence
from html import escape
from math import ceil
from pathlib import Path

from vard.corpus.single import save_data
from vard.corpus.study.report import DOUBTFUL, Entry, FileRates, Report
from vard.corpus.study.texts import Line
from vard.formats.tables.cells import csv_table
from vard.formats.xml.syntax import FORBIDDEN

CSV_FILES = ("files.csv", "changes.csv", "variants-left.csv", "doubtful.csv")
_ROWS_SHOWN = 300
_WIDTH, _HEIGHT, _MARGIN = 1000, 240, 44
_MOST_FILES_NAMED = 8
_UNPRINTABLE = re.compile(FORBIDDEN)


class _Markup(str):
    """HTML that we made. Every other string is text, and is escaped."""


def _tag(name: str, *contents: str, **attributes: object) -> _Markup:
    said = "".join(f' {key.rstrip("_").replace("_", "-")}="{escape(str(value))}"' for key, value in attributes.items())
    inside = "".join(part if isinstance(part, _Markup) else escape(part) for part in contents)
    return _Markup(f"<{name}{said}>{inside}</{name}>")


def _table(headings: Sequence[str], rows: Sequence[Sequence[str]], style: str) -> _Markup:
    head = _tag("thead", _tag("tr", *(_tag("th", heading, scope="col") for heading in headings)))
    body = _tag("tbody", *(_tag("tr", *(_tag("td", cell) for cell in row)) for row in rows))
    return _tag("div", _tag("table", head, body, class_=style), class_="scroll", tabindex=0)


def _quotation(line: Line) -> _Markup:
    left = _tag("span", _tag("span", line.left), class_="left")
    return _tag("span", left, _tag("mark", line.word), _tag("span", line.right), class_="line", title=line.file)


def _examples(entry: Entry) -> _Markup:
    first, *others = map(_quotation, entry.lines)
    return _tag("details", _tag("summary", first), *others) if others else first


def _section(anchor: str, title: str, about: str, entries: list[Entry], *, changed: bool = True) -> _Markup:
    if len(entries) > _ROWS_SHOWN:
        about += f" These are the first {_ROWS_SHOWN} of {len(entries):,}; the CSV has them all."
    rows = [
        [
            entry.original,
            entry.modern,
            f"{entry.count:,}",
            f"{entry.files:,}",
            f"{entry.confidence:.0f}",
            _examples(entry),
        ]
        for entry in entries[:_ROWS_SHOWN]
    ]
    headings = ["Original", "Modern", "Count", "Files", "Confidence", "In context"]
    if not changed:
        headings, *rows = ([row[0], *row[2:4], row[5]] for row in (headings, *rows))
    listed = _table(headings, rows, "changes" if changed else "variants") if rows else _tag("p", "There are none.")
    return _tag("section", _tag("h2", title), _tag("p", about), listed, id=anchor)


def _chart(files: list[FileRates]) -> _Markup:
    top = 20 * max(ceil(max(max(file.variant_types, file.variant_tokens) for file in files) / 20), 1)
    step = (_WIDTH - _MARGIN) / len(files)
    width = min(step * 0.8, 60)

    def level(rate: float) -> float:
        return round(10 + _HEIGHT * (1 - rate / top), 2)

    parts = []
    for rate in range(0, top + 1, top // 4):
        parts.append(_tag("line", x1=_MARGIN, x2=_WIDTH, y1=level(rate), y2=level(rate)))
        parts.append(_tag("text", f"{rate}%", x=_MARGIN - 8, y=level(rate) + 4, text_anchor="end"))
    for number, file in enumerate(files):
        middle = round(_MARGIN + (number + 0.5) * step, 2)
        bars = [
            _tag("rect", x=f"{middle - width / 2:.2f}", y=level(rate), width=f"{width:.2f}", height=height, class_=name)
            for name, rate in (("tokens", file.variant_tokens), ("remain", file.variants_left))
            for height in [f"{_HEIGHT * rate / top:.2f}"]
        ]
        dot = _tag("circle", cx=middle, cy=level(file.variant_types), r=f"{min(max(step / 3, 1.3), 5):.1f}")
        about = f"{file.file}: {file.variant_tokens:.1f}% of words, {file.variant_types:.1f}% of types"
        parts.append(_tag("g", _tag("title", about), *bars, dot))
        if len(files) <= _MOST_FILES_NAMED:
            room = int(step / 8)
            name = file.file if len(file.file) <= room else f"{file.file[: room - 1]}…"
            parts.append(_tag("text", name, x=middle, y=_HEIGHT + 30, text_anchor="middle"))
    if len(files) > _MOST_FILES_NAMED:
        parts.append(_tag("text", files[0].file, x=_MARGIN, y=_HEIGHT + 30))
        parts.append(_tag("text", files[-1].file, x=_WIDTH, y=_HEIGHT + 30, text_anchor="end"))
    return _tag("svg", *parts, viewBox=f"0 0 {_WIDTH} {_HEIGHT + 40}", role="img", aria_label="Variant rate by file")


def _files_section(files: list[FileRates]) -> _Markup:
    keys = {
        "tokens": "words that are variants",
        "remain": "of those, left unchanged",
        "types": "types that are variants",
    }
    legend = _tag("p", *(_tag("span", text, class_=f"key {name}") for name, text in keys.items()))
    rows = [
        [file.file, f"{file.words:,}", f"{file.changes:,}", *(f"{rate:.1f}%" for rate in file[3:])] for file in files
    ]
    listed = _table(["File", "Words", "Changes", "Variant words", "Variant types", "Left"], rows, "files")
    about = "A variant is a word that the profile does not know as modern. Files are in order of name."
    return _tag("section", _tag("h2", "Variants by file"), _tag("p", about), _chart(files), legend, listed, id="files")


def report_page(report: Report) -> bytes:
    files, words = report.files, sum(file.words for file in report.files)
    title = files[0].file if len(files) == 1 else f"{len(files):,} files"
    totals = {
        "words": f"{words:,}",
        "were variants": f"{sum(file.variant_tokens * file.words for file in files) / max(words, 1):.1f}%",
        "changes": f"{sum(entry.count for entry in report.changes):,}",
        "variants left": f"{sum(entry.count for entry in report.left):,}",
        "doubtful changes": f"{sum(entry.count for entry in report.doubtful):,}",
    }
    doubtful = f"Automatic changes with a confidence below {DOUBTFUL}, with the most expected errors first."
    changes = "Confidence is the mean. The examples are the least sure instances; click one to see more."
    body = [
        _tag("h1", f"Spelling in {title}"),
        _tag("p", f"Profile {report.profile}. Files not yet normalised were done at threshold {report.threshold:g}."),
        _tag("ul", *(_tag("li", _tag("b", number), name) for name, number in totals.items()), class_="totals"),
        *(_tag("p", f"Left out: {failure}", class_="failure") for failure in report.failures),
        _files_section(files),
        _section("changes", "Changes", changes, report.changes),
        _section("doubtful", "Most likely to be wrong", doubtful, report.doubtful),
        _section("left", "Variants left", "Often names and foreign words.", report.left, changed=False),
    ]
    head = _Markup(
        '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">"""
    )
    style = _tag("style", _Markup(Path(__file__).with_name("report.css").read_text("utf-8")))
    page = _tag("html", _tag("head", head, _tag("title", f"vard: {title}"), style), _tag("body", *body), lang="en")
    return _UNPRINTABLE.sub("\ufffd", f"<!DOCTYPE html>\n{page}\n").encode(errors="replace")


def write_report_page(report: Report, path: Path) -> list[str]:
    """Says so if a file of that name had to be kept."""
    return save_data(None, path, report_page(report))


def write_report_tables(report: Report, folder: Path) -> list[str]:
    """Each list in full, with the first of each row's examples."""
    where = Line._fields
    changes, doubtful = (
        csv_table(
            ("original", "modern", "count", "files", "confidence", *where),
            ((one.original, one.modern, one.count, one.files, round(one.confidence, 1), *one.lines[0]) for one in part),
        )
        for part in (report.changes, report.doubtful)
    )
    left = ((one.original, one.count, one.files, *one.lines[0]) for one in report.left)
    rates = ((*file[:3], *(round(rate, 2) for rate in file[3:])) for file in report.files)
    tables = (
        csv_table(FileRates._fields, rates),
        changes,
        csv_table(("original", "count", "files", *where), left),
        doubtful,
    )
    folder.mkdir(parents=True, exist_ok=True)
    files = zip(CSV_FILES, tables, strict=True)
    return [notice for name, data in files for notice in save_data(None, folder / name, data)]
