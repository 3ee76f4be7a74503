"""Adding columns to a workbook. Only the sheets that gain one are rewritten, and every other part is copied.

A new column goes beside its original if nothing in the workbook refers to a cell by its place. Otherwise it goes after
the last column, so that no formula, chart, filter or comment has to change.
"""

import copy
import io
import re
import zipfile
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import cache
from typing import TypeAlias

from lxml import etree

from vard.errors import VardError
from vard.formats.tables.sheets import Added

Element: TypeAlias = etree._Element

_COLUMNS = 16_384
_LONGEST_CELL = 32_767
_REFERENCE = re.compile(rb"<(?:\w+:)?(?:f|formula\d?|definedName|worksheetSource)[ >/]|\slocation=")
_PLACELESS = {
    *("sheetPr", "dimension", "sheetViews", "sheetFormatPr", "cols", "sheetData", "sheetProtection"),
    *("phoneticPr", "printOptions", "pageMargins", "pageSetup", "headerFooter", "rowBreaks"),
}
_UNWRITABLE = re.compile(r"[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def parsed(data: bytes) -> Element:
    return etree.fromstring(data, etree.XMLParser(resolve_entities=False))


def column_of(cell: Element, previous: int) -> int:
    """From 0. A cell that does not give its place follows the one before."""
    place = cell.get("r")
    return _index(place.rstrip("0123456789")) if place else previous + 1


@cache
def _index(letters: str) -> int:
    if not re.fullmatch("[A-Z]{1,3}", letters):
        raise ValueError(f"there is no column {letters}")
    return sum((ord(letter) - 64) * 26**power for power, letter in enumerate(reversed(letters))) - 1


@cache
def _letters(index: int) -> str:
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(65 + index % 26)


def with_columns(data: bytes, added: Mapping[str, Sequence[Added]], name: str) -> bytes:
    """`added` is by the sheet's name in the archive, and its cells are by the number that their row shows."""
    archive, out = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    parts = [(member, archive.read(member)) for member in archive.infolist()]
    may_move = not any(_REFERENCE.search(part) for member, part in parts if member.filename.endswith(".xml"))
    with zipfile.ZipFile(out, "w") as written:
        for member, part in parts:
            if member.filename in added:
                _add(sheet := parsed(part), added[member.filename], may_move, name)
                part = etree.tostring(sheet, encoding="UTF-8", xml_declaration=True, standalone=True)
            written.writestr(member, part)
    return out.getvalue()


def _add(sheet: Element, columns: Sequence[Added], may_move: bool, name: str) -> None:
    rows, number = [], 0
    for row in sheet.iterfind("{*}sheetData/{*}row"):
        number, index = int(row.get("r", number + 1)), -1
        rows.append((number, row, {(index := column_of(cell, index)): cell for cell in row.iterfind("{*}c")}))
    new = [column.beside for column in columns if column.existing is None]
    may_move &= all(etree.QName(child).localname in _PLACELESS for child in sheet.iterfind("*"))
    inserted = new if may_move else []
    used = [index for _, _, cells in rows for index, cell in cells.items() if len(cell)]
    spanned = [_last_column(one) for one in sheet.iterfind("{*}mergeCells/*")]
    free = max([*used, *spanned], default=0) + 1
    if free + len(new) > _COLUMNS:
        raise VardError(f"{name}: a sheet has no room for another column")

    def moved(index: int) -> int:
        return index + bisect_left(inserted, index)

    targets = {beside: moved(beside) + 1 if may_move else free + place for place, beside in enumerate(new)}
    for number, row, cells in rows:
        placed = {moved(index): cell for index, cell in cells.items() if moved(index) < _COLUMNS}
        for beside, existing, texts in columns:
            if number in texts:
                if len(texts[number]) > _LONGEST_CELL:
                    raise VardError(f"{name}: row {number} would be too long for a cell; use CSV or divide the text")
                target = targets[beside] if existing is None else moved(existing)
                placed[target] = _cell(cells[beside], texts[number]) if beside in cells else _cell(row, texts[number])
        if inserted or any(number in column.cells for column in columns):
            for index, cell in placed.items():
                cell.set("r", f"{_letters(index)}{number}")
            row.attrib.pop("spans", "")
            row[:] = [*(placed[index] for index in sorted(placed)), *row.iterfind("{*}extLst")]
    for dimension in sheet.iterfind("{*}dimension"):
        last = max(moved(max(index for _, _, cells in rows for index in cells)), *targets.values(), 0)
        dimension.set(
            "ref", f"{dimension.get('ref', 'A1').partition(':')[0]}:{_letters(min(last, _COLUMNS - 1))}{rows[-1][0]}"
        )
    for area in sheet.iterfind("{*}autoFilter"):
        # Or sorting by it would part the rows from their new cells.
        if new and _last_column(area) == free - 1:
            area.set("ref", re.sub(r"(?<=:)[A-Z]+", _letters(max(targets.values())), area.get("ref", "")))
    for widths in sheet.iterfind("{*}cols"):
        _set_widths(widths, inserted, targets)


def _last_column(area: Element) -> int:
    return _index(re.sub(r".*:|[\d$]", "", area.get("ref", "A")))


def _cell(like: Element, text: str) -> Element:
    """A string of its own is never taken for a formula. A number or date is repeated as it is."""
    namespace = f"{{{etree.QName(like).namespace}}}"
    cell = like.makeelement(f"{namespace}c", {"s": style} if (style := like.get("s")) else {})
    if (kind := like.get("t", "n")) in ("n", "b", "d") and like.findtext("{*}v") == text:
        cell.set("t", kind)
        etree.SubElement(cell, f"{namespace}v").text = text
        return cell
    cell.set("t", "inlineStr")
    string = etree.SubElement(etree.SubElement(cell, f"{namespace}is"), f"{namespace}t")
    string.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
    string.text = _UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
    return cell


def _set_widths(widths: Element, inserted: list[int], targets: Mapping[int, int]) -> None:
    """Each column keeps its width and style, and a new one has those of its original."""
    before = {
        index: one
        for one in widths.iterfind("{*}col")
        for index in range(int(one.get("min", 1)) - 1, min(int(one.get("max", 0)), _COLUMNS))
    }
    after = {index + bisect_left(inserted, index): one for index, one in before.items()}
    after |= {target: before[beside] for beside, target in targets.items() if beside in before}
    del widths[:]
    for index in sorted(index for index in after if index < _COLUMNS):
        if after.get(index - 1) is not after[index]:
            widths.append(copy.copy(after[index]))
            widths[-1].set("min", str(index + 1))
        widths[-1].set("max", str(index + 1))
