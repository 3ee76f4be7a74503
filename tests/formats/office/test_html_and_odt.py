import io
import zipfile

import pytest

from vard.errors import VardError
from vard.formats import decoding

LEFT_OUT = "its struck-out, hidden or deleted text was left out"


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("<p>I haue\n   sent<br>the &amp; caf&eacute;<p>Next", "I haue sent\nthe & café\n\nNext"),
        ("y<sup>e</sup> w<span style='vertical-align: super'>th</span> <b>bo</b>oke", "yᵉ wᵗʰ booke"),
        ("<style>p {x:y} .up, .b {vertical-align:super}</style>y<span class='a up'>t</span>", "yᵗ"),
        ("a <s>b </s><del>c</del> <span style='text-decoration:line-through'>d</span> <ins>e</ins>", "a e"),
        ("a<span hidden>b</span><!-- c --><script>d()</script> e<span style='display:none'>f</span>", "a e"),
        ("loue<a class=sdfootnoteanc href='#n'><sup>a</sup></a> it<sup>2</sup>", "loue{a} it²"),
        ("<div title=header><p>Head</p></div><table><tr><td>one<td>two</table>", "one\ntwo"),
        ("<pre>one\n  two</pre>", "one\n  two"),
    ],
)
def test_html_is_read_as_a_reader_sees_it(desk, body, text):
    assert desk.read(f"<!DOCTYPE html><title>A title</title>{body}", "a.html").text == text


def test_unmarked_html_keeps_its_markup_and_what_was_not_read(desk):
    source = '<html><head><meta charset="iso-8859-2"></head><p>Łódź y<sup>e</sup> <i>boo</i>ke <s>booke</s></p></html>'
    document = desk.read(source.encode("iso8859-2"), "a.htm")
    assert document.notices == [LEFT_OUT]
    written = desk.write(desk.decide(desk.decide(document, "yᵉ", "the"), "booke", "book"), "unmarked")
    assert '<meta charset="utf-8">' in written
    assert "<p>Łódź th<sup>e</sup> <i>boo</i>k <s>booke</s></p>" in written


def test_xhtml_is_xml_and_keeps_its_markup_in_tagged_output(desk):
    source = '<html xmlns="http://www.w3.org/1999/xhtml"><body><p>I haue</p></body></html>'
    assert desk.restore(desk.write(desk.decide(desk.read(source, "a.xhtml"), "haue", "have"))) == source


def test_html_that_is_nested_too_deeply_loses_nothing_in_silence(desk):
    with pytest.raises(VardError, match="nested too deeply"):
        desk.read("<html>" + "<div>" * 5000 + "lost", "a.html")


def odt(body, kind="text"):
    names = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "text", "style"))
    styles = {"up": 'style:text-position="super 58%"', "out": 'style:text-line-through-style="solid"'}
    defined = "".join(
        f'<style:style style:name="{name}" style:family="text"><style:text-properties {said}/></style:style>'
        for name, said in styles.items()
    )
    defined += '<style:style style:name="heir" style:family="text" style:parent-style-name="up"/>'
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(
            "content.xml",
            f'<office:document-content {names} xmlns:draw="urn:oasis:names:tc:opendocument:xmlns:drawing:1.0">'
            f"<office:automatic-styles>{defined}</office:automatic-styles>"
            f"<office:body><office:{kind}>{body}</office:{kind}></office:body></office:document-content>",
        )
    return data.getvalue()


NOTE = "<text:note><text:note-citation>1</text:note-citation><text:note-body><text:p>Note</text:p></text:note-body>"
NOTE += "</text:note>"
DELETION = '<text:tracked-changes><text:changed-region text:id="c"><text:deletion><text:p>olde</text:p>'
DELETION += "</text:deletion></text:changed-region></text:tracked-changes>"


@pytest.mark.parametrize(
    ("inside", "text", "notices"),
    [
        ('y<text:span text:style-name="heir">e</text:span><text:s text:c="2"/>a<text:tab/>b', "yᵉ  a\tb\n", []),
        (f"loue{NOTE} it<office:annotation><text:p>Hm</text:p></office:annotation>", "loue it\nNote\n", []),
        (f'a <text:span text:style-name="out">b{NOTE} </text:span>c', "a c\n", [LEFT_OUT]),
        ('a <text:change text:change-id="c"/>b', "a b\n", [LEFT_OUT]),
        ('a <text:change-start text:change-id="c"/>olde <text:change-end text:change-id="c"/>b', "a b\n", [LEFT_OUT]),
        ("a<draw:frame><draw:text-box><text:p>Box</text:p></draw:text-box></draw:frame> b", "a b\nBox\n", []),
    ],
)
def test_odt_is_read_like_word(desk, inside, text, notices):
    document = desk.read(odt(f"{DELETION}<text:p>{inside}</text:p>"), "a.odt")
    assert (document.text, document.notices) == (text, notices)
    assert desk.restore(desk.write(document)) == text


def test_odt_that_cannot_be_read_is_refused(desk, monkeypatch):
    with pytest.raises(VardError, match="spreadsheet"):
        desk.read(odt("", "spreadsheet"), "a.ods")
    with pytest.raises(VardError, match="damaged"):
        desk.read(odt("<text:p>"), "a.odt")
    with pytest.raises(VardError, match="damaged"):
        desk.read(odt("<text:p/>")[:-30], "a.odt")
    monkeypatch.setattr(decoding, "LARGEST_FILE", 2_000_000)
    with pytest.raises(VardError, match="limit of 2 MB"):
        desk.read(odt(" " * 3_000_000), "a.odt")


@pytest.mark.parametrize(
    ("name", "source", "reason"),
    [
        ("a.odt", odt("<text:p/>"), "text in pictures"),
        ("a.txt", "12 34 56", "numbers and signs"),
        ("a.txt", "{I haue sent the booke}", "that the profile skips"),
        ("a.html", "<html><script>show('I haue sent the booke')</script></html>", "a script"),
        (
            "a.xml",
            f"<doc>{''.join(f'<t form={chr(34)}{chr(97 + n) * 3}{chr(34)}/>' for n in range(26))}</doc>",
            "attributes",
        ),
        ("a.xml", "<doc/>", "markup and no text"),
    ],
)
def test_a_file_with_no_words_says_why(desk, name, source, reason):
    (notice,) = desk.read(source, name).notices
    assert reason in notice


@pytest.mark.parametrize("source", ["", "\n", "Amen", "<doc><p>Amen</p></doc>"])
def test_a_short_or_empty_file_needs_no_reason(desk, source):
    assert not desk.read(source, "a").notices
