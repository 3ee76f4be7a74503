"""Whatever is decided about whatever source, our XML gives both back."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from vard.formats import Format, MarkupSettings, read, restore, write
from vard.formats.table import SPELLING_FORMATS
from vard.formats.xml.marks import clear_of, kind_of_change
from vard.formats.xml.wrapper import BrokenText
from vard.text.decisions import Decision, Scope, Status
from vard.text.regions import Foreign, Span
from vard.text.tokeniser import WordSettings

PLAIN = [
    "haue",
    "to",
    "ſo",
    "w[i]th",
    "w[lb]t",
    "p(ar)t",
    "+te",
    "bro\\ther/",
    "=\n=",
    " ",
    " ",
    "\n",
    "\r\n",
    "\r",
    "\n\n",
    "-\n",
    "\t",
    "\f",
    "\x1b",
    "&",
    "&amp;",
]
PLAIN += ["<", ">", "]]>", '"', "'", "é", "😀", "\x85", ", "]
LEAVES = [
    "haue",
    "to",
    "Y",
    " ",
    " ",
    "\n   ",
    "\n\n",
    ", ",
    "&amp;",
    "&#383;",
    "&#10;",
    '"',
    "&one;",
    "&two;",
    "&unknown;",
]
LEAVES += [
    "<![CDATA[a<b]]>",
    "<!-- <p> -->",
    "<?pi x?>",
    "<lb/>",
    '<lb break="no"/>',
    '<pb n="a>b"/>',
    "<hi/>",
    "\u00ad",
]
LEAVES += ['<g ref="char:EOLhyphen"/>', "<g>\u0304</g>", '<gap extent="2 letters"> <desc>••</desc> </gap>', "<g/>"]
LEAVES += ["<choice> <orig>vp</orig> <reg>up</reg> </choice>", '<w reg="so">soe</w>', "<w>doe</w>", "<pc>.</pc>"]
LEAVES += ['<reg orig="to day">today</reg>', "<choice><sic>beft</sic><corr>best</corr></choice>"]
LEAVES += ['<w part="I">be</w>', '<w part="F">gun</w>', '<join target="#a" orig="b"/>', "<ex>a b</ex>"]
ELEMENTS = [
    'variant wit="B"',
    'foreign lang="Latin" hand="2"',
    'note resp="#ed"',
    "ex",
    "subst",
    "hi",
    'hi rend="sup"',
    "c",
    "note",
    "p",
    "l",
    "name",
    "del",
    "speaker",
    'q xml:lang="la"',
    "w",
    "choice",
    "orig",
]
DOCTYPE = '<!DOCTYPE TEI SYSTEM "tei.dtd" [<!ENTITY one "&#254;"><!ENTITY two "ye <hi>olde</hi>">]>'

plain_texts = st.lists(st.sampled_from(PLAIN), max_size=25).map("".join)
bodies = st.recursive(
    st.lists(st.sampled_from(LEAVES), min_size=1, max_size=6).map("".join),
    lambda inner: st.lists(
        inner | st.builds(lambda tag, text: f"<{tag}>{text}</{tag.split()[0]}>", st.sampled_from(ELEMENTS), inner),
        min_size=2,
        max_size=4,
    ).map("".join),
    max_leaves=10,
)
roots = st.sampled_from(['<TEI xmlns="http://www.tei-c.org/ns/1.0">{}</TEI>', "<TEI.2>{}</TEI.2>", "<doc>{}</doc>"])
tagged_formats = st.sampled_from(["vard", "tei"])


def decide_at_random(document, random):
    """Decisions on words and on runs of them, withdrawals of an editor's, and passages."""
    bounds = list(zip(document.words.starts.tolist(), document.words.ends.tolist(), strict=True))
    made, index = [], 0
    while index < len(bounds):
        count = random.choice([1, 1, 1, 2, 3])
        start, end = bounds[index][0], bounds[min(index + count, len(bounds)) - 1][1]
        index += count + random.choice([0, 0, 1])
        status = random.choice([Status.NORMALISED, Status.NORMALISED, *Status])
        original = document.text[start:end]
        annotator, scope = random.choice(["", "ab", 'a "b']), random.choice(list(Scope))
        decision = Decision(start, end, original, status, random.random() < 0.5, annotator=annotator, scope=scope)
        if status is Status.NORMALISED:
            modern = random.choice(["have", "x", 'a <b> & "c"', "".join(filter(str.isalpha, original)) + "e"])
            decision = decision._replace(modern=modern, kind=kind_of_change(original, modern, document.language))
        made.append(decision)
    kept = [decision for decision in clear_of(document.in_order(), made) if random.random() < 0.5]
    document.decisions = {decision.start: decision for decision in kept + made}

    def passages():
        edges = sorted(random.choice(bounds)[0] for _ in range(random.choice([0, 2, 4]) if bounds else 0))
        for start, following in list(pairwise(edges))[::2]:
            inside = [one for one in document.in_order() if start <= one.start and one.end < following]
            if inside:
                yield inside[0].start, inside[-1].end

    document.reviewed = [Span(*span) for span in passages()]
    document.foreign = [Foreign(*span, "Latin & Greek") for span in passages()]


