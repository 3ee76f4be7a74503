import csv
import json

import pytest

from vard import VardError
from vard.cli import main
from vard.profile.taggers import has_tagger


def listed(found):
    return {one.phrase: (one.count, one.files, one.spellings) for one in found.phrases}


@pytest.fixture
def romance(write):
    write("He was a Knyght of the Rounde Table then. No knight of the round table came.", "texts/a.txt")
    return write("Eche knyghte of the rounde\ntable spake.", "texts/b.txt").parent


def test_spellings_are_counted_as_one_phrase(english, romance):
    spellings = ["knyght of the rounde table", "knight of the round table", "knyghte of the rounde table"]
    assert listed(english.phrases(romance)) == {"knight of the round table": (3, 2, dict.fromkeys(spellings, 1))}


def test_a_batchs_output_gives_the_same_as_its_source(english, romance, tmp_path):
    english.batch(romance, tmp_path / "out", formats="vard,text,tei")
    assert listed(english.phrases(tmp_path / "out")) == listed(english.phrases(romance))


def test_splits_and_joins_keep_their_spellings(english, write):
    found = listed(english.phrases(write("It shalbe, and so shall bee. I hurt my selfe, to hurt myself.")))
    assert found["shall be"] == (2, 1, {"shalbe": 1, "shall bee": 1})
    assert found["hurt myself"] == (2, 1, {"hurt my selfe": 1, "hurt myself": 1})


def test_a_persons_decision_is_followed(tiny, write):
    text = '<p>haue <normalised orig="loue" auto="false">leave</normalised>, have leave</p>'
    assert listed(tiny.phrases(write(text, "a.xml"))) == {"have leave": (2, 1, {"haue loue": 1, "have leave": 1})}


@pytest.mark.parametrize("between", [", ", ". ", " 12 ", "\n\n", " [illegible] ", " w••d ", " ("])
def test_what_a_phrase_does_not_run_over(tiny, write, between):
    assert listed(tiny.phrases(write(f"haue{between}loue. " * 3))) == {}


@pytest.mark.parametrize(
    ("body", "phrases"),
    [
        ("<p>haue <hi>lo</hi>ue</p>", ["have love"]),
        ("<p>haue<lb/> loue</p>", ["have love"]),
        ("<p>haue<note>us</note> loue</p>", ["have love"]),
        ("<head>haue</head><p>loue</p>", []),
        ("<p>haue</p><p>loue</p>", []),
        ("<sp><speaker>haue</speaker><l>loue</l></sp>", []),
    ],
)
def test_markup(tiny, write, body, phrases):
    path = write(f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><text>{f"<div>{body}</div>" * 2}</text></TEI>', "a.xml")
    assert list(listed(tiny.phrases(path))) == phrases


def test_no_phrase_runs_from_one_file_into_the_next(tiny, write):
    paths = [write(text, f"texts/{number}.txt") for number, text in enumerate(["haue", "loue", "", "haue", "loue"])]
    assert listed(tiny.phrases(*paths)) == {}


def test_order_and_limits(tiny, write):
    path = write("bread & wine. " * 2 + "haue loue. " * 3)
    assert list(listed(tiny.phrases(path))) == ["have love", "bread & wine"]
    assert list(listed(tiny.phrases(path, min_count=3))) == ["have love"]
    found = tiny.phrases(path, top=1, lines=2)
    assert (found.total, found.words, [line.offset for line in found.phrases[0].lines]) == (2, 12, [28, 39])
    with pytest.raises(VardError, match="at least 2"):
        tiny.phrases(path, min_count=1)


def test_an_empty_text_and_a_bad_file(tiny, write):
    write("<p>haue", "texts/b.xml")
    found = tiny.phrases(write("").parent)
    assert (found.phrases, len(found.failures)) == ([], 1)


def test_the_command(romance, capsys):
    def printed(*options):
        assert main(["phrases", str(romance), *options]) == 0
        return capsys.readouterr().out

    (one,) = json.loads(printed("--json", "--top", "1"))
    assert list(one) == ["phrase", "count", "files", "glue", "spellings"]
    (row,) = csv.DictReader(printed("--csv").removeprefix("\ufeff").splitlines())
    assert (row["phrase"], row["count"], row["files"]) == (one["phrase"], "3", "2")
    assert row["spellings"].startswith("knyght of the rounde table (1); ")
    assert printed().splitlines()[1].startswith("knight of the round table      3      2")
    assert main(["phrases", str(romance), "--min-count", "1"]) == 2


def test_lemmas_gather_a_phrases_forms(english, write):
    path = write("He tooke leaue. They take leave. She taketh leaue, and went.")
    if not has_tagger(english.pipeline.profile):
        pytest.skip("needs the bundled tagger")
    spellings = {"tooke leaue": 1, "take leave": 1, "taketh leaue": 1}
    assert listed(english.phrases(path, lemmas=True)) == {"take leave": (3, 1, spellings)}
    assert listed(english.phrases(path)) == {}


def test_lemmas_need_a_tagger(tiny, write):
    with pytest.raises(VardError, match="no tagger"):
        tiny.phrases(write("haue"), lemmas=True)
