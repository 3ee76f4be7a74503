import csv
import io
from pathlib import Path

import pytest
from lxml import etree

from vard.errors import VardError
from vard.formats import MarkupSettings, is_plain, output_name, read_tokens, write_tokens
from vard.formats.table import SPELLING_FORMATS
from vard.text.decisions import Kind, Status
from vard.text.regions import Foreign, Span
from vard.text.tokeniser import WordSettings


def test_plain_text_gets_vard_2s_tags(desk):
    document = desk.read("I haue & to\r\nmorow\fbee pro rata", "a.txt")
    desk.decide(document, "haue", "have", auto=True)
    desk.decide(document, "to\r\nmorow", "tomorrow", annotator="ab")
    desk.decide(document, "bee", "bee", status=Status.VARIANT)
    document.foreign, document.reviewed = [Foreign(23, 31, "Latin")], [Span(0, 6)]
    assert is_plain(document)
    assert desk.write(document).splitlines()[1] == (
        '<text type="vard-plain"><?vard reviewed-from?>I <normalised orig="haue" auto="true">have</normalised>'
        '<?vard reviewed-to?> &amp; <join original="to&#13;[lb]morow"><normalised a_id="ab" orig="tomorow" '
        'auto="false">tomorrow</normalised></join><char n="12"/><variant>bee</variant> '
        '<foreign lang="Latin">pro rata</foreign></text>'
    )


def test_a_word_in_pieces_is_tagged_in_parts(desk):
    document = desk.read_tei('<p>hu<g>\u0304</g>\n <g ref="char:EOLhyphen"/>dryd</p>')
    desk.decide(document, document.text, "hundred")
    paragraph = etree.fromstring(desk.write(document)).find(".//{*}p")
    assert "".join(paragraph.itertext()) == "hundred"
    assert [tag.get("part") for tag in paragraph.iter("{http://www.tei-c.org/ns/1.0}normalised")] == list("IMMF")
    assert '<p>hu<g>n</g><g ref="char:EOLhyphen"/>dred</p>' in desk.write(document, "unmarked")
    assert desk.write(document, "text") == "hundred\n"


@pytest.mark.parametrize("format", ["vard", "tei"])
def test_our_xml_survives_being_saved_by_another_tool(desk, format):
    document = desk.decide(desk.read_tei("<p>soo<note>see</note>ne</p>"), "soone", "so")
    assert desk.pairs(desk.read(etree.tostring(etree.fromstring(desk.write(document, format))))) == [("soone", "so")]


def test_tei_puts_a_whole_word_in_one_choice(desk):
    document = desk.read_tei("<p><c>V</c>pon</p>")
    desk.decide(document, "Vpon", "Upon", auto=True, confidence=97.5, kind=Kind.REAL_WORD)
    written = desk.write(document, "tei")
    assert (
        '<choice><orig><c>V</c>pon</orig><reg resp="#vard" cert="0.975" change="vard:real-word">Upon</reg></choice>'
    ) in written
    assert desk.read(written).decisions == document.decisions


@pytest.mark.parametrize(
    "word",
    [
        "<am>haue</am>",
        "ha<choice><am>9</am><ex>ue</ex></choice>",
        "<subst><add>ha</add><add>ue</add></subst>",
        "<g>ha</g><note>see</note><c>ue</c>",
    ],
)
def test_tei_puts_no_choice_where_the_schema_forbids_one(desk, word):
    written = desk.write(desk.decide(desk.read_tei(f"<p>{word}</p>"), "haue", "have"), "tei")
    parents = {etree.QName(choice.getparent()).localname for choice in etree.fromstring(written).iter("{*}choice")}
    assert parents.isdisjoint({"am", "ex", "g", "c", "subst"})
    assert desk.pairs(desk.read(written)) == [("haue", "have")]


def test_what_has_no_room_for_a_choice_is_not_changed(desk):
    document = desk.read_tei("<u>one <locus>fol. ii</locus> <ex>pounde sterlinge</ex> two</u><u>three</u>")
    assert document.text == "one pounde sterlinge two\n\nthree"
    assert desk.protected(document) == ["pounde", "sterlinge"]
    assert desk.read("<collection><u>h</u>aue</collection>").text == "haue"


def test_tei_keeps_a_note_out_of_the_choice(desk):
    written = desk.write(desk.decide(desk.read_tei("<p>v<note>see</note>pon</p>"), "vpon", "upon"), "tei")
    assert "</choice><note>see</note><choice>" in written


@pytest.mark.parametrize(("other", "name"), [("<w>it</w>", "norm"), ('<w reg="it">yt</w>', "reg")])
def test_tei_uses_an_attribute_on_a_token(desk, other, name):
    document = desk.decide(desk.read_tei(f'<p><w n="1">haue</w> {other}</p>'), "haue", "have", annotator="ab")
    assert f'<w n="1" {name}="have" resp="#ab" change="vard:spelling vard:manual">haue</w>' in desk.write(
        document, "tei"
    )


