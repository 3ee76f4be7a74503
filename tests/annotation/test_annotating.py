import numpy as np
import pytest

from vard import Normaliser
from vard.annotation.lexicon import edit_between, edited
from vard.annotation.sentences import learn_abbreviations
from vard.errors import VardError
from vard.pipeline.passages import token_at

TEI = '<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>{}</body></text></TEI>'


def sentences(annotated):
    return [" ".join(token.original for token in sentence) for sentence in annotated.sentences]


def of_xml(english, tmp_path, body):
    (tmp_path / "a.xml").write_text(TEI.format(body), encoding="utf-8")
    return english.annotate_file(tmp_path / "a.xml")


def test_old_forms_have_modern_lemmas_and_both_kinds_of_tag(english):
    tokens = english.annotate("Thou hast giuen the children their bookes, and shee loueth them.").tokens
    assert " ".join(token.lemma for token in tokens) == "thou have give the child their book , and she love they ."
    assert " ".join(token.upos for token in tokens[:7]) == "PRON AUX VERB DET NOUN PRON NOUN"
    assert [token.xpos for token in tokens[:3]] == ["pns21", "vh2", "vvn"]
    assert all(50 < token.confidence <= 100 for token in tokens)


def test_context_chooses_the_part_of_speech(english):
    tokens = english.annotate("I loue my horse, but his loue is for the stable.").tokens
    assert [token.upos for token in tokens if token.modern == "love"] == ["VERB", "NOUN"]


@pytest.mark.parametrize(
    ("text", "place", "lemma", "upos"),
    [
        ("'Tis a cold night.", 0, "it|be", "PRON|AUX"),
        ("It shalbe done.", 1, "shall|be", "AUX|AUX"),
        ("I'll come anon.", 0, "I|will", "PRON|AUX"),
        ("The king's horse is lame.", 1, "king|'s", "NOUN|PART"),
        ("I know he's gone.", 2, "he|be", "PRON|AUX"),
        ("We cannot stay.", 1, "can|not", "AUX|PART"),
        ("I hurt my selfe there.", 2, "myself", "PRON"),
    ],
)
def test_a_contraction_or_a_join_is_one_token(english, text, place, lemma, upos):
    token = english.annotate(text).tokens[place]
    assert (token.lemma, token.upos, text[token.start : token.end]) == (lemma, upos, token.original)


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Paid to the smith .xij. d. for nailes. He was content.", 2),
        ("As is written in Matth. 5. Blessed are the meeke. So be it.", 2),
        ("Mr. W. Brooke came with Sir T. Gray. They dined.", 2),
        ("What? art thou mad? Goe home.", 2),
        ("So did I. Then we parted.", 2),
        ("He cried, “Stand.” They stood.", 2),
        ("A heading\n\nThe text runs\nover lines.", 2),
        ("", 0),
        ("...", 1),
    ],
)
def test_sentences(english, text, count):
    assert len(english.annotate(text).sentences) == count


def test_abbreviations_are_learned_from_the_text(english):
    text = "Item to Wat for the hire of one cart and two horses, by order of the Chbl. Brooke at the hall. " * 6
    assert len(english.annotate(text).sentences) == 6
    assert not learn_abbreviations(["We", "must", "go", ".", "They", "will", "stay", "."], {"go", "stay"}.__contains__)


def test_sentences_run_over_lines_and_around_notes_but_not_across_hard_elements(english, tmp_path):
    body = (
        "<head>The first scene</head><sp><speaker>Nurse</speaker><l>The day is <note>a glosse</note> long</l>"
        "<stage>Exit</stage><l>and hot. Come in</l></sp><list><item>salt</item><item>bread</item></list>"
    )
    expected = ["The first scene", "Nurse", "The day is long and hot .", "Come in", "a glosse", "Exit", "salt", "bread"]
    assert sentences(of_xml(english, tmp_path, body)) == expected


def test_foreign_words_are_x_with_their_language(english, tmp_path):
    body = '<p>He said <foreign xml:lang="fr">bon iour</foreign>, Beati sunt pauperes quia ipsorum est regnum.</p>'
    tokens = {token.original: token for token in of_xml(english, tmp_path, body).tokens}
    assert [(tokens[form].upos, tokens[form].language, tokens[form].xpos) for form in ("iour", "ipsorum")] == [
        ("X", "fr", "fw-fr"),
        ("X", "la", "fw-la"),
    ]
    assert not tokens["said"].language


def test_an_editors_note_has_no_tokens(english, tmp_path):
    assert sentences(of_xml(english, tmp_path, '<p>We came <note resp="#ed">torn here</note> home</p>')) == [
        "We came home"
    ]


def test_one_word_is_annotated_as_in_the_whole_text(english):
    text = "The poore man wente to the towne, and my selfe followed him. 'Tis true that he loueth her. " * 9
    document = english.pipeline.document(text)
    analysis, whole = english.pipeline.apply(document), {token.start: token for token in english.annotate(text).tokens}
    for word in np.flatnonzero(np.isin(document.words.starts, list(whole)))[::7].tolist():
        assert token_at(english.pipeline, document, analysis, word).words == whole[document.words.starts[word]].words


def test_a_profile_with_no_tagger_says_so():
    with pytest.raises(VardError, match="has no tagger"):
        Normaliser.blank().annotate("Vn mot")


@pytest.mark.parametrize(
    ("key", "lemma"), [("cries", "cry"), ("Went", "go"), ("me", "I"), ("Mcrae", "McRae"), (".", ".")]
)
def test_an_edit_gives_back_its_lemma(key, lemma):
    assert edited(key, edit_between(key, lemma)) == lemma


def test_a_search_by_lemma_finds_every_form_and_no_other_word(english, tmp_path):
    (tmp_path / "a.txt").write_text("He goeth home. They wente home. We haue gone to the good house.")
    for query in ("go", "went"):
        assert {one.spelling for one in english.search(query, "a.txt", lemma=True).spellings} == {
            "goeth",
            "wente",
            "gone",
        }
    assert {one.spelling for one in english.search("go home", "a.txt", lemma=True).spellings} == {
        "goeth home",
        "wente home",
    }
    assert "wente" not in {one.spelling for one in english.search("go", "a.txt").spellings}


def test_sums_of_money_and_et_cetera(english):
    tokens = english.annotate("Paid for lime .iiij. s. vj. d. and for nailes, &c. xijd.").tokens
    tags = {token.original: token.upos for token in tokens}
    assert [tags[form] for form in ("iiij", "s", "vj", "d", "xijd")] == ["NUM", "NOUN", "NUM", "NOUN", "NUM"]
    assert [token.lemma for token in tokens if token.original == "&c"] == ["etc"]
