import pickle

import pytest

from vard.errors import VardError
from vard.formats import MalformedXmlError
from vard.text.decisions import Status
from vard.text.regions import Role
from vard.text.spelling import fold
from vard.text.words import Separator


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ('speci<g ref="char:EOLhyphen"/>ally', "specially"),
        ('hu<g>\u0304</g>\n  <g ref="char:EOLunhyphen"/>\n  <pb/>\n dred', "hūdred"),
        ("speci∣ally", "specially"),
        ('speci\n <lb break="no"/> ally', "specially"),
        ('speci-<lb break="no"/>ally', "specially"),
        ("speci\u00ad <lb/>ally", "specially"),
        ('speci<lb break="no"/><fw>ally</fw><pb/>ally so', "specially so ally"),
        ("one<lb/>two<pb/>three", "one two three"),
        ('<seg rend="decorInit">W</seg>Hen <c>t</c>he <supplied>k</supplied>ing', "when the king"),
        ('y<hi rend="sup">e</hi> w<hi rend="superscript">ch</hi>', "y^e w^ch"),
        ("ab<expan>\n <am><g/></am>\n <ex>sque</ex>\n</expan> <abbr>sayd</abbr>", "absque sayd"),
        ("<choice>\n<abbr>Ma.</abbr>\n<expan>Maiestie</expan>\n</choice>s", "maiesties"),
        ("<choice><sic>beft</sic><corr>best</corr></choice>", "best"),
        ("h<subst><del>o</del><add>a</add></subst>ue", "haue"),
        ("<app><rdg>one</rdg><lem>two</lem></app>", "two"),
        ("<name>Iohn</name><name>Dee</name>", "iohn dee"),
        ("ha<!-- sic -->ue <![CDATA[lo]]>ue ble&#383;&#x17F;e", "haue loue blesse"),
        ('<foreign>vale</foreign> <q xml:lang="la">et <q xml:lang="en-GB">and</q><note>nota</note></q>', "and"),
        ('<q xml:lang="unk">a</q> <q xml:lang="">b</q> <q xml:lang="eng">c</q>', "a b c"),
    ],
)
def test_a_word_is_what_a_reader_sees(desk, body, words):
    assert " ".join(map(fold, desk.words(desk.read_tei(f"<p>{body}</p>")))) == words


def test_blocks_have_their_own_lines_and_notes_follow_them(desk):
    document = desk.read_tei(
        """<head>Of  Loue</head>
        <sp><speaker>Ham.</speaker>
          <l>I ha<note>Marke <hi>this</hi></note>ue
             <name>Rome</name>,</l>
          <l>And more</l></sp>"""
    )
    assert document.text == "Of Loue\n\nHam.\nI haue Rome,\nMarke this\nAnd more"
    assert {region.role: document.text[region.start : region.end] for region in document.regions} == {
        Role.HEADING: "Of Loue",
        Role.PROTECTED: "Ham.",
        Role.NOTE: "Marke this",
        Role.EMPHASIS: "this",
    }


def test_words_may_be_joined_over_a_line_break_but_not_out_of_an_element(desk):
    gaps = desk.read_tei("<l>to<lb/>morrow</l><l>my</l>").words.separators
    assert list(gaps[1:3]) == [Separator.LINE, Separator.BOUNDARY]


def test_fragments_beside_a_gap_are_protected(desk):
    document = desk.read_tei('<p>wor<gap extent="2 letters"><desc>lost</desc></gap> and <gap/> abs<g ref="#que"/></p>')
    assert document.text == "wor•• and ••• abs•"
    assert desk.protected(document) == ["wor••", "•••", "abs•"]


@pytest.mark.parametrize(
    "body",
    [
        "<choice><orig>vpon</orig><reg>upon</reg></choice>",
        "<choice><reg>u</reg><orig>v</orig></choice>pon",
        '<w reg="upon">vpon</w>',
        '<w norm="upon">v<hi>pon</hi></w>',
        '<orig reg="upon">vpon</orig>',
        '<reg orig="vpon">upon</reg>',
    ],
)
def test_an_editors_regularisation_is_a_manual_decision_that_stays_in_the_source(desk, body):
    document = desk.read_tei(f"<p>{body} it</p>")
    assert desk.pairs(document) == [("vpon", "upon")]
    assert [(one.editorial, one.auto) for one in document.in_order()] == [(True, False)]
    assert desk.write(document) == desk.write(document, "tei") == desk.tei(f"<p>{body} it</p>")


def test_tokens_are_spaced_as_prose(desk):
    document = desk.read_tei(
        '<p>\n<w join="right">I</w>\n<w join="left">le</w>\n<w reg="go">go</w><w>&amp;c.</w>\n<pc>,</pc>\n<pc/></p>'
    )
    assert (document.text, desk.words(document)) == ("Ile go&c.,", ["I", "le", "go", "&c."])
    assert [one.status for one in document.in_order()] == [Status.NOT_VARIANT]


def test_the_profile_chooses_how_elements_are_read(desk):
    source = "<doc>ha<x>u</x>e<gloss>see</gloss> it<cut>no</cut></doc>"
    assert desk.read(source, soft=("X",), jump=("gloss",), skipped=("cut",)).text == "haue it\nsee"


def test_the_user_is_told_when_most_is_skipped(desk):
    body = '<p xml:lang="de">vnd so weiter</p>'
    assert "another language" in desk.read_tei(body).notices[0]
    assert desk.words(desk.read_tei(body, languages=("de",))) == ["vnd", "so", "weiter"]
    assert "skipped elements" in desk.read_tei("<p>a <del>long cancelled line</del></p>").notices[0]


