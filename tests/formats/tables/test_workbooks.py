import datetime
import io
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.chart import BarChart, Reference
from openpyxl.styles import Font
from openpyxl.worksheet.table import Table

from vard.errors import VardError
from vard.formats import Format, MarkupSettings, read_word_list, write
from vard.formats.tables import columns, xlsx

DAY = datetime.datetime(2001, 2, 3)
ROWS = [["Letters"], [], ["no", "text", "seen"], [1, "I haue sent the booke", DAY], [2, None, 7], [3, "so it is", True]]


def book(rows=ROWS):
    made = openpyxl.Workbook()
    for row in rows:
        made.active.append(row)
    return made


def saved_as(made):
    made.save(out := io.BytesIO())
    return out.getvalue()


def unmarked(desk, data, old="haue", new="have", **settings):
    return write(desk.decide(desk.read(data, "a.xlsx", **settings), old, new), Format.UNMARKED, MarkupSettings())


def opened(data):
    return openpyxl.load_workbook(io.BytesIO(data))


def parts(data):
    archive = zipfile.ZipFile(io.BytesIO(data))
    return {name: archive.read(name) for name in archive.namelist()}


def test_the_new_column_stands_beside_its_original_and_looks_like_it(desk):
    made = book()
    made.active["B3"].font = Font(bold=True)
    made.active.column_dimensions["B"].width, made.active.column_dimensions["C"].width = 50, 20
    sheet = opened(written := unmarked(desk, saved_as(made))).active
    assert list(sheet.values)[2:] == [
        ("no", "text", "text_normalised", "seen"),
        (1, "I haue sent the booke", "I have sent the booke", DAY),
        (2, None, None, 7),
        (3, "so it is", "so it is", True),
    ]
    assert (sheet["C3"].font.bold, sheet.column_dimensions["B"].max, sheet.column_dimensions["D"].width) == (
        True,
        3,
        20,
    )
    assert unmarked(desk, written) == written


def test_no_cell_moves_if_anything_refers_to_one(desk):
    made = book()
    made.active["C5"], made.active.auto_filter.ref = "=LEN(B4)+C4", "A3:C6"
    made.create_sheet("Sums")["A1"] = "=SUM(Sheet!C4:C6)"
    (chart := BarChart()).add_data(Reference(made.active, 1, 4, 1, 6))
    made.active.add_chart(chart, "A9")
    before, after = parts(data := saved_as(made)), parts(written := unmarked(desk, data))
    assert [name for name in before if before[name] != after[name]] == ["xl/worksheets/sheet1.xml"]
    sheet = opened(written).active
    assert [row[:3] for row in sheet.values] == list(opened(data).active.values)
    assert (sheet["D4"].value, sheet.auto_filter.ref) == ("I have sent the booke", "A3:D6")


def test_a_formatted_table_takes_in_the_new_column(desk):
    made = book()
    made.active.add_table(Table(displayName="Letters", ref="A3:C6"))
    table = opened(unmarked(desk, saved_as(made))).active.tables["Letters"]
    assert (table.ref, table.autoFilter.ref, table.column_names[3:]) == ("A3:D6", "A3:D6", ["text_normalised"])


def test_every_sheet_with_the_heading_is_read(desk):
    made = book()
    made.create_sheet("Blank")
    for row in [["Text"], ["and wee are well"]]:
        (made["More"] if "More" in made else made.create_sheet("More")).append(row)
    assert opened(unmarked(desk, saved_as(made), "wee", "we"))["More"]["B2"].value == "and we are well"


@settings(max_examples=25)
@given(st.lists(st.sampled_from(["=", "haue", " ", "\n", "\r", "<&", "_x0041_", "\x0b", "😀"])).map("".join))
def test_any_modern_text_is_a_string(desk, modern):
    written = unmarked(desk, saved_as(book()), "I", f"={modern}")
    assert opened(written).active["C4"].data_type == "s"
    assert desk.read(written, "a.xlsx", columns=("text_normalised",)).text.startswith(f"={modern} haue")


def test_pairs_and_word_lists(desk, labelled, saved):
    assert desk.pairs(labelled("a.xlsx", saved_as(book([["old", "modern"], ["vp", "up"]])))) == [("vp", "up")]
    assert read_word_list(saved("a.xlsx", saved_as(book([["have", 3]]))), MarkupSettings()) == {"have": 3}


def rezipped(changes):
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in parts(saved_as(book())).items():
            archive.writestr(name, changes(part) if "sheet1" in name else part)
    return out.getvalue()


@pytest.mark.parametrize("change", [lambda part: part[:-40], lambda part: part.replace(b'r="B4"', b'r="b?"')])
def test_a_damaged_workbook_is_refused(desk, change):
    with pytest.raises(VardError, match=r"a\.xlsx: this workbook is damaged"):
        desk.read(rezipped(change), "a.xlsx")


def test_half_a_workbook_is_refused(desk):
    with pytest.raises(VardError, match=r"a\.xlsx: this file is damaged or incomplete"):
        desk.read(saved_as(book())[:2000], "a.xlsx")


def test_an_oversized_workbook_is_refused(desk, monkeypatch):
    with pytest.raises(VardError, match="limit of 1 MB"):
        xlsx.unpack_xlsx(rezipped(lambda part: part + b" " * 2_000_000), "a.xlsx", 1_000_000)
    monkeypatch.setattr(columns, "MOST_CELLS", 1000)
    with pytest.raises(VardError, match="limit of 1,000 cells"):
        desk.read(rezipped(lambda part: part.replace(b'r="C4"', b'r="XFD4"')), "a.xlsx")
