import gzip
import io
import zipfile

import pytest

from vard.errors import VardError
from vard.formats.decoding import decode, is_packed
from vard.text.spelling import fold

TRANSITIONAL = (
    "http://schemas.openxmlformats.org/wordprocessingml/2006/main",
    "http://schemas.openxmlformats.org/officeDocument/2006/relationships",
)
STRICT = ("http://purl.oclc.org/ooxml/wordprocessingml/main", "http://purl.oclc.org/ooxml/officeDocument/relationships")
UP = '<w:vertAlign w:val="superscript"/>'
STYLES = f"""
<w:style w:styleId="Up"><w:rPr>{UP}</w:rPr></w:style>
<w:style w:styleId="Brevigraph"><w:basedOn w:val="Up"/></w:style>
<w:style w:styleId="Cut"><w:basedOn w:val="Cut"/><w:rPr><w:strike/></w:rPr></w:style>
<w:style w:styleId="Aside"><w:rPr><w:vanish/></w:rPr></w:style>
<w:style w:styleId="Fn"><w:name w:val="footnote reference"/><w:rPr>{UP}</w:rPr></w:style>"""
RTF_HEAD = (
    rb"{\rtf1\ansi\ansicpg1252\deff0{\fonttbl{\f0\fcharset0 Times;}{\f1\fcharset161{\*\panose 02}Times Greek;}"
    rb"{\f2\fcharset2 Symbol;}{\f3\fcharset128 Mincho;}{\f4\fcharset77 Geneva;}}"
    rb"{\stylesheet{\s0 Normal;}{\*\cs5\super Up;}{\*\cs6\strike Cut;}{\*\cs7\super footnote reference;}}"
)


def docx(body, notes="", dialect=TRANSITIONAL):
    namespace, kinds = dialect

    def links(**parts):
        listed = "".join(f'<Relationship Type="{kinds}/{kind}" Target="{to}"/>' for kind, to in parts.items())
        return f"<Relationships>{listed}</Relationships>"

    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("_rels/.rels", links(officeDocument="word/document.xml"))
        archive.writestr("word/_rels/document.xml.rels", links(styles="styles.xml", footnotes="/word/footnotes.xml"))
        for part, inside in {"document": f"<w:body>{body}</w:body>", "styles": STYLES, "footnotes": notes}.items():
            archive.writestr(f"word/{part}.xml", f'<w:{part} xmlns:w="{namespace}">{inside}</w:{part}>')
    return file.getvalue()


def r(text, formatting=""):
    return f"<w:r><w:rPr>{formatting}</w:rPr>{text if text.startswith('<') else f'<w:t>{text}</w:t>'}</w:r>"


def p(*runs):
    return f"<w:p>{''.join(runs)}</w:p>"


def styled(name):
    return f'<w:rStyle w:val="{name}"/>'


def field(*steps):
    return "".join(r(f'<w:fldChar w:fldCharType="{step}"/>') if step.isalpha() else step for step in steps)


def rtf(body):
    return RTF_HEAD + body.encode("latin-1") + b"}"


def text_of(data):
    return decode(data, "a").text.removesuffix("\n")


RAISERS = [
    lambda a, b, c: docx(p(r(a), r(b, UP), r(c))),
    lambda a, b, c: docx(p(r(a), *(r(letter, styled("Brevigraph")) for letter in b), r(c)), dialect=STRICT),
    lambda a, b, c: docx(p(r(a), r(b, '<w:position w:val="6"/>'), r(c))),
    lambda a, b, c: rtf(rf"{a}{{\super {b}}}{c}"),
    lambda a, b, c: rtf(rf"{a}\super {b}\nosupersub {c}"),
    lambda a, b, c: rtf(rf"{a}{{\cs5 {b}}}{c}"),
    lambda a, b, c: rtf(rf"{a}\up6 {b}\up0 {c}"),
]


@pytest.mark.parametrize("raiser", RAISERS)
@pytest.mark.parametrize(
    "parts",
    [
        ("to y", "m", " all"),
        ("w", "th", "out"),
        ("M", "R", " Hill"),
        ("at", "q", "ue"),
        ("M", "r.", " Hill"),
        ("Ma", "tie's", " will"),
        ("y", "e king", " said"),
        ("I haue ", "not", " paid"),
        ("the 20", "th", " day"),
        ("y", "[e]", " king"),
    ],
)
def test_raised_letters_give_the_same_words_as_in_tei(desk, raiser, parts):
    def keys(document):
        return list(map(fold, desk.words(document)))

    document = desk.read(raiser(*parts), "a")
    assert keys(document) == keys(desk.read_tei('<p>{}<hi rend="sup">{}</hi>{}</p>'.format(*parts)))
    for format in ("vard", "tei"):
        written = desk.write(document, format)
        assert keys(desk.read(written)) == keys(document)
        assert desk.restore(written) == document.text


@pytest.mark.parametrize("raiser", RAISERS)
@pytest.mark.parametrize(
    "parts", [("loue", mark, " Moses") for mark in ("12", "1,2", "*", "3a", "[4]")] + [("loue ", "b", "Moses")]
)
def test_a_typed_note_mark_is_no_part_of_a_word(desk, raiser, parts):
    assert desk.words(desk.read(raiser(*parts), "a")) == ["loue", "Moses"]