def test_tei_from_plain_text_has_a_header_and_paragraphs(desk):
    root = etree.fromstring(desk.write(desk.read("one\n\ntwo\n", "a.txt"), "tei").encode())
    assert root.find("{http://www.tei-c.org/ns/1.0}teiHeader") is not None
    assert [paragraph.text for paragraph in root.findall(".//{*}body/{*}p")] == ["one", "two\n"]


@pytest.mark.parametrize(
    ("format", "old", "new", "stays_plain"),
    [
        ("tei", "Untitled", "Letters &amp; Papers", True),
        ("tei", "Unpublished", "Printed at Leeds", False),
        ("tei", "</title>", "</title><author>Dee</author>", False),
        ("tei", "it", "<hi>it</hi>", False),
        ("tei", "it", "</p><p>it", False),
        ("vard", "it", "<p>it</p>", False),
        ("vard", "it", "<!-- blotted -->it", False),
        ("vard", "<text ", '<text n="4" ', False),
    ],
)
def test_what_a_person_adds_to_our_xml_is_kept(desk, format, old, new, stays_plain):
    written = desk.write(desk.decide(desk.read("haue it.", "a.txt"), "haue", "have"), format)
    edited = written.replace(" it.", f" {new}.") if old == "it" else written.replace(old, new)
    document = desk.read(edited)
    assert (desk.pairs(document), is_plain(document)) == ([("haue", "have")], stays_plain)
    assert desk.write(document, format) == edited != written
    assert desk.restore(edited) == "haue it."


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_blank_lines_at_the_end_make_no_paragraph(desk, ending):
    assert desk.write(desk.read("haue" + ending * 100_000, "a.txt"), "tei").count("</p>") == 3  # two in the header


@pytest.mark.parametrize(("language", "code"), [("Latin", "la"), ("Law French", "und")])
def test_tei_gives_a_language_its_code(desk, language, code):
    document = desk.read("pro rata", "a.txt")
    document.foreign = [Foreign(0, 8, language)]
    assert f'<foreign xml:lang="{code}" n="{language}"' in desk.write(document, "tei")


def test_the_table_tells_an_editors_form_from_ours(desk):
    assert "\tyt\tit\t\teditor\t" in desk.write(desk.read_tei('<w reg="it">yt</w>'), "tsv")


def test_a_token_keeps_to_its_line_and_columns(desk):
    document = desk.decide(read_tokens(b"shalbe\n", "-", WordSettings(), MarkupSettings()), "shalbe", "shall\t\nbe")
    assert write_tokens(document) == b"shalbe\tshall be\t100\n"


def test_tei_p4_gets_p4s_own_markup(desk):
    source = '<TEI.2><p>haue <foreign lang="lat">vale</foreign></p></TEI.2>'
    written = desk.write(desk.decide(desk.read(source), "haue", "have", auto=True), "tei")
    assert '<orig reg="have" resp="#vard" rend="vard:spelling">haue</orig>' in written
    assert desk.restore(written) == source


@pytest.mark.parametrize(("format", "name"), [("vard", "normalised"), ("tei", "choice")])
def test_our_tags_take_the_prefix_of_the_root(desk, format, name):
    source = '<t:TEI xmlns:t="http://www.tei-c.org/ns/1.0"><t:p>haue</t:p></t:TEI>'
    written = desk.write(desk.decide(desk.read(source), "haue", "have"), format)
    assert f"<t:{name}" in written
    assert desk.restore(written) == source


def test_unmarked_tokens_show_the_editors_forms_too(desk):
    assert '<w reg="it">it</w>' in desk.write(desk.read_tei('<p><w reg="it">yt</w></p>'), "unmarked")


def test_a_tag_name_that_xml_forbids_is_refused(desk):
    with pytest.raises(VardError, match="normalised_tag"):
        desk.write(desk.read("haue", "a.txt"), tags={"normalised_tag": "my tag"})


def test_the_table_has_a_row_a_word_and_no_formulas(desk):
    document = desk.read('=SUM "to\nday" +haue', "a.txt")
    desk.decide(document, "to\nday", "today", kind=Kind.JOIN)
    desk.decide(document, "haue", "@have", auto=True, confidence=91.24)
    assert list(csv.reader(io.StringIO(desk.write(document, "tsv")), csv.excel_tab)) == [
        ["start", "end", "original", "modern", "confidence", "status", "kind", "left", "right"],
        ["1", "4", "SUM", "SUM", "", "unchanged", "", "'=", '"to day" +haue'],
        ["6", "12", "to day", "today", "", "manual", "join", "'=SUM \"", '" +haue'],
        ["15", "19", "haue", "'@have", "91.2", "auto", "spelling", '\'=SUM "to day" +', ""],
    ]


@pytest.mark.parametrize(
    ("source", "names"),
    [
        ("a.txt", "a.txt.xml a.unmarked.txt a.txt a.txt.tei.xml a.txt.tsv"),
        ("b.xml", "b.xml b.unmarked.xml b.xml.txt b.tei.xml b.xml.tsv"),
        ("c.docx", "c.docx.xml c.docx.unmarked.txt c.docx.txt c.docx.tei.xml c.docx.tsv"),
    ],
)
def test_output_names(source, names):
    assert [output_name(Path("in", source), format) for format in SPELLING_FORMATS] == names.split()
