"""Every pointer in TEI output resolves, and the declarations come out again."""

import re
from pathlib import Path

import pytest
from lxml import etree

from vard.formats import is_plain
from vard.text.decisions import Kind, Scope
from vard.text.regions import Foreign

NAMESPACE = "http://www.tei-c.org/ns/1.0"
TEXT = "<text><body><p>I haue vp to pro rata</p></body></text>"


def header(titles="", rest=""):
    described = "<publicationStmt><p/></publicationStmt><sourceDesc><p/></sourceDesc>"
    titled = f"<titleStmt>\n    <title>A</title>{titles}\n   </titleStmt>"
    return f"\n <teiHeader>\n  <fileDesc>\n   {titled}{described}</fileDesc>{rest}\n </teiHeader>\n"


def tei(head):
    return f'<TEI xmlns="{NAMESPACE}">{head}{TEXT}</TEI>'


SOURCES = {
    "bare header": tei(header()),
    "no header": tei(""),
    "empty header": tei("<teiHeader/>"),
    "encoding": tei(header(rest="<encodingDesc><p>Typed</p></encodingDesc>")),
    "changes": tei(header(rest="<revisionDesc><change>Typed</change></revisionDesc>")),
    "list of changes": tei(header(rest="<revisionDesc><listChange><change/></listChange></revisionDesc>")),
    "list": tei(header(rest="<revisionDesc><list><label>1990</label><item>Typed</item></list></revisionDesc>")),
    "identifiers taken": tei(header('<editor xml:id="vard">A. Bell</editor><title xml:id="vard-spelling"/>')),
    "annotator known": tei(header('<editor xml:id="ab">A. Bell</editor>')),
    "annotator's identifier taken": tei(header()).replace("<body>", '<body xml:id="ab">'),
    "corpus": f'<teiCorpus xmlns="{NAMESPACE}">{header()}<TEI>{header()}{TEXT}</TEI></teiCorpus>',
    "prefix": re.sub(r"<(/?)", r"<\1t:", tei(header())).replace("xmlns", "xmlns:t"),
    "windows": tei(header()).replace("\n", "\r\n"),
    "other XML": "<doc> I haue vp to pro rata</doc>",
    "plain": "I haue vp to pro rata",
}


def decided(desk, source):
    document = desk.read(source, "a.xml" if "<" in source else "a.txt")
    desk.decide(document, "haue", "have", auto=True, confidence=97.5)
    desk.decide(document, "vp", "up", annotator="ab", scope=Scope.UNSEEN)
    desk.decide(document, "to", "too", annotator="Zoë <O'Neil>", kind=Kind.REAL_WORD)
    desk.decide(document, "I", "Aye", annotator="vard")
    document.foreign = [Foreign(document.text.index("pro"), len(document.text), "Latin")]
    return document


@pytest.mark.parametrize("source", SOURCES.values(), ids=SOURCES)
def test_pointers_resolve_and_the_source_comes_back(desk, source):
    document = decided(desk, source)
    written = desk.write(document, "tei")
    root = etree.fromstring(written.encode())  # which refuses a repeated identifier
    targets = {f"#{name}": name.getparent().tag for name in root.xpath("//@xml:id")}
    agents = {targets[pointer] for pointer in root.xpath("//@resp")}
    assert agents <= {f"{{{NAMESPACE}}}{name}" for name in ("respStmt", "editor")}
    [prefix] = root.iter(f"{{{NAMESPACE}}}prefixDef")
    for pointer in " ".join(root.xpath("//@change")).split():
        label = re.fullmatch(f"{prefix.get('ident')}:{prefix.get('matchPattern')}", pointer)[1]
        assert targets[prefix.get("replacementPattern").replace("$1", label)].endswith(("change", "item"))

    reopened = desk.read(written)
    assert (reopened.text, reopened.decisions, reopened.foreign) == (
        document.text,
        document.decisions,
        document.foreign,
    )
    assert is_plain(reopened) == is_plain(document)
    assert desk.write(reopened, "tei") == written
    assert desk.write(reopened, "vard") == desk.write(document, "vard")
    assert desk.restore(written) == source


def test_another_programs_vard_is_not_given_our_changes(desk):
    assert 'resp="#vard"' not in desk.write(decided(desk, SOURCES["identifiers taken"]), "tei")


def test_declarations_come_out_after_another_tool_has_saved_them(desk):
    saved = etree.tostring(etree.fromstring(desk.write(decided(desk, tei("")), "tei")), method="c14n").decode()
    assert desk.restore(saved) == tei("")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("</revisionDesc>", "<change>Proofread</change></revisionDesc>"),
        ("<title/>", "<title>Proofread</title>"),
        ("<name>ab</name>", "<name>ab</name><note>Proofread</note>"),
    ],
)
def test_what_a_person_adds_to_the_declarations_is_kept(desk, old, new):
    document = decided(desk, tei(""))
    edited = desk.write(document, "tei").replace(old, new)
    again = desk.write(desk.read(edited), "tei")
    assert "Proofread" in desk.restore(edited)
    assert desk.read(again).decisions == document.decisions
    assert etree.fromstring(again).xpath("count(//*[@xml:id='ab'] | //*[@ident='vard'])") == 2


def test_p4_declares_who_is_responsible_and_keeps_the_confidence(desk):
    source = f"<TEI.2>{header()}{TEXT}</TEI.2>"
    document = decided(desk, source)
    written = desk.write(document, "tei")
    root = etree.fromstring(written)
    assert {f"#{name}" for name in root.xpath("//titleStmt/respStmt/@id")} == set(root.xpath("//@resp"))
    assert "prefixDef" not in written
    assert (desk.read(written).decisions, desk.restore(written)) == (document.decisions, source)


@pytest.mark.parametrize(
    "source",
    [
        f'<div xmlns="{NAMESPACE}"><p>I haue it</p></div>',
        tei('<include xmlns="http://www.w3.org/2001/XInclude" href="header.xml"/>'),
    ],
)
def test_no_header_is_added_where_another_file_has_it(desk, source):
    assert "teiHeader" not in desk.write(desk.decide(desk.read(source), "haue", "have"), "tei")


def test_released_tei_of_a_plain_text_is_still_plain(desk):
    released = (Path(__file__).parents[2] / "fixtures/format-1/letter.txt.tei.xml").read_bytes()
    document = desk.read(released)
    written = desk.write(document, "tei")
    assert is_plain(document)
    assert is_plain(desk.read(written))
    assert (desk.read(written).decisions, desk.restore(written)) == (document.decisions, document.text)
