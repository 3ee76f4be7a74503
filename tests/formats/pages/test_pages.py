import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from vard.errors import VardError
from vard.formats import Format, check_destination
from vard.text.decisions import Decision

NAMES = {"page": "a.xml", "alto": "a.xml", "hocr": "a.hocr", "html": "a.html"}
kinds = pytest.mark.parametrize("kind", ["page", "alto", "hocr"])
LINES = ["I haue sent my selfe, and shalbe at the how¬", "se of my well-", "beloued"]
CHANGES = {"haue": "have", "my selfe": "myself", "shalbe": "shall be", "how¬\nse": "house"}


def opened(desk, pages, kind, lines=LINES):
    return desk.read(getattr(pages, kind)(lines), NAMES[kind])


def decided(desk, document, changes):
    for original, modern in changes.items():
        desk.decide(document, original, modern)
    return document


def texts(xml, path):
    return [
        one.text or ""
        for one in etree.fromstring(xml.encode()).iterfind(path.replace("/", "/{*}").replace("/{*}/", "//"))
    ]


@kinds
def test_lines_are_read_once_without_metadata(desk, pages, kind):
    document = opened(desk, pages, kind)
    assert document.text == "\n".join(LINES)
    assert "how¬\nse" in desk.words(document)
    assert not document.notices


@kinds
def test_unmarked_keeps_the_lines_and_the_elements(desk, pages, kind):
    document = decided(desk, opened(desk, pages, kind), CHANGES | {"well-\nbeloued": "well-beloved"})
    written = desk.write(document, "unmarked")
    assert (
        desk.read(written, NAMES[kind]).text == "I have sent myself, and shall be at the hou¬\nse of my well-\nbeloved"
    )
    before, after = (list(etree.fromstring(xml.encode()).iter()) for xml in (getattr(pages, kind)(LINES), written))
    for old, new in zip(before, after, strict=True):
        assert (old.tag, {**old.attrib, "CONTENT": ""}) == (new.tag, {**new.attrib, "CONTENT": ""})


def test_page_words_lines_and_regions_agree(desk, pages):
    written = desk.write(decided(desk, opened(desk, pages, "page"), CHANGES), "unmarked")
    lines = texts(written, ".//TextLine/TextEquiv/Unicode")
    assert texts(written, ".//Word/TextEquiv/Unicode")[:7] == ["I", "have", "sent", "myself,", "", "and", "shall be"]
    assert texts(written, ".//TextRegion/TextEquiv/Unicode") == ["\n".join(lines)]


def test_page_order_tables_and_texts_at_one_level_only(desk, pages):
    def equiv(text, index=0):
        return f'<TextEquiv index="{index}"><Unicode>{text}</Unicode></TextEquiv>'

    body = f"""<ReadingOrder><OrderedGroup><RegionRefIndexed index="1" regionRef="a"/>
      <RegionRefIndexed index="0" regionRef="t"/></OrderedGroup></ReadingOrder>
      <TextRegion id="unlisted">{equiv("fiue")}</TextRegion>
      <TextRegion id="a"><TextLine custom="readingOrder {{index:1;}}"><Word>{equiv("foure")}</Word></TextLine>
        <TextLine custom="readingOrder {{index:0;}}">{equiv("tree", 2)}{equiv("three", 1)}</TextLine></TextRegion>
      <TableRegion id="t"><TableCell><TextLine>{equiv("one")}</TextLine></TableCell>
        <TextRegion><TextLine>{equiv("two")}</TextLine></TextRegion></TableRegion>"""
    document = desk.read(pages.in_page(body))
    assert document.text.split() == ["one", "two", "three", "foure", "fiue"]
    written = desk.write(decided(desk, document, {"foure": "four", "fiue": "five"}), "unmarked")
    assert desk.read(written).text.split()[3:] == ["four", "five"]


def test_transkribus_tags_are_read_and_stay_on_their_words(desk, pages):
    tags = "textStyle {offset:1; length:2;superscript:true;} textStyle {offset:4; length:6;strikethrough:true;} "
    tags += "person {offset:17; length:4;}"
    line = f'<TextLine custom="{tags}"><TextEquiv><Unicode>wch sonne sonne, Iohn</Unicode></TextEquiv></TextLine>'
    document = desk.read(pages.in_page(f"<TextRegion>{line}</TextRegion>"))
    assert document.text == "wᶜʰ sonne, Iohn"
    written = desk.write(decided(desk, document, {"wᶜʰ": "which", "sonne": "son"}), "unmarked")
    (text,) = texts(written, ".//Unicode")
    spans = [(int(at), int(length)) for at, length in re.findall(r"offset:(\d+); length:(\d+)", written)]
    assert text == "which sonne son, Iohn"
    assert [text[at : at + length] for at, length in spans] == ["ch", "sonne ", "Iohn"]


