import pytest

from vard.corpus.study.regularise import Groups
from vard.formats import MarkupSettings, read_word_list

TITLES = [
    "Word\n",
    "WORDS\n",
    "Headword\n",
    "Modern spelling\n",
    "Column1\n",
    "Glossary\n",
    "My word list\n",
    "my word list\n",
    "Wordlist\n\n",
    "Kentish probate inventories\n",
    "Kent\n\n",
    "Kent\nWord\n",
    "Words of Kent, 1600\n",
    "Parish survey 2019\nSource: county record office\n\nTerm\n",
    "#Word Types: 4\n#Word Tokens: 10\n",
]


@pytest.mark.parametrize("title", TITLES)
@pytest.mark.parametrize("row", ["{0}\n", "{0},{1}\n", "{0}\t{1}\n", "{0} {1}\n"])
def test_a_title_is_not_a_word(saved, title, row):
    rows = "".join(row.format(*entry) for entry in [("trivet", 4), ("andiron", 3), ("skillet", 2), ("posnet", 7)])
    words = read_word_list(saved("a.txt", title + rows), MarkupSettings())
    assert list(words) == ["trivet", "andiron", "skillet", "posnet"]


@pytest.mark.parametrize(
    "text",
    [
        "Survey,,\n,,\nhave,5,\nlove,3,\n",
        "Wort;Anzahl\nhave;5\nlove;3\n",
        "item,hits\nhave,5\nlove,3\n",
        "N\tWord\tFreq.\n1\thave\t5\n2\tlove\t3\n",
        "Rank,Item,Hits\n1,have,5\n2,love,3\n",
        ",Survey,\n,have,5\n,love,3\n",
    ],
)
def test_a_list_is_found_under_any_headings(saved, text):
    assert read_word_list(saved("a.csv", text), MarkupSettings()) == {"have": 5, "love": 3}


@pytest.mark.parametrize(("name", "text"), [("a.csv", "word\nlove\nhave\n"), ("a.txt", "word\nhave\nlove\n")])
def test_a_heading_in_lower_case(saved, name, text):
    assert set(read_word_list(saved(name, text), MarkupSettings())) == {"have", "love"}


@pytest.mark.parametrize(
    "words",
    [
        ["word"],
        ["word", "work", "world"],
        ["word", "sword", "lord"],
        ["form", "type", "entry", "list"],
        ["Aaron", "abbey", "abbot"],
        ["New York", "abbey", "abbot"],
        ["in so far as", "abbey", "abbot"],
        ["Newcastle upon Tyne", "York", "Leeds"],
        ["Word", "Work", "World"],
    ],
)
@pytest.mark.parametrize("row", ["{}\n", "{}\t3\n"])
def test_real_first_words_are_kept(saved, words, row):
    assert list(read_word_list(saved("a.txt", "".join(map(row.format, words))), MarkupSettings())) == words


@pytest.mark.parametrize(
    "text",
    [
        "Manuscript,Edition\nhaue,have\nvp,up\n",
        "Early Modern,Present-day\nhaue,have\nvp,up\n",
        "input,output\nhaue,have\nvp,up\n",
        "Column1,Column2\nhaue,have\nvp,up\n",
        "Letters of Kent, 1590\n\nhaue,have\nvp,up\n",
        "Letters,,\n,,\nNo.,As written,Modern\n1,haue,have\n2,vp,up\n",
        "Modern,Manuscript\nhave,haue\nup,vp\n",
        "1,haue,have\n2,vp,up\n",
    ],
)
def test_headings_are_not_a_pair(desk, labelled, text):
    assert desk.pairs(labelled("a.csv", text)) == [("haue", "have"), ("vp", "up")]


@pytest.mark.parametrize(
    "pair", [("ye", "the"), ("Xpofer", "Christopher"), ("Wm", "William"), ("worde", "word"), ("names", "name's")]
)
def test_a_real_first_pair_is_kept(desk, labelled, pair):
    assert desk.pairs(labelled("a.csv", ",".join(pair) + "\nvp,up\n")) == [pair, ("vp", "up")]


@pytest.mark.parametrize("title", ["Variant,Standard\n", "Kent groups,\n,\nspelling,regular\n", "Kent groups, 1590\n"])
def test_headings_are_not_a_group(saved, title):
    assert Groups.read(saved("a.csv", f"{title}haue,have\nvp,up\n")).regular == {"haue": "have", "vp": "up"}


def test_notes_are_not_taken_for_a_sparse_column_of_modern_forms(desk, labelled):
    assert desk.pairs(labelled("a.csv", "and,,seen\n" * 30 + "vp,up,seen\n")) == [("vp", "up")]
