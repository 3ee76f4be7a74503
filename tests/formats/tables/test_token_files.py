"""CoNLL-U and vertical files."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vard.errors import VardError
from vard.text.words import Separator


def conllu(*rows):
    return "".join(f"{row[0]}\t{row[1]}\t_\tPRON\t_\t_\t_\t_\t_\t{row[2]}\n" if row else "\n" for row in rows)


def miscs(text):
    return [line.split("\t")[9] for line in text.split("\n") if "\t" in line]


TREEBANK = "# text = I haue kynges'.\n" + conllu(
    ("1", "I", "_"),
    ("2", "haue", "Gloss=olde"),
    ("2.1", "haue", "_"),
    ("3-4", "kynges'", "SpaceAfter=No"),
    ("3", "kynges", "_"),
    ("4", "'", "_"),
    ("5", ".", "_"),
    (),
    ("1", "shalbe", "_"),
    (),
)
VERTICAL = (
    '<text id="olde">\n<s>\nI\tPRON\nhaue\tVERB\n&amp;\tCC\n<hi>\nshalbe\tAUX\n</hi>\n</s>\n<s>\nso\n</s>\n</text>\n'
)


@pytest.mark.parametrize("name", ["a.conllu", "a.txt"])
def test_only_the_forms_of_a_treebank_are_read(desk, name):
    document = desk.read(TREEBANK, name)
    assert document.text == "I haue kynges'.\n\nshalbe"
    assert document.words.separators.min() >= Separator.BOUNDARY
    for old, new in [("haue", "have"), ("kynges'", "kings'"), ("shalbe", "shall be")]:
        desk.decide(document, old, new)
    written = desk.write(document, "unmarked")
    assert miscs(written) == [
        *("_", "Gloss=olde|Norm=have", "_", "SpaceAfter=No|Norm=kings'", "Norm=kings", "_", "_", "Norm=shall be")
    ]
    again = desk.read(written, name)
    assert (desk.pairs(again), desk.write(again, "unmarked")) == (desk.pairs(document), written)
    again.decisions.clear()
    assert desk.write(again, "unmarked") == TREEBANK


def test_a_treebank_teaches_its_norms_and_not_its_numbers(desk, labelled):
    document = labelled("a.conllu", conllu(("1", "vp", "Norm=up"), ("2", "hee", "_")))
    assert (desk.pairs(document), desk.stretches(document, document.reviewed)) == ([("vp", "up")], ["vp"])


def test_a_change_to_two_tokens_is_shared(desk):
    document = desk.read(conllu(("1", "selfe", "SpaceAfter=No"), ("2", "-loue", "_")), "a.conllu")
    written = desk.write(desk.decide(document, "selfe-loue", "self-love"), "unmarked")
    assert miscs(written) == ["SpaceAfter=No|Norm=self", "Norm=-love"]


def test_a_damaged_treebank_is_refused(desk):
    with pytest.raises(VardError, match=r"line 4: CoNLL-U has ten fields .* it has 3"):
        desk.read(TREEBANK[: TREEBANK.index("2.1") + 10], "a.conllu")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [("a.conllu", conllu(("1", "_", "_")), "most forms are _"), ("a.vrt", "1\thaue\n", "must come first")],
)
def test_a_file_without_words_says_why(desk, name, text, cause):
    assert cause in desk.read(text, name).notices[0]


@pytest.mark.parametrize("name", ["a.vrt", "a.txt", "a.xml"])
def test_a_vertical_file_gains_a_column(desk, labelled, name):
    source = VERTICAL if name == "a.vrt" else VERTICAL.replace("so\n", "so\t\n").replace("so\t", "so\tADV")
    document = desk.read(source, name)
    assert document.text == "I haue & shalbe\n\nso"
    written = desk.write(desk.decide(document, "haue", "have"), "unmarked")
    assert written.startswith('<text id="olde">\n<s>\nI\tPRON\tI\nhaue\tVERB\thave\n&amp;\tCC\t&amp;\n<hi>\n')
    assert [line.count("\t") for line in written.split("\n") if line.startswith("so")] == [2]
    assert (desk.pairs(labelled(name, source)), desk.pairs(labelled(name, written))) == ([], [("haue", "have")])


def test_a_tagger_s_output_is_vertical_without_tags(desk):
    assert desk.read("I\tPRON\tI\nhaue\tVBP\thave\n.\tSENT\t.\n", "a.txt").text == "I haue."


def test_lemmas_are_not_modern_forms(desk, labelled):
    assert desk.pairs(labelled("a.vrt", "The\tthe\nbookes\tbook\n")) == []


def test_a_declared_column_is_written_once(desk):
    document = desk.read("<!-- #vrt positional-attributes: word pos -->\nhaue\tV\n", "a.vrt")
    written = desk.write(desk.decide(document, "haue", "have"), "unmarked")
    assert written == "<!-- #vrt positional-attributes: word pos norm -->\nhaue\tV\thave\n"
    assert desk.write(desk.read(written, "a.vrt"), "unmarked") == written


FORMS = st.lists(st.sampled_from(["haue", "é", "<", "&", ",", "[", "]", "#", "'t", "a b", "|", "_"]), max_size=8)


@given(FORMS, st.sampled_from(["a.conllu", "a.vrt"]), st.sampled_from(["\n", "\r\n", "\r"]))
def test_any_tokens_come_back_and_their_tagged_text_reopens(desk, forms, name, end):
    forms = ["vp", *forms]
    rows = [(number, form, "_") for number, form in enumerate(forms, 1)]
    text = (conllu(*rows) if name == "a.conllu" else "".join(f"{form}\tX\n" for form in forms)).replace("\n", end)
    document = desk.decide(desk.read(text, name), "vp", "up")
    expected = "".join(f"{form}\tX\t{form.replace('vp', 'up')}{end}" for form in forms)
    assert desk.write(document, "unmarked") == (
        text.replace(f"_{end}", f"Norm=up{end}", 1) if name == "a.conllu" else expected
    )
    for format in ("vard", "tei"):
        again = desk.read(tagged := desk.write(document, format), name)
        assert (desk.pairs(again), desk.restore(tagged)) == ([("vp", "up")], document.text)
