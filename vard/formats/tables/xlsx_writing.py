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

from lxml import etree

from vard.errors import VardError
from vard.formats.tables.columns import MOST_COLUMNS
from vard.formats.tables.sheets import Added
from vard.formats.tables.xlsx_parts import Element, column_index, column_letters, column_of, linked_parts, parsed

_LONGEST_CELL = 32_767
_REFERENCE = re.compile(rb"<(?:\w+:)?(?:f|formula\d?|definedName|worksheetSource)[ >/]|\slocation=")
_PLACELESS = {
    *("sheetPr", "dimension", "sheetViews", "sheetFormatPr", "cols", "sheetData", "sheetProtection"),
    *("phoneticPr", "printOptions", "pageMargins", "pageSetup", "headerFooter", "rowBreaks"),
}
_UNWRITABLE = re.compile(r"[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def with_columns(data: bytes, added: Mapping[str, Sequence[Added]], name: str) -> bytes:
    """`added` is by the sheet's name in the archive, and its cells are by the number that their row shows."""
    archive, out = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    parts = {member: archive.read(member) for member in archive.namelist()}
    may_move = not any(_REFERENCE.search(part) for member, part in parts.items() if member.endswith(".xml"))
    for member, columns in added.items():
        trees = {path: parsed(parts[path]) for kind, path in linked_parts(archive, member).values() if kind == "table"}
        targets = _add(sheet := parsed(parts[member]), columns, may_move, name)
        # A filter or a table takes in the new cells, or sorting it would part them from their rows.
        for column in columns:
            if column.beside in targets:
                for area in [*sheet.iterfind("{*}autoFilter"), *trees.values()]:
                    _widen(area, column, targets[column.beside])
        for path, tree in (trees | {member: sheet}).items():
            parts[path] = etree.tostring(tree, encoding="UTF-8", xml_declaration=True, standalone=True)
    with zipfile.ZipFile(out, "w") as written:
        for entry in archive.infolist():
            written.writestr(entry, parts[entry.filename])
    return out.getvalue()


def _widen(area: Element, column: Added, target: int) -> None:
    """If it ends just before the new column, and that has a heading in its first row."""
    place = re.fullmatch(r"([A-Z]+(\d+):)([A-Z]+)(\d+)", area.get("ref", ""))
    if not place or column_index(place[3]) != target - 1 or int(place[2]) not in column.cells or area.get("tableType"):
        return
    for one in (area, *area.iterfind("{*}autoFilter")):
        one.set("ref", re.sub(r"(?<=:)[A-Z]+", column_letters(target), one.get("ref", "")))
    for listed in area.iterfind("{*}tableColumns"):
        number = 1 + max(int(one.get("id", 0)) for one in listed)
        etree.SubElement(listed, listed[0].tag, id=str(number), name=_escaped(column.cells[int(place[2])]))
        listed.set("count", str(len(listed)))


def _add(sheet: Element, columns: Sequence[Added], may_move: bool, name: str) -> dict[int, int]:
    """Gives the place of each new column, by that of its original."""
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
    if free + len(new) > MOST_COLUMNS:
        raise VardError(f"{name}: a sheet has no room for another column")

    def moved(index: int) -> int:
        return index + bisect_left(inserted, index)

    targets = {beside: moved(beside) + 1 if may_move else free + place for place, beside in enumerate(new)}
    for number, row, cells in rows:
        placed = {moved(index): cell for index, cell in cells.items() if moved(index) < MOST_COLUMNS}
        for beside, existing, texts in columns:
            if number in texts:
                if len(texts[number]) > _LONGEST_CELL:
                    raise VardError(f"{name}: row {number} would be too long for a cell; use CSV or divide the text")
                target = targets[beside] if existing is None else moved(existing)
                placed[target] = _cell(cells[beside], texts[number]) if beside in cells else _cell(row, texts[number])
        if inserted or any(number in column.cells for column in columns):
            for index, cell in placed.items():
                cell.set("r", f"{column_letters(index)}{number}")
            row.attrib.pop("spans", "")
            row[:] = [*(placed[index] for index in sorted(placed)), *row.iterfind("{*}extLst")]
    for dimension in sheet.iterfind("{*}dimension"):
        last = max(moved(max(index for _, _, cells in rows for index in cells)), *targets.values(), 0)
        first = dimension.get("ref", "A1").partition(":")[0]
        dimension.set("ref", f"{first}:{column_letters(min(last, MOST_COLUMNS - 1))}{rows[-1][0]}")
    for widths in sheet.iterfind("{*}cols"):
        _set_widths(widths, inserted, targets)
    return targets


def _last_column(area: Element) -> int:
    return column_index(re.sub(r".*:|[\d$]", "", area.get("ref", "A")))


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
    string.text = _escaped(text)
    return cell


def _escaped(text: str) -> str:
    return _UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


def _set_widths(widths: Element, inserted: list[int], targets: Mapping[int, int]) -> None:
    """Each column keeps its width and style, and a new one has those of its original."""
    before = {
        index: one
        for one in widths.iterfind("{*}col")
        for index in range(int(one.get("min", 1)) - 1, min(int(one.get("max", 0)), MOST_COLUMNS))
    }
    after = {index + bisect_left(inserted, index): one for index, one in before.items()}
    after |= {target: before[beside] for beside, target in targets.items() if beside in before}
    del widths[:]
    for index in sorted(index for index in after if index < MOST_COLUMNS):
        if after.get(index - 1) is not after[index]:
            widths.append(copy.copy(after[index]))
            widths[-1].set("min", str(index + 1))
        widths[-1].set("max", str(index + 1))
