import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from vard import Normaliser, formats
from vard.cli import main

TEXT = "The olde man wente home, & 'tis saide that I hurt my selfe. Light the candle, good Kate!\n\n"
TEXT += "It shalbe con-\ntinued."
XML = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body><sp><speaker>Kate</speaker>
<l>The <hi>olde man</hi> wen<note>a glosse</note>te home. <hi>L</hi>ight the</l>
<l>candle, <choice><orig>goode</orig><reg>good</reg></choice> <w>sirre</w> <foreign xml:lang="la">in pace</foreign>.</l>
</sp></body></text></TEI>"""
NAMES = {"conllu": "out.conllu", "tei": "out.xml", "vrt": "out.vrt", "tsv": "out.tsv"}


def annotate(*arguments):
    assert main(["annotate", *arguments]) == 0


def change(name, old, new):
    text, count = re.subn(old, new, Path(name).read_text(encoding="utf-8"), count=1)
    assert count
    Path(name).write_text(text, encoding="utf-8")


def retag(name):
    """The lemma of *candle*, its tag, and the modern form of *olde*."""
    change(name, r'(?:(?<=\t)candle(\t)NOUN|(?<=lemma=")candle(" pos=")NOUN)', r"taper\1\2PROPN")
    change(name, r'(?<=[\t="])old(?=\told|"|\|)', "auld")


def token(annotated, original):
    return next(one for one in annotated.tokens if one.original == original)


def kept_files():
    return {path.name for path in Path().iterdir()} - {"a.txt", "a.xml", *NAMES.values()}


def test_conllu_keeps_the_original_and_its_offsets(english):
    lines = english.annotate(TEXT).to_format("conllu").splitlines()
    rows = [line.split("\t") for line in lines if line[:1].isdigit()]
    assert all(len(row) == 10 for row in rows)
    assert "# text = The olde man wente home, & 'tis saide that I hurt my selfe." in lines
    assert [row[:4] for row in rows[7:10]] == [
        ["8-9", "'tis", "_", "_"],
        ["8", "it", "it", "PRON"],
        ["9", "is", "be", "AUX"],
    ]
    assert re.fullmatch(r"Confidence=\d+\|Norm=old\|Stamp=\w{4}-\w{4}-t\|TokenRange=4:8", rows[1][9])


def test_each_line_is_one_token():
    Path("a.txt").write_text("my\nselfe\nshalbe\nall be it\n.\nMr.\n\n\n•\n&c\n")
    annotate("a.txt", "--tokens", "-o", "out.tsv")
    rows = [line.split("\t")[:2] for line in Path("out.tsv").read_text(encoding="utf-8").splitlines()[1:]]
    assert rows == [
        *(["1", form] for form in ("my", "selfe", "shalbe", "all be it", ".", "Mr.")),
        ["2", "•"],
        ["2", "&c"],
    ]


def test_text_stays_text_in_a_vertical_file_and_a_table(english):
    annotated = english.annotate('Pay 3 < 4 & = "so"')
    assert {"&lt;", "&amp;"} <= {line.split("\t")[0] for line in annotated.to_format("vrt").splitlines()}
    assert "\t'=\t'=\t" in annotated.to_format("tsv")


def test_tei_has_sentences_and_tokens_around_the_markup(english):
    Path("a.xml").write_text(XML)
    written = english.annotate_file("a.xml").to_format("tei")
    root = etree.fromstring(written.encode())
    assert formats.restore(written.encode(), "out.xml", english.pipeline.markup).decode() == XML
    assert [(w.text, w.get("part")) for w in root.iter("{*}w") if w.get("lemma") == "go"] == [("wen", "I"), ("te", "F")]
    assert next(w for w in root.iter("{*}w") if w.text == "sirre").get("pos") == "NOUN"
    assert not root.xpath("//*[local-name()='s']//*[local-name()='s']")
    assert all(w.xpath("ancestor::*[local-name()='s']") for w in root.iter("{*}w", "{*}pc"))


@settings(max_examples=25)
@given(
    st.lists(
        st.sampled_from(
            ["loue", "'tis", " ", "\n", "\r\n\r\n", ".", "&", "<", "\f", "my selfe", "•", "|", '"', "_", "é", "-"]
        )
    )
)
def test_any_text_comes_back_from_tei_and_no_format_finds_false_corrections(english, pieces):
    annotated, pipeline = english.annotate(text := "".join(pieces)), english.pipeline
    assert formats.restore(annotated.to_format("tei").encode(), "out.xml", pipeline.markup).decode() == text
    for format, name in NAMES.items():
        read = pipeline.read_bytes(annotated.to_format(format).encode(), name)
        assert not read.corrections
        assert all(decision.auto for decision in read.decisions.values())


@pytest.mark.parametrize("source", ["a.txt", "a.xml"])
@pytest.mark.parametrize("name", NAMES.values())
def test_corrections_in_an_output_outlive_every_run(english, source, name):
    Path(source).write_text(TEXT if source == "a.txt" else XML)
    annotate(source, "-o", name)
    first = Path(name).read_bytes()
    annotate(source, "-o", name)
    assert Path(name).read_bytes() == first
    retag(name)
    annotate(source, "-o", name)
    second = Path(name).read_bytes()
    annotate(source, "-o", name)
    assert Path(name).read_bytes() == second
    change(source, "The ", "And so the ")
    annotate(source, "-o", name)
    again = english.annotate_file(name)
    assert [(one.lemma, one.upos) for one in again.tokens if one.corrected] == [("taper", "PROPN")]
    assert token(again, "olde").modern == "auld"
    assert token(again, "And")
    assert not kept_files()


@pytest.mark.parametrize("name", NAMES.values())
def test_an_annotated_file_can_be_annotated_in_place(english, name):
    Path("a.txt").write_text(TEXT)
    annotate("a.txt", "-o", name)
    retag(name)
    annotate(name, "-o", name)
    again = english.annotate_file(name)
    assert (token(again, "candle").lemma, token(again, "olde").modern) == ("taper", "auld")
    assert len(again.sentences) == 3


def test_a_persons_sentences_are_kept(english):
    Path("a.txt").write_text(TEXT)
    annotate("a.txt", "-o", "out.vrt")
    change("out.vrt", r"</s>\n<s [^>]*>\n", "")
    change("out.vrt", r"\ngood\t", "\n</s>\n<s>\ngood\t")
    for _ in range(2):
        annotate("a.txt", "-o", "out.vrt")
        assert [one[0].original for one in english.annotate_file("out.vrt").sentences] == ["The", "good", "It"]


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("out.conllu", r"\tn1\t_\t_\t_", r"\tn1\tNumber=Sing\t0\troot"),
        ("out.conllu", "# text", "# checked on Monday\n# text"),
        ("out.conllu", "\tNOUN\t", "\tNUON\t"),
        ("out.tsv", r"\n(?=2\t)", "\tmy note\n"),
        ("out.tsv", "\tolde\t", "\toulde\t"),
    ],
)
def test_work_that_cannot_be_carried_is_kept_in_a_copy(name, old, new):
    Path("a.txt").write_text(TEXT)
    annotate("a.txt", "-o", name)
    change(name, old, new)
    edited = Path(name).read_bytes()
    annotate("a.txt", "-o", name)
    assert [Path(kept).read_bytes() for kept in kept_files()] == [edited]


def test_a_correction_whose_word_has_gone_is_kept_in_a_copy(capsys):
    Path("a.txt").write_text(TEXT)
    annotate("a.txt", "-o", "out.conllu")
    retag("out.conllu")
    change("a.txt", "candle", "fire")
    annotate("a.txt", "-o", "out.conllu")
    assert "the annotation of “candle”" in capsys.readouterr().err
    assert len(kept_files()) == 1


def test_a_persons_spelling_is_kept_and_tagged(english):
    Path("a.txt").write_text('I saw the <normalised orig="bere" auto="false">beer</normalised>.')
    for name in NAMES.values():
        annotate("a.txt", "-o", name)
        again = english.annotate_file(name)
        assert token(again, "bere").lemma == "beer"
        assert not again.document.decisions[token(again, "bere").start].auto


def test_a_batch_writes_each_format_and_shares_corrections_among_them(english):
    Path("in").mkdir()
    Path("in/a.txt").write_text(TEXT)
    command = ["batch", "in", "out", "--annotate", "--format", "conllu,tei,vrt,tsv", "--jobs", "1"]
    assert main(command) == 0
    retag("out/a.txt.annotated.tsv")
    assert main(command) == 0
    for name in ("a.txt.conllu", "a.txt.annotated.xml", "a.txt.vrt", "a.txt.annotated.tsv"):
        assert token(english.annotate_file(Path("out", name)), "candle").lemma == "taper"
    assert len(list(Path("out").glob("a*"))) == 4


def conllu(*sentences):
    blocks = []
    for sentence in sentences:
        words = [word.split("/") for word in sentence.split()]
        lines = [
            f"{at}\t{form}\t{lemma}\t{upos}\t_\t_\t_\t_\t_\t_\n" for at, (form, lemma, upos) in enumerate(words, 1)
        ]
        blocks.append("".join(lines) + "\n")
    return "".join(blocks)


def test_a_blank_profile_learns_another_language(capsys):
    nouns, verbs = ["chat", "livre", "chien", "pont", "jardin"], ["port", "regard", "cherch", "trouv"]
    lines = [f"les/le/DET {noun}s/{noun}/NOUN {verb}ent/{verb}er/VERB ././PUNCT" for noun in nouns for verb in verbs]
    rest = "\t_" * 6
    contraction = f"1-2\tdu\t_\t_{rest}\n1\tde\tde\tADP{rest}\n2\tle\tle\tDET{rest}\n3\tpont\tpont\tNOUN{rest}\n\n"
    Path("fr.conllu").write_text(conllu(*lines) + contraction)
    assert main(["train", "fr", "fr.conllu", "--blank"]) == 0
    assert "Learned the tags of 83 words" in capsys.readouterr().out
    french = Normaliser.load("fr")
    assert [(one.lemma, one.upos) for one in french.annotate("les moutons chantent.").tokens[1:3]] == [
        ("mouton", "NOUN"),
        ("chanter", "VERB"),
    ]
    assert french.annotate("du chat").tokens[0].lemma == "de|le"


def test_english_learns_a_correction_and_can_forget_it():
    Path("mine.conllu").write_text(
        conllu(*(f"{word}/{word}/DET kine/cow/NOUN died/die/VERB ././PUNCT" for word in ("the", "some")))
    )
    mine = Normaliser.load()
    before = mine.annotate("We sold the kine to the butcher.").tokens
    mine.train("mine.conllu")
    after = mine.annotate("We sold the kine to the butcher.").tokens
    assert [one.lemma for one in after] == ["we", "sell", "the", "cow", "to", "the", "butcher", "."]
    assert [one.upos for one in after] == [one.upos for one in before]
    mine.pipeline.profile.forget(*mine.pipeline.profile.tagged_sources)
    assert mine.annotate("We sold the kine to the butcher.").tokens == before


def test_an_editors_own_tags_and_sentences_stand(english):
    body = '<p><w lemma="lo" pos="uh">Loe</w><pc>!</pc></p><p><s>It is he</s></p>'
    Path("a.xml").write_text(XML.replace("<sp>", body + "<sp>"))
    annotate("a.xml", "-o", "out.xml")
    written = Path("out.xml").read_text(encoding="utf-8")
    assert '<w lemma="lo" pos="uh"' in written
    assert "<p><s><w " in written
    assert not english.pipeline.read(Path("out.xml")).corrections


def test_normalising_does_not_write_over_corrected_tags():
    Path("a.txt").write_text(TEXT)
    annotate("a.txt", "-o", "out.xml")
    retag("out.xml")
    edited = Path("out.xml").read_bytes()
    assert main(["normalise", "out.xml", "--format", "tei", "-o", "out.xml"]) == 1
    assert main(["normalise", "a.txt", "--format", "tei", "-o", "out.xml"]) == 0
    assert [Path(kept).read_bytes() for kept in kept_files()] == [edited]


def test_a_tagger_does_not_learn_from_its_own_unread_output(capsys):
    Path("a.txt").write_text(TEXT)
    annotate("a.txt", "-o", "out.conllu")
    assert main(["train", "mine", "out.conllu"]) == 1
    assert "nothing to learn" in capsys.readouterr().err
