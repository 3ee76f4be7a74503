import gzip

import pytest

from vard.errors import VardError
from vard.formats import MarkupSettings, read_aligned, read_tokens, read_word_list, write_tokens
from vard.profile.profile import Profile
from vard.text.decisions import Kind, Status
from vard.text.tokeniser import WordSettings
from vard.text.words import Separator


def test_pairs_become_running_text(desk, labelled):
    rows = 'I\tI\nhaue\thave\n(\t(\nit selfe\titself\n)\t)\n?\t?\n\n\n"\t"\nqd\t?\n&\tand\nso\tso\n'
    document = labelled("a.tsv.gz", gzip.compress(rows.encode()))
    assert document.text == 'I haue (it selfe)?\n" qd & so\n'
    assert desk.words(document) == ["I", "haue", "it", "selfe", "qd", "so"]
    assert desk.pairs(document) == [("haue", "have"), ("it selfe", "itself"), ("&", "and")]
    assert [(one.kind, one.auto) for one in document.changes()] == [
        (Kind.SPELLING, False),
        (Kind.JOIN, False),
        (Kind.ABBREVIATION, False),
    ]
    assert desk.stretches(document, document.reviewed) == ['I haue (it selfe)?\n" ', " & so\n"]


def test_every_token_of_a_bare_list_is_one_word(desk, labelled):
    tokens = ["rd:r", "0", "'ne", "kings'", "<", "och", ">", "m."]
    document = labelled("a.txt", "".join(f"{token}\t{token}\n" for token in tokens))
    assert desk.words(document) == ["rd:r", "0", "'ne", "kings'", "och", "m."]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", 'haue,have\n",",","\nvp,up'),
        ("a.csv", '\ufeffOriginal;Modern spelling;Note\r\n"haue";"have";\r\n;;\r\nvp;up;"a; b\nc"\r\n'),
        ("a.csv", "sep=;\nMy list\n\nid;normalised;variant\n1;have;haue\n2; up ; vp\n"),
        ("a.txt", 'haue\thave\r\n""""\t""""\r\n"vp"\t"up"\r\n'.encode("utf-16")),
        ("a.tsv", "haue\thave\t99.5\nvp\tup\t80\n"),
    ],
)
def test_pairs_as_spreadsheets_save_them(desk, labelled, name, text):
    document = labelled(name, text)
    assert desk.pairs(document) == [("haue", "have"), ("vp", "up")]
    assert desk.words(document) == ["haue", "vp"]


def test_a_row_with_no_modern_form_is_counted_and_not_learned(desk, labelled):
    document = labelled("a.csv", "haue,have\nvp,\n")
    assert desk.stretches(document, document.reviewed) == ["haue ", "\n"]
    assert "1 row" in document.notices[0]


@pytest.mark.parametrize(("text", "cause"), [("", "no pairs"), ("haue\nvp\n", "no pairs"), ('a,b\n"c,d\n', "line 2")])
def test_a_bad_pairs_file_is_refused(labelled, text, cause):
    with pytest.raises(VardError, match=rf"a\.csv: {cause}"):
        labelled("a.csv", text)


def test_prose_with_tabs_is_not_taken_for_pairs(labelled):
    assert labelled("a.txt", "1\tIn the beginning was the worde\n").reviewed == []


def test_learner_corpora(desk, labelled):
    document = labelled(
        "a.dat", 'My <ERR targ=sister> siter </ERR> <ERR targ=?> gos </ERR> <ERR targ="a lot">alot</ERR>.'
    )
    assert document.text == "My siter gos alot."
    assert desk.pairs(document) == [("siter", "sister"), ("alot", "a lot")]
    assert desk.stretches(document, document.reviewed) == ["My siter ", " alot."]


@pytest.mark.parametrize(
    "text",
    ["have\t1200\nice cream\n", 'Word,Frequency\r\nhave,"1,200"\r\n,\r\nice cream,\r\n', "have 1199\nhave\nice cream"],
)
def test_word_lists(saved, text):
    path = saved("words.gz", gzip.compress(text.encode()))
    assert read_word_list(path, MarkupSettings()) == {"have": 1200, "ice cream": 1}


def test_a_total_is_not_a_word(saved):
    assert read_word_list(saved("a.csv", "a,1\nb,2\nTotal,3\n"), MarkupSettings()) == {"a": 1, "b": 2}


def test_a_list_without_words_is_refused(saved):
    with pytest.raises(VardError, match="no words"):
        read_word_list(saved("a.csv", "12\n7\n"), MarkupSettings())


def test_a_frequency_that_is_not_a_number_is_refused(saved):
    with pytest.raises(VardError, match="line 2: 'many' is not a frequency"):
        read_word_list(saved("words.txt", "a\t1\nb\tmany\n"), MarkupSettings())


def test_tokens_go_out_line_for_line(desk):
    document = read_tokens(b"\nit selfe\r\n,\nrd:r\tNN\n\n\nso\nfarre", "-", WordSettings(), MarkupSettings())
    assert desk.words(document) == ["it selfe", "rd:r", "so", "farre"]
    assert document.words.separators[2] == Separator.PARAGRAPH
    desk.decide(document, "it selfe", "itself", confidence=88.84)
    desk.decide(document, "so", "so", status=Status.NOT_VARIANT, confidence=70.0)
    assert write_tokens(document).decode() == (
        "\nit selfe\titself\t88.8\n,\t,\t100\nrd:r\trd:r\t100\n\n\nso\tso\t70\nfarre\tfarre\t100\n"
    )
    assert write_tokens(read_tokens(b"", "-", WordSettings(), MarkupSettings())) == b""


def test_a_text_is_aligned_with_its_modern_edition(desk, saved):
    old = saved("old.txt", "The Kynge rode foorth to day, and hee sayde vnto them that it shalbe soe.")
    new = saved("new.txt", "Chapter One\nThe king rode forth today; and he spoke unto them that it shall be so.")
    document = read_aligned(old, new, Profile.new().settings.words, MarkupSettings())
    assert dict(desk.pairs(document)) == {
        "Kynge": "King",
        "foorth": "forth",
        "to day": "today",
        "hee": "he",
        "vnto": "unto",
        "shalbe": "shall be",
        "soe": "so",
    }
    assert desk.stretches(document, document.reviewed)[1] == "vnto them that it shalbe soe"
    assert document.notices[0].startswith("1 of 15 words")


def test_unrelated_texts_are_not_aligned(saved):
    old, new = saved("old.txt", "The Kynge rode foorth"), saved("new.txt", "It was the best of times")
    with pytest.raises(VardError, match="same work"):
        read_aligned(old, new, Profile.new().settings.words, MarkupSettings())
