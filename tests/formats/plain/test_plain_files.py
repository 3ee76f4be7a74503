import gzip
import io

import docx
import pytest
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from vard.errors import VardError
from vard.formats import MarkupSettings, decoding, read
from vard.text.tokeniser import WordSettings


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["", "£5", "Cæsar", "hee’s “gone”\r\n", "so\u00adft\u00a0café\f", "þe kyng\r"])
def test_common_encodings_are_detected(desk, text, encoding):
    assert desk.read(text.encode(encoding), "a.txt").text == text


def test_a_named_encoding_overrides_detection(desk):
    assert desk.read("żona".encode("cp1250"), "a.txt", encoding="cp1250").text == "żona"
    with pytest.raises(VardError, match=r"a\.txt: line 2: this is not utf-8"):
        desk.read(b"one\ncaf\xe9", "a.txt", encoding="utf-8")
    with pytest.raises(VardError, match="no encoding called klingon"):
        desk.read(b"one", "a.txt", encoding="klingon")


def test_a_document_knows_its_file(saved):
    path = saved("lettre à Mère.txt.gz", gzip.compress("Mère".encode("cp1252")))
    document = read(path, WordSettings(), MarkupSettings())
    assert (document.text, document.path, document.encoding) == ("Mère", path, "cp1252")


@pytest.mark.parametrize("name", ["a.txt", "-"])
def test_codes_are_skipped_but_an_unclosed_bracket_hides_nothing(desk, name):
    document = desk.read("<P 23> one [^a note^] {sic} &amp; two [ three < four\nfiue", name)
    assert desk.words(document) == ["one", "two", "three", "four", "fiue"]


def test_letters_beside_an_entity_are_not_a_word_to_change(desk):
    assert desk.protected(desk.read("the kni&yogh;t", "a.txt", entities={"&yogh;": "ȝ"})) == ["kni", "t"]


def test_xml_is_recognised_without_its_suffix(desk):
    assert desk.read("<doc>haue</doc>", "-").text == desk.read(desk.tei("haue"), "a.txt").text == "haue"


def test_rtf(desk):
    assert desk.read(rb"{\rtf1\ansi I {\b haue} C\'e6sar\par \u383?o}", "a.rtf").text == "I haue Cæsar\nſo"


def test_word_files_with_tables(desk):
    file, word = io.BytesIO(), docx.Document()
    word.add_paragraph("I ha").add_run("ue").bold = True
    row = word.add_table(1, 2).rows[0]
    row.cells[0].merge(row.cells[1]).text = "loue"
    word.save(file)
    assert desk.read(file.getvalue(), "a.docx").text == "I haue\nloue\n"


def test_word_files_with_notes_tracked_changes_and_text_boxes(desk):
    def run(text):
        return f"<w:r><w:t>{text}</w:t></w:r>"

    box = f"<w:txbxContent><w:p>{run('boxe')}</w:p></w:txbxContent>"
    body = f"""<w:sdt {nsdecls("w")} xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006">
        <w:sdtContent><w:p>{run("h")}<w:ins>{run("au")}</w:ins><w:moveFrom>{run("v")}</w:moveFrom>
        <w:smartTag>{run("e")}</w:smartTag><w:r><mc:AlternateContent>
        <mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></mc:AlternateContent></w:r></w:p>
        </w:sdtContent></w:sdt>"""
    notes = f"""<w:footnotes {nsdecls("w")}><w:footnote w:type="separator"><w:p/></w:footnote>
        <w:footnote><w:p>{run("foote")}</w:p></w:footnote></w:footnotes>"""
    file, word = io.BytesIO(), docx.Document()
    word.element.body.insert(0, parse_xml(body))
    part = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, notes.encode())
    word.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    word.save(file)
    assert desk.read(file.getvalue(), "a.docx").text == "haue\nboxe\nfoote\n"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"%PDF-1.7 text", "a PDF"),
        (b"\x89PNG\r\n", "an image"),
        (b"\x7fELF\0\0\1", "binary"),
        (b"PK\3\4 and no more", "archive"),
        (gzip.compress(b"haue" * 99)[:-12], "damaged"),
    ],
)
def test_other_files_are_named_for_what_they_are(desk, data, cause):
    with pytest.raises(VardError, match=rf"a\.txt: .*{cause}"):
        desk.read(data, "a.txt")


def test_the_size_limit_applies_after_unpacking(desk, monkeypatch):
    monkeypatch.setattr(decoding, "LARGEST_FILE", 1000)
    with pytest.raises(VardError, match="larger than the limit"):
        desk.read(gzip.compress(b"a" * 2000), "a.txt.gz")
