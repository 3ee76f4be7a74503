import pytest

from vard.text.decisions import Kind, Status
from vard.text.regions import Foreign

HAVE = '<normalised auto="true" orig="haue">have</normalised>'


@pytest.mark.parametrize("name", ["a.txt", "a.xml"])
def test_tagged_text_needs_no_root(desk, name):
    tagged = f'<P 1>I {HAVE} bread & <replaced orig="wyne">wine</replaced>\r\n<notvariant a_id="ab">Dee</notvariant>'
    document = desk.read(tagged, name)
    assert document.text == desk.restore(tagged, name) == "<P 1>I haue bread & wyne\r\nDee"
    assert [(one.modern, one.status, one.auto, one.annotator) for one in document.in_order()] == [
        ("have", Status.NORMALISED, True, ""),
        ("wine", Status.NORMALISED, False, ""),
        ("Dee", Status.NOT_VARIANT, False, "ab"),
    ]


@pytest.mark.parametrize(
    "tagged",
    [
        '<join original="to[lb]morow">tomorrow</join>',
        '<join orig="to[lb]morow"><normalised orig="tomorow" auto="false">tomorrow</normalised></join>',
        '<normalised orig="tomorow" auto="false"><join original="to[lb]morow">tomorrow</join></normalised>',
        '<notvariant><join original="to[lb]morow">tomorrow</join></notvariant>',
    ],
)
def test_a_join_nests_either_way(desk, tagged):
    document = desk.read(tagged)
    assert desk.pairs(document) == [("to\nmorow", "tomorrow")]
    assert [one.kind for one in document.in_order()] == [Kind.JOIN]


def test_a_bare_ampersand_and_an_undeclared_prefix_do_not_cost_a_file_its_structure(desk):
    tagged = f'<?xml version="1.0"?><doc><vard:partition seq="1">{HAVE} & more &c;</vard:partition></doc>'
    document = desk.read(tagged)
    assert desk.restore(tagged) == '<?xml version="1.0"?><doc>haue & more &c;</doc>'
    assert desk.write(document, "unmarked") == '<?xml version="1.0"?><doc>have &amp; more &amp;c;</doc>'
    assert "&amp;" in document.notices[0]


def test_tags_may_be_renamed(desk):
    tags = {"normalised_tag": "reg", "normalised_original_attribute": "was"}
    document = desk.read(f'<reg was="vp" auto="false">up</reg> {HAVE}', "a.txt", tags=tags)
    assert desk.pairs(document) == [("vp", "up"), ("haue", "have")]
    assert '<reg was="haue" auto="true">have</reg>' in desk.write(document, tags=tags)


def test_a_foreign_passage_may_span_lines(desk):
    document = desk.read('so <foreign lang="Latin">pro\ntempore</foreign>', "a.txt")
    assert document.foreign == [(3, 14, "Latin")]


@pytest.mark.parametrize("format", ["vard", "tei"])
@pytest.mark.parametrize(
    "tagged",
    [
        HAVE,
        '<foreign lang="Latin"><notvariant a_id="ab">haue</notvariant></foreign>',
        '<choice><orig><c>h</c>aue</orig><reg resp="#ab" change="vard:spelling vard:manual">have</reg></choice>',
        '<w norm="have" resp="#vard" change="vard:spelling">haue</w>',
    ],
)
def test_tags_in_a_skipped_element_are_kept(desk, tagged, format):
    source = desk.tei(f"<p>I <del>{tagged}</del> had it once</p>")
    document = desk.read(source)
    assert (document.text, document.decisions) == ("I had it once", {})
    assert "kept but not shown" in document.notices[0]
    written = desk.write(document, format)
    shown, expected = desk.read(written, skipped=("teiHeader",)), desk.read(source, skipped=("teiHeader",))
    assert (shown.decisions, shown.foreign) == (expected.decisions, expected.foreign)
    assert len(shown.decisions) == 1
    assert desk.restore(written) == desk.restore(source)
    assert desk.write(desk.read(written), format) == written


def test_a_change_in_a_skipped_element_reaches_the_unmarked_text(desk):
    assert desk.write(desk.read(f"<doc><del>{HAVE}</del></doc>"), "unmarked") == "<doc><del>have</del></doc>"


@pytest.mark.parametrize(
    "own",
    [
        '<variant wit="B" n="3">loue</variant>',
        '<variant type="scribal">loue</variant>',
        '<notvariant xml:id="a">loue</notvariant>',
        "<variant><reading>loue</reading></variant>",
        "<variant/>",
        '<x:variant xmlns:x="urn:x">loue</x:variant>',
        '<join target="#a" orig="lo ue">loue</join>',
        '<normalised orig="luf" by="ed">loue</normalised>',
        '<replaced orig="luf" hand="2">loue</replaced>',
        '<foreign lang="Latin" hand="2">vale</foreign>',
        '<foreign lang="lat">vale</foreign>',
    ],
)
def test_a_sources_own_elements_are_not_taken_for_vard_2s(desk, own):
    source = f"<doc>I haue {own}</doc>"
    document = desk.read(source)
    assert (document.decisions, document.foreign) == ({}, [])
    desk.decide(document, "haue", "have")
    assert desk.write(document, "unmarked") == source.replace("haue", "have")
    if "loue" in own:
        desk.decide(document, "loue", "loue", status=Status.VARIANT)
    for format in ("vard", "tei"):
        written = desk.write(document, format)
        assert desk.restore(written) == source
        assert desk.read(written).decisions == document.decisions


def test_a_language_that_a_person_gave_as_a_code_comes_back(desk):
    document = desk.read("<doc>pro rata</doc>")
    document.foreign = [Foreign(0, 8, "la")]
    assert desk.read(desk.write(document)).foreign == document.foreign


def test_teis_own_join_and_tags_in_comments_are_not_ours(desk):
    source = desk.tei(f'<join target="#a #b"><desc>x</desc></join><!-- {HAVE} -->')
    assert desk.restore(source) == source
