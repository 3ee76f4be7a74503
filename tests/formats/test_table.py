import io
import zipfile
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from vard.formats import Format, have_same_source, is_plain, output_name, source_of
from vard.formats.protocols import Decoded, Packing, Reader, WriteBack
from vard.formats.table import READERS
from vard.text.document import Document


@dataclass
class Sheet:
    text: str
    editorial: dict = field(default_factory=dict)
    has_markup = True

    def canonical(self):
        return self.text


def read_sheet(decoded, name, words, markup):
    document = Document.from_text(decoded.text.removeprefix("<sheet>").removesuffix("</sheet>"), words)
    document.source = Sheet(decoded.text)
    return document


def unpack_bundle(data, name, limit):
    return Decoded(zipfile.ZipFile(io.BytesIO(data)).read("words").decode())


@pytest.fixture(autouse=True)
def new_rows():
    unmarked = WriteBack(Sheet, lambda document, source: f"<sheet>{document.modern_text()}</sheet>".encode())
    READERS[:0] = [
        Reader("sheet", (".sheet",), roots=("sheet",), read=read_sheet, unmarked=unmarked),
        Reader("bundle", (".bundle",), Packing(b"PK\3\4", unpack_bundle, member="words")),
    ]
    yield
    del READERS[:2]


@pytest.mark.parametrize(("name", "text"), [("a.xml", "<sheet>I haue it</sheet>"), ("a.SHEET", "I haue it")])
def test_a_row_is_all_that_a_new_format_needs(desk, name, text):
    document = desk.decide(desk.read(text, name), "haue", "have")
    assert (source_of(document), is_plain(document)) == (text, False)
    assert have_same_source(document, desk.read(text, name))
    assert desk.write(document, "unmarked") == "<sheet>I have it</sheet>"
    for format in ("vard", "tei"):
        assert desk.pairs(desk.read(desk.write(document, format))) == [("haue", "have")]
        assert desk.restore(desk.write(document, format)) == "I haue it"


def test_a_zip_archive_is_known_by_a_member(desk):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("words", "I haue it")
    document = desk.read(data.getvalue(), "a")
    assert (document.text, document.encoding) == ("I haue it", "bundle")


def test_unmarked_keeps_the_suffix_of_a_format_that_is_written_back():
    assert output_name(Path("a.sheet"), Format.UNMARKED) == "a.unmarked.sheet"
    assert output_name(Path("a.bundle"), Format.UNMARKED) == "a.bundle.unmarked.txt"
