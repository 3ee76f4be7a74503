import pytest

from vard.text.decisions import Kind, Status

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


def test_a_change_in_the_header_is_put_back_with_a_notice(desk):
    document = desk.read(f"<TEI><teiHeader>{HAVE}</teiHeader><text>{HAVE}</text></TEI>")
    assert desk.pairs(document) == [("haue", "have")]
    assert "1 tagged word" in document.notices[0]


def test_teis_own_join_and_tags_in_comments_are_not_ours(desk):
    source = desk.tei(f'<join target="#a #b"><desc>x</desc></join><!-- {HAVE} -->')
    assert desk.restore(source) == source