@pytest.mark.parametrize(
    "data",
    [
        *(
            docx(p(r("I haue "), r("not", formatting), r(" paid")))
            for formatting in ("<w:strike/>", "<w:dstrike/>", "<w:vanish/>", styled("Cut"), styled("Aside"))
        ),
        docx(p(r("I haue"), r(" not ", "<w:strike/>"), r("paid"))),
        docx(p(r("I haue "), f"<w:del>{r('<w:delText>not </w:delText>')}</w:del>", r("paid"))),
        docx(p('<w:pPr><w:pStyle w:val="Cut"/></w:pPr>', r("I haue paid", '<w:strike w:val="0"/>'), r(" not"))),
        *(rtf(rf"I haue {{\{word} not}} paid") for word in ("strike", "striked1", "v", "deleted", "cs6")),
        rtf(r"I haue \strike not \strike0 paid"),
        rtf(r"I haue \v not \plain paid"),
        rtf(r"I haue {\deleted not\par{\footnote a note}}paid"),
    ],
    ids=range(16),
)
def test_what_is_struck_out_hidden_or_deleted_is_left_out(data):
    assert text_of(data) == "I haue paid"
    assert "left out" in decode(data, "a").notices[0]


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (p(r('<w:t>one</w:t><w:br w:type="page"/><w:t>two</w:t><w:br w:type="column"/><w:t>3</w:t>')), "one\ntwo\n3"),
        (p("<w:pPr><w:tabs><w:tab/></w:tabs><w:sectPr/></w:pPr>", r("one")) + p(r("two")), "one\ntwo"),
        (p(r("<w:t>to</w:t><w:noBreakHyphen/><w:t>mor</w:t><w:softHyphen/><w:t>ow</w:t>")), "to\u2011mor\u00adow"),
        (p(r('<w:sym w:font="Symbol" w:char="F061"/><w:sym w:font="Wingdings" w:char="F046"/>')), "α☞"),
        (p(r('<w:sym w:font="Junicode" w:char="A751"/><w:sym w:font="Webdings" w:char="0041"/>')), "ꝑ\uf041"),
        (p(r("logo\uf056", '<w:rFonts w:ascii="Symbol"/>')), "λογος"),
        (p(field("begin", r(r'<w:instrText>SYMBOL 98 \f "Symbol"</w:instrText>'), "end")), "β"),
        (p(field("begin", field("begin", "separate", r("no"), "end"), "separate", r("yes"), "end")), "yes"),
        (p('<w:pPr><w:framePr w:dropCap="drop"/></w:pPr>', r("W")) + p(r("hen")), "When"),
        (p("<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>", r("one ")) + p(r("line")), "one line"),
        (f"<w:tr><w:trPr><w:del/></w:trPr><w:tc>{p(r('gone'))}</w:tc></w:tr>" + p(r("kept")), "kept"),
    ],
)
@pytest.mark.parametrize("dialect", [TRANSITIONAL, STRICT])
def test_word(body, text, dialect):
    assert text_of(docx(body, dialect=dialect)) == text


def test_notes_in_word():
    notes = "".join(
        f'<w:footnote w:id="{number}">{p(r(mark, styled("Fn")), r(text))}</w:footnote>'
        for number, mark, text in [(1, "<w:footnoteRef/>", " first"), (2, "a", " second"), (3, "b", " third")]
    )
    body = p(
        r("loue"),
        r('<w:footnoteReference w:id="1"/>', styled("Fn")),
        r(" haue"),
        r('<w:footnoteReference w:customMarkFollows="1" w:id="2"/><w:t>a</w:t>', UP),
        r('<w:footnoteReference w:id="3"/>', "<w:strike/>"),
    )
    assert text_of(docx(body, notes)) == "loue haue{a}\nfirst\n{a} second"


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (r"a\page b\column c\sect d\line e\cell f", "a\nb\nc\nd\ne\nf"),
        (r"to\_mor\-ow\~\{\\\}\emdash", "to\u2011mor\u00adow\u00a0{\\}—"),
        (r"{\f1 \'eb\'fc\'e3\'ef\'f2} \'e9 {\f4 \'8e} {\f3 \'95\'5c}", "λόγος é é 表"),
        (r"\u955\'3f\u972?{\uc2\u947\'83\'c1}{\uc0\u959}\u962 ?s", "λόγοςs"),
        (r"\u-10187?\u-9216?", "𝐀"),
        (r"{\f2 ab\u-3993?}", "αβγ"),
        (r'{\field{\*\fldinst SYMBOL 97 \\f "Symbol"}{\fldrslt\f2 }} b', "α b"),
        (r'{\field{\*\fldinst HYPERLINK "x"}{\fldrslt here}}', "here"),
        (r"{\upr{?}{\*\ud{\u383?}}}o", "ſo"),
        (r"a{\pict\bin2 }}}{\*\unknown b}{\header c}{\*\annotation d}e", "ae"),
        (r"one {\shp{\*\shpinst{\sp{\sn x}}{\shptxt box}}{\shprslt box}}two\par", "one two\nbox"),
        (r"a\chftn{\footnote\ftnalt end} y{\super e}\chftn{\*\footnote\chftn  foot}.", "a yᵉ.\nfoot\nend"),
        (r"loue{\super a}{\footnote{\cs7 a} note}", "loue{a}\n{a} note"),
    ],
)
def test_rtf(body, text):
    assert text_of(rtf(body)) == text


def test_the_code_page_of_an_rtf_file():
    assert text_of(rb"{\rtf1\ansi\ansicpg1253 \'eb\'fc\'e3\'ef\'f2}") == "λόγος"
    assert text_of(rb"{\rtf1\mac lou\'d5d}") == "lou’d"


@pytest.mark.parametrize(
    ("data", "cause"),
    [(rtf("haue")[:-1], "cut short"), (rtf("{" * 2000), "nested"), (docx("<w:p>"), "damaged")],
    ids=range(3),
)
def test_a_damaged_file_is_refused(data, cause):
    with pytest.raises(VardError, match=cause):
        decode(data, "a")


def test_containers_are_more_than_their_characters():
    assert all(map(is_packed, [docx(""), docx("", dialect=STRICT), rtf(""), gzip.compress(b"a")]))
