"""Reading texts for Word and the web."""

import io
import zipfile

import docx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree, html

from vard.formats import Format, MarkupSettings, read_bytes, write
from vard.formats.handouts.composing import compose
from vard.formats.handouts.model import ITALIC, RAISED, Note, Run, Spelling, in_spelling
from vard.text.decisions import Decision, Kind
from vard.text.regions import Comment
from vard.text.tokeniser import WordSettings

MARKUP = MarkupSettings()
PLAY = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><title>The Miller</title></teiHeader><text><body>
<div><head>The first Act</head><stage>Enter a Miller.</stage>
<sp><speaker>Mil.</speaker><l>I haue<note place="margin">A <hi>poore</hi> boast.</note> ground all day,</l>
<fw type="catch">And</fw><pb/><l>And <hi>Ioan</hi> hath y<hi rend="sup">e</hi> meale.</l></sp>
<div><head>A Song</head><lg><l>One,</l><l>Two.</l></lg><lg><l>Three.</l></lg>
<p><note place="margin">First.</note>Prose goes<lb/>on <stage>He sits.</stage> to the end.</p>
<table><row><cell>Meal</cell><cell>2d</cell></row></table></div></div></body></text></TEI>"""


def read(source, name="a.txt", **changes):
    document = read_bytes(source.encode() if isinstance(source, str) else source, name, WordSettings(), MARKUP)
    for original, modern in changes.items():
        start = document.text.index(original)
        document.decisions[start] = Decision(start, start + len(original), modern)
    return document


def play():
    return read(PLAY, "a.xml", haue="have", poore="poor", Ioan="Joan", ye="the")


def shown(block, spelling=Spelling.MODERN):
    return "".join(
        one.text if isinstance(one, Run) else f"[{' '.join(map(shown, one.blocks))}]"
        for one in in_spelling(block.content, spelling)
    )


def outline(document):
    return [f"{block.kind}: {shown(block)}" for block in compose(document, MARKUP).blocks]


def test_tei_keeps_its_structure_and_drops_its_furniture():
    assert outline(play()) == [
        "heading: The first Act",
        "stage: Enter a Miller.",
        "speaker: Mil.",
        "verse: I have[A poor boast.] ground all day,",
        "verse: And Joan hath the meale.",
        "heading: A Song",
        "verse: One,",
        "verse: Two.",
        "verse: Three.",
        "paragraph: Prose[First.] goes on",
        "stage: He sits.",
        "paragraph: to the end.",
        "line: Meal\t2d",
    ]
    blocks = list(compose(play(), MARKUP).blocks)
    assert [blocks[0].level, blocks[5].level] == [1, 2]
    assert [block.is_close for block in blocks[6:9]] == [False, True, False]


def test_a_change_keeps_italics_and_comes_down_from_superscript():
    line = list(compose(play(), MARKUP).blocks)[4].content
    assert list(in_spelling(line, Spelling.MODERN)) == [Run("And "), Run("Joan", ITALIC), Run(" hath the meale.")]
    assert Run("e", RAISED) in in_spelling(line, Spelling.ORIGINAL)


WRAPPED = (
    "The carrier came on Monday with the wool and with a letter from\n"
    "my uncle, who is well and asks after you and after my cousin\nJohn at Ely."
)
LONG = "We rode all day and came late to the inn, " * 4


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (WRAPPED, ["paragraph: " + WRAPPED.replace("\n", " ")]),
        (WRAPPED.replace("\n", "\n\n", 1), ["paragraph: " + WRAPPED.replace("\n", " ")]),
        (f"Sir,\n{WRAPPED}\nTom Hale", ["line: Sir,", "paragraph: " + WRAPPED.replace("\n", " "), "line: Tom Hale"]),
        (
            "THE MILL\n\nThe wheel is still\nThe stream is dry",
            ["heading: THE MILL", "verse: The wheel is still", "verse: The stream is dry"],
        ),
        (
            "the wheel is still,\nthe stream is dry;\nno corn to grind,\nno bread to buy",
            [
                "verse: the wheel is still,",
                "verse: the stream is dry;",
                "verse: no corn to grind,",
                "verse: no bread to buy",
            ],
        ),
        (f"{LONG}and slept\n{LONG}and ate", [f"paragraph: {LONG}and slept", f"paragraph: {LONG}and ate"]),
        ("item a bed\nitem two sheets", ["line: item a bed", "line: item two sheets"]),
        ("It was not to be for-\ngotten by any", ["paragraph: It was not to be for-gotten by any"]),
        (" \n", []),
    ],
)
def test_plain_prose_flows_and_verse_keeps_its_lines(text, expected, line_end):
    assert outline(read(text.replace("\n", line_end))) == expected


def test_an_html_source_keeps_headings_and_italics():
    page = "<!DOCTYPE html><html><h2>News</h2><p>From y<sup>e</sup> <s>old</s> <i>Low Countries</i> today.</p></html>"
    heading, paragraph = compose(read(page, "a.html"), MARKUP).blocks
    assert (heading.kind, heading.level) == ("heading", 2)
    assert [run for run in paragraph.content if run.look] == [Run("Low Countries", ITALIC)]


def test_emendations_delete_and_cross_paragraphs():
    document = read("A very good day.\n\nGone.\n\nEnd here.")
    for start, end, modern in ((2, 6, ""), (12, 27, "night")):
        document.decisions[start] = Decision(start, end, modern, kind=Kind.EMENDATION)
    handout = compose(document, MARKUP)
    assert [shown(block) for block in handout.printed()] == ["A good night", "d here."]
    assert [shown(block, Spelling.ORIGINAL) for block in handout.blocks] == document.text.split("\n\n")


def commented():
    document = play()
    start, within = document.text.index("ground"), document.text.index("boast")
    document.comments = [
        Comment(start, start + 6, "That is, <milled> & sifted."),
        Comment(start, start + 6, "Or groaned?", True, "Editor"),
        Comment(within, within + 5, "On the note."),
    ]
    return document


def test_word_has_styles_footnotes_and_comments():
    data = write(commented(), Format.DOCX, MARKUP)
    file = docx.Document(io.BytesIO(data))
    assert [one.style.name for one in file.paragraphs[:4]] == ["Heading 1", "Stage Direction", "Speaker", "Verse"]
    assert [(one.author, one.text, one.timestamp) for one in file.comments] == [("Editor", "Or groaned?", None)]
    archive = zipfile.ZipFile(io.BytesIO(data))
    notes = ["".join(note.itertext()).strip() for note in etree.fromstring(archive.read("word/footnotes.xml"))]
    assert notes[2:] == ["A poor boast.", "On the note.", "That is, <milled> & sifted.", "First."]
    assert file.element.xpath("//w:footnoteReference/@w:id") == ["1", "2", "3", "4"]
    assert {one.date_time for one in archive.infolist()} == {(1980, 1, 1, 0, 0, 0)}
    assert data == write(commented(), Format.DOCX, MARKUP)


def test_parallel_is_line_by_line():
    handout = compose(play(), MARKUP, parallel=True)
    (table,) = docx.Document(io.BytesIO(Format.DOCX.writer.render(handout))).tables
    assert [cell.text for cell in table.rows[5].cells] == ["And Ioan hath ye meale.", "And Joan hath the meale."]
    page = html.fromstring(Format.HTML.writer.render(handout))
    assert [cell.text_content() for cell in page.xpath("//tbody/tr[5]/td")] == [
        cell.text for cell in table.rows[5].cells
    ]
    assert "A poor boast.Original: A poore boast." in page.get_element_by_id("note-1").text_content()


def test_a_web_page_is_self_contained_and_its_links_resolve():
    page = html.fromstring(write(commented(), Format.HTML, MARKUP))
    assert page.findtext("head/title") == "The Miller"
    assert not page.xpath("//script | //link | //*[@src] | //milled")
    assert {link[1:] for link in page.xpath("//@href")} <= set(page.xpath("//@id"))
    assert "Or groaned?" in page.get_element_by_id("query-1").text_content()


def test_a_web_page_reads_back_in_one_spelling():
    page = write(read("I haue it.", haue="have"), Format.HTML, MARKUP)
    assert read(page, "a.html").text.strip() == "I have it."


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.text("aB ,.\n\r\t\f<&\x01\uffff𝔞", max_size=60))
def test_no_character_is_lost_and_any_text_can_be_written(text):
    document = read("A " + text)
    document.comments = [Comment(0, 1, text, True, text), Comment(0, 1, text)]
    blocks = compose(document, MARKUP).blocks
    runs = (one for block in blocks for one in in_spelling(block.content, Spelling.ORIGINAL))
    expected = document.text.replace("\x01", "\ufffd").replace("\uffff", "\ufffd")
    assert "".join("".join(run.text for run in runs).split()) == "".join(expected.split())
    assert sum(isinstance(one, Note) for block in blocks for one in block.content) == 2
    assert len(docx.Document(io.BytesIO(write(document, Format.DOCX, MARKUP))).comments) == 1