def test_alto_hyphens_order_and_pages(desk, pages):
    part = '<String CONTENT="{}" SUBS_TYPE="HypPart{}" SUBS_CONTENT="discouerie" CC="000"/>'
    layout = f"""<Page><TextBlock ID="b"><TextLine>{part.format("uerie", 2)}</TextLine></TextBlock>
      <TextBlock ID="a" IDNEXT="b"><TextLine>{part.format("disco", 1)}<HYP CONTENT="-"/></TextLine></TextBlock></Page>
      <Page><TextBlock><TextLine><String CONTENT="a whole line"/></TextLine></TextBlock></Page>"""
    document = desk.read(pages.in_alto(layout))
    assert document.text == "disco-\nuerie\n\f\na whole line"
    written = desk.write(desk.decide(document, "disco-\nuerie", "discovery"), "unmarked")
    assert '<String CONTENT="very" SUBS_TYPE="HypPart2" SUBS_CONTENT="discovery"/>' in written
    assert '<String CONTENT="disco" SUBS_TYPE="HypPart1" SUBS_CONTENT="discovery" CC="000"/><HYP' in written
    tei = desk.write(document, "tei")
    assert (tei.count("<pb"), tei.count("<lb/>"), tei.count('<lb break="no"/>')) == (2, 2, 1)


def test_alto_reading_order(desk, pages):
    blocks = "".join(f'<TextBlock ID="{n}"><TextLine><String CONTENT="{n}"/></TextLine></TextBlock>' for n in "ab")
    order = '<ReadingOrder><OrderedGroup><ElementRef REF="b"/><ElementRef REF="a"/></OrderedGroup></ReadingOrder>'
    assert desk.read(pages.in_alto(f"<Page>{blocks}</Page>", order)).text == "b\n\na"


def test_hocr_with_a_box_and_other_guesses_for_each_letter(desk, pages):
    guess = "<span class='ocrx_cinfo' id='lstm_choices_1'><span class='ocrx_cinfo' id='choice_1'>x</span></span>"

    def word(letters):
        boxes = "".join(f"\n <span class='ocrx_cinfo'>{letter}</span>\n {guess}" for letter in letters)
        return f"<span class='ocrx_word'>{boxes}</span>"

    document = desk.read(pages.in_hocr(f"<span class='ocr_line'>{word('it')}{word('selfe')}{word('shalbe')}</span>"))
    written = desk.write(decided(desk, document, {"it selfe": "itself", "shalbe": "shall be"}), "unmarked")
    assert desk.read(written).text == "itself shall be"


def test_hocr_need_not_be_xml(desk):
    source = "<html><meta charset=utf-8><div class=ocr_page><span class=ocr_line>caf&eacute; vnto<br></span></div>"
    written = desk.write(desk.decide(desk.read(source, "a.html"), "vnto", "unto"), "unmarked")
    assert desk.read(written, "a.html").text == "café unto"


@kinds
def test_a_blank_page_says_so(desk, pages, kind):
    assert "not yet transcribed" in opened(desk, pages, kind, []).notices[0]


@kinds
def test_a_file_that_was_cut_short_is_refused(desk, pages, kind):
    with pytest.raises(VardError, match="not well-formed"):
        desk.read('<?xml version="1.0"?>' + getattr(pages, kind)(LINES)[:-60], NAMES[kind])


@pytest.mark.parametrize("kind", NAMES)
def test_a_tagged_output_may_not_replace_the_file(saved, pages, kind):
    path = saved(NAMES[kind], getattr(pages, kind)(LINES))
    with pytest.raises(VardError, match="could not give it back"):
        check_destination(path, path, Format.VARD)


@pytest.mark.parametrize("kind", ["page", "hocr"])
def test_a_file_that_was_tagged_as_ordinary_xml_keeps_its_decisions(desk, pages, kind):
    source = getattr(pages, kind)(["I haue"])
    tagged = source.replace(">haue<", '><normalised orig="haue" auto="false">have</normalised><')
    assert desk.pairs(desk.read(tagged)) == [("haue", "have")]
    assert desk.restore(tagged) == source


WORDS = ["haue", "to", "ſo", "w[i]th", "p(ar)t", "&", "<b>", '"', "é😀", "so,", "^", "{x}", "to¬", "to-", "=to", "5"]
lines = st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=4).map(" ".join), min_size=1, max_size=4)


@given(st.sampled_from(list(NAMES)), lines, st.randoms(use_true_random=True))
def test_any_changes_come_back_and_go_back(desk, pages, kind, lines, random):
    document = opened(desk, pages, kind, lines)
    starts, ends, index = document.words.starts.tolist(), document.words.ends.tolist(), 0
    while index < len(starts):
        last = min(index + random.choice([0, 0, 1]), len(starts) - 1)
        modern = random.choice(["have", "longer one", "a<&b"])
        document.decisions[starts[index]] = Decision(starts[index], ends[last], modern)
        index = last + random.choice([1, 2])
    for format in ("vard", "tei"):
        written = desk.write(document, format)
        reopened = desk.read(written, NAMES[kind])
        assert (reopened.text, desk.pairs(reopened)) == (document.text, desk.pairs(document))
        assert desk.write(reopened, format) == written
        assert desk.restore(written, NAMES[kind]) == document.text

    unmarked = desk.write(document, "unmarked")
    back = desk.read(unmarked, NAMES[kind]).text
    assert re.sub(r"[\s¬=^{}-]", "", back) == re.sub(r"[\s¬=^{}-]", "", document.modern_text())
    if kind == "page":
        words, whole = (texts(unmarked, f".//{name}/TextEquiv/Unicode") for name in ("Word", "TextLine"))
        assert " ".join(words).split() == " ".join(whole).split()