def assert_reopens(desk, document, format):
    written = desk.write(document, format)
    etree.fromstring(written.encode(), etree.XMLParser(resolve_entities=False))
    reopened = desk.read(written)
    assert reopened.text == document.text
    assert reopened.in_order() == document.in_order()
    assert (reopened.foreign, reopened.reviewed) == (document.foreign, document.reviewed)
    if "ye" not in document.text:  # once an entity has been spelt out, its edges no longer part a word
        assert desk.write(reopened, format) == written
    return written


def canonical(xml):
    xml = xml.replace("&unknown;", "?")
    return etree.tostring(etree.fromstring(xml, etree.XMLParser(resolve_entities="internal")), method="c14n")


@given(plain_texts, tagged_formats, st.randoms(use_true_random=True))
def test_plain_text_and_its_decisions_come_back(desk, text, format, random):
    document = desk.read(text, "a.txt")
    decide_at_random(document, random)
    assert desk.restore(assert_reopens(desk, document, format)) == text


@given(plain_texts, tagged_formats, st.randoms(use_true_random=True))
def test_a_text_with_pages_and_its_decisions_come_back(desk, text, format, random):
    document = desk.read(text, "a.txt")
    document.source = BrokenText(text)
    decide_at_random(document, random)
    assert desk.restore(assert_reopens(desk, document, format)) == text


@given(roots, bodies, tagged_formats, st.randoms(use_true_random=True))
def test_xml_and_its_decisions_come_back(desk, root, body, format, random):
    source = DOCTYPE + root.format(body)
    document = desk.read(source)
    decide_at_random(document, random)
    assert canonical(desk.restore(assert_reopens(desk, document, format))) == canonical(source)
    canonical(desk.write(document, "unmarked"))


@given(bodies, tagged_formats, st.randoms(use_true_random=True))
def test_passages_may_start_and_end_anywhere(desk, body, format, random):
    source = desk.tei(body, DOCTYPE)
    document = desk.read(source)
    decide_at_random(document, random)
    spans = [sorted(random.randint(0, len(document.text)) for _ in range(2)) for _ in range(4)]
    document.reviewed = [Span(*span) for span in spans[:2]]
    document.foreign = [Foreign(*span, "Latin") for span in spans[2:]]
    written = desk.write(document, format)
    assert desk.read(written).in_order() == document.in_order()
    assert canonical(desk.restore(written)) == canonical(source)


@pytest.mark.parametrize(
    "sample",
    [
        "tcp/A10354.xml",
        "other/bodleian-folio-hamlet.xml",
        "other/earlyprint-A12023.xml",
        "other/manuscript-1613.txt",
        "vard2/tagged/AdvertisementsLoyalSubject1603v1.simple.xml",
    ],
)
def test_real_files_go_through_every_format(desk, corpora, sample):
    path, markup = corpora / "samples" / sample, MarkupSettings()
    document = read(path, WordSettings(), markup)
    free = ~document.words.touching(document.decisions.values())
    for start, end in zip(document.words.starts[free].tolist(), document.words.ends[free].tolist(), strict=True):
        if "y" in (original := document.text[start:end]):
            document.decisions[start] = Decision(start, end, original.replace("y", "i"), auto=True)
    outputs = {format: write(document, format, markup) for format in SPELLING_FORMATS}
    for format in (Format.VARD, Format.TEI):
        assert desk.pairs(desk.read(outputs[format])) == desk.pairs(document)
        assert restore(outputs[format], "a.xml", markup) == restore(path.read_bytes(), path.name, markup)