def test_other_xml_keeps_its_lines(desk):
    assert desk.read("<doc>\n  one\n  two\n\n  three\n</doc>").text == "one\ntwo\n\nthree"


def test_entities_are_read_and_pass_through(desk):
    prologue = '<!DOCTYPE TEI SYSTEM "tei.dtd" [<!ENTITY th "þ"><!ENTITY firm "Olde &amp; Sonne">]>'
    source = desk.tei("<p>&th;e &firm; caf&eacute; kni&yogh;t a&odd;</p>", prologue)
    document = desk.read(source, entities={"&yogh;": "ȝ"})
    assert document.text == "þe Olde & Sonne café kniȝt a•"
    assert desk.restore(desk.write(desk.decide(document, "þe", "the"))) == source
    assert 'orig="Sonne"' in desk.write(desk.decide(document, "Sonne", "Son"))


def test_external_entities_and_dtds_are_not_read(desk, saved):
    dtd, text = saved("a.dtd", '<!ENTITY inner "secret">'), saved("b.txt", "secret")
    prologue = f'<!DOCTYPE TEI SYSTEM "{dtd.as_uri()}" [<!ENTITY outer SYSTEM "{text.as_uri()}">]>'
    source = desk.tei("<p>&inner; &outer;</p>", prologue)
    assert desk.read(source).text == "• •"
    assert desk.write(desk.read(source)) == source


@pytest.mark.parametrize("doctype", ['SYSTEM "{}"', '[<!ENTITY % set SYSTEM "{}"> %set;]'])
@pytest.mark.parametrize("declarations", ['<!ENTITY inner "secret">', "<!ELEMENT p - O (#PCDATA)>"])
def test_what_an_external_dtd_holds_makes_no_difference(desk, saved, doctype, declarations):
    prologue = f"<!DOCTYPE TEI {doctype.format(saved('a.dtd', declarations).as_uri())}>"
    assert desk.read(desk.tei("<p>haue &inner;</p>", prologue)).text == "haue •"


def test_repeated_ids_are_no_reason_to_refuse_a_file(desk):
    assert desk.read_tei('<w xml:id="a">I</w> <w xml:id="a">haue</w>').text == "I haue"


def test_runaway_entities_are_refused(desk):
    levels = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(10))
    with pytest.raises(VardError, match=r"a\.xml: its entities expand"):
        desk.read(f'<!DOCTYPE a [<!ENTITY e0 "ha">{levels}]><a>&e10;</a>')


@pytest.mark.parametrize("depth", [300, 5000])
def test_deep_nesting_is_refused(desk, depth):
    with pytest.raises(VardError, match=r"a\.xml: line 1: elements are nested"):
        desk.read("<hi>" * depth + "</hi>" * depth)


def test_malformed_xml_gets_its_place_and_a_way_on(desk):
    source = "<doc>\n<p>I haue</q>\n</doc>"
    with pytest.raises(MalformedXmlError, match=r"a\.xml: line 2, column \d+: .*--tagged-text") as caught:
        desk.read(source)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)
    document = desk.read(source, as_tagged_text=True)
    assert desk.words(document) == ["I", "haue"]
    assert desk.restore(desk.write(document)) == source


def test_our_own_file_cut_short_is_refused(desk):
    written = desk.write(desk.decide(desk.read("I haue it", "a.txt"), "haue", "have"))
    with pytest.raises(MalformedXmlError):
        desk.read(written[:-9])


def test_a_declared_encoding_and_line_ends_are_followed(desk):
    document = desk.read('<?xml version="1.0" encoding="ISO-8859-2"?>\r\n<p>żona</p>\r\n'.encode("iso-8859-2"))
    assert desk.write(document) == '<?xml version="1.0" encoding="UTF-8"?>\r\n<p>żona</p>\r\n'


@pytest.mark.parametrize(
    ("root", "text"),
    [
        (' xml:lang="de"', ""),
        ("", ' xml:lang="de-1901"'),
        (' xml:lang="en"', ' xml:lang="DE"'),
        (' lang="de"', ' lang="und"'),
    ],
)
def test_with_no_language_listed_the_file_gives_its_own(desk, root, text):
    body = '<p>vnd</p><p xml:lang="de">so</p><p xml:lang="en">and</p><group><text xml:lang="la">et</text></group>'
    if "de" not in text.lower():
        body = body.partition("<group>")[0]
    assert desk.words(desk.read(f"<TEI{root}><text{text}>{body}</text></TEI>", languages=())) == ["vnd", "so"]


def test_the_english_profile_does_not_take_the_language_of_the_file(desk):
    assert desk.words(desk.read('<TEI xml:lang="de"><text>vnd <q xml:lang="enm">hem</q></text></TEI>')) == ["hem"]


@pytest.mark.parametrize(
    ("root", "entity", "after"),
    [
        ("TEI", "haue it", " &#10;"),
        ("TEI", "haue it", "&#10; "),
        ("TEI", "haue ", "&#10; &#9; "),
        ("doc", "haue it", " &#10;"),
        pytest.param(
            "doc",
            "haue it&#10;",
            "\n",
            marks=pytest.mark.xfail(reason="line ends on both sides of an entity's edge count as one", strict=True),
        ),
    ],
)
@pytest.mark.parametrize("format", ["vard", "tei"])
def test_white_space_beside_an_entity_reopens_the_same(desk, root, entity, after, format):
    document = desk.read(f'<!DOCTYPE {root} [<!ENTITY e "{entity}">]><{root}><p>we &e;{after}now</p></{root}>')
    assert desk.read(desk.write(desk.decide(document, "haue", "have"), format)).text == document.text
