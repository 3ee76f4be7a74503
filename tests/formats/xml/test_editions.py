"""What an editor added to a text in XML."""

import pytest

from vard.errors import VardError
from vard.text.decisions import Decision, Status
from vard.text.regions import Foreign, Role
from vard.text.spelling import fold


@pytest.mark.parametrize(
    "added",
    [
        '<note resp="#ed">Pulter grete</note>',
        "<note type='textual'><q xml:lang='en'>grete</q><gap/></note>",
        '<note type="footnote" resp="#LK"><w norm="great">grete</w></note>',
        '<note type="gloss">grete</note>',
        "<note>MS has <mentioned>grete</mentioned></note>",
        "<note>4 grete] greate</note>",
        "<mentioned>grete</mentioned>",
        '<witDetail wit="#B">grete</witDetail>',
        '<app from="#a"><lem>grete</lem></app>',
        '<div type="textual_notes"><p>grete</p></div>',
    ],
)
def test_an_editors_note_is_shown_but_holds_no_words(desk, added):
    document = desk.read_tei(f"<p>Hee was a kinge of renowne {added}</p>")
    assert "grete" in document.text
    assert " ".join(desk.words(document)) == "Hee was a kinge of renowne"
    assert (document.decisions, document.notices) == ({}, [])
    notes = [region for region in document.regions if region.role is Role.NOTE]
    assert ["grete" in note for note in desk.stretches(document, notes)] == [True] * added.startswith("<note")


@pytest.mark.parametrize(
    "said",
    [
        "",
        'place="margin" n="*"',
        'type="marginal"',
        'type="authorial" resp="#JM"',
        'resp="#author"',
        'type="gloss" place="margin"',
        'type="comment" hand="#h2"',
    ],
)
def test_the_authors_own_note_is_old_text(desk, said):
    assert desk.words(desk.read_tei(f"<p>so<note {said}>grete</note></p>")) == ["so", "grete"]


def test_settings_name_elements_by_attribute(desk):
    body = '<p>a <seg ana="#x #Mod">b</seg> <seg ana="#x">c</seg> <add hand="h2">d</add> <add hand="h1">e</add></p>'
    assert desk.read_tei(body, skipped=("teiHeader", "seg[ana=mod]")).text == "a c d e"
    assert desk.words(desk.read_tei(body, editorial=("*[@hand]", "!add[@hand='*1']"))) == list("abce")
    with pytest.raises(VardError, match=r"like note or note\[type=editorial\]"):
        desk.read_tei(body, skipped=("seg[ana",))


def test_the_user_is_told_when_most_is_an_editors(desk):
    assert "an editor's" in desk.read_tei('<p>a<note resp="#ed">a long note</note></p>').notices[0]


@pytest.mark.parametrize("format", ["vard", "tei"])
@pytest.mark.parametrize(
    "parts",
    [
        '<w part="I">bee</w><pb/><w part="F">gun</w>',
        '<w part="I">b</w>\n <w part="M">ee</w> <lb/>\n <w part="F">gun</w>',
        '<w part="I">bee-</w> <lb/> <w part="F">gun</w>',
        '<w part="I">bee</w>\n<pc>-</pc>\n<lb/>\n<w part="F">gun</w>',
        '<w part="I">bee</w><note><w>see</w></note><pb/><w part="F">gun</w>',
    ],
)
def test_the_parts_of_a_token_are_one_word(desk, parts, format):
    source = desk.tei(f"<p><w>haue</w> {parts} <w>it</w></p>")
    document = desk.read(source)
    assert ([fold(word) for word in desk.words(document)[:3]], desk.protected(document)) == (
        ["haue", "beegun", "it"],
        [],
    )
    written = desk.write(desk.decide(document, desk.words(document)[1], "begun"), format)
    assert desk.read(written).decisions == document.decisions
    assert desk.restore(written) == source


@pytest.mark.parametrize(
    "body",
    [
        '<l><w part="I">bee</w></l><l><w part="F">gun</w> <w>it</w></l>',
        '<w part="I">bee</w> <w>it</w> <w part="F">gun</w>',
        '<w part="Y">bee</w> <w part="N">it</w> <w part="F">gun</w>',
    ],
)
def test_parts_that_do_not_adjoin_are_protected(desk, body):
    assert desk.protected(desk.read_tei(body)) == ["bee", "gun"]


@pytest.mark.parametrize(("first", "last"), [("be", "gun"), ("begun", "begun"), ("begun", ""), ("be", "")])
def test_an_editors_form_may_be_on_any_part(desk, first, last):
    document = desk.read_tei(f'<w part="I" norm="{first}">bee</w><w part="F" norm="{last}">gun</w>')
    assert desk.pairs(document) == [("beegun", "begun")]


@pytest.mark.parametrize("status", list(Status))
def test_a_decision_with_no_room_for_an_element_is_an_instruction(desk, status):
    document = desk.read_tei("<p><ex>pounde sterlinge</ex></p>")
    modern = "pound?>" if status is Status.NORMALISED else "pounde"
    document.decisions[0] = Decision(0, 6, modern, status, annotator="A. B")
    written = desk.write(document, "tei")
    assert "<ex><?vard start " in written
    assert desk.read(written).decisions == document.decisions


@pytest.mark.parametrize("body", ["<w>prorata</w>", "<choice><abbr>pr</abbr><expan>pro</expan></choice>rata"])
def test_a_passage_with_no_room_for_an_element_is_an_instruction(desk, body):
    document = desk.read_tei(f"<p>{body}</p>")
    document.foreign = [Foreign(1, 5, "Latin")]
    written = desk.write(document, "tei")
    assert "<w>p<foreign" not in written
    assert "</abbr><foreign" not in written
    assert desk.read(written).foreign == document.foreign
