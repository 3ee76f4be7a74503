import json
from pathlib import Path

import pytest

from vard.profile.profile import Profile
from vard.profile.tables import Table

TAGGED = '<text>I <normalised orig="zorke" auto="false">zork</normalised> <variant>bee</variant></text>'


def test_normalise_and_restore(vard):
    Path("a é.txt").write_bytes("I haue <b> & loue ſo\r\n".encode())
    assert vard("normalise -o a.xml", "a é.txt") == (0, "", "")
    assert '<normalised orig="haue" auto="true">have</normalised>' in Path("a.xml").read_text(encoding="utf-8")
    assert vard("restore a.xml").out == "I haue <b> & loue ſo\r\n"


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("", "he cometh and loved us"),
        ("--endings modern", "he comes and loved us"),
        ("--leave apostrophe,join", "he cometh and lou'd us"),
        ("--ranker fscore --beta 1/2 --threshold 100", "he commeth and lou'd vs"),
    ],
)
def test_options(vard, options, expected):
    assert vard(f"normalise - --format text {options}", stdin="he commeth and lou'd vs").out == expected


def test_tokens_keep_their_lines(vard):
    lines = vard("normalise - --tokens", stdin="I\nhaue\n,\n\nit\nselfe\n").out.splitlines()
    rows = [line.split("\t") for line in lines]
    assert [row[:2] for row in rows] == [
        ["I", "I"],
        ["haue", "have"],
        [",", ","],
        [""],
        ["it", "it"],
        ["selfe", "self"],
    ]
    assert all(50 < float(row[2]) <= 100 for row in rows if row[0])


def test_a_token_that_holds_a_space_is_one_word(vard):
    lines = vard("normalise - --tokens", stdin="I\nhaue\nhurte\nmy selfe\n").out.splitlines()
    assert lines[-1].split("\t")[:2] == ["my selfe", "myself"]


def test_malformed_xml_can_be_read_as_tagged_text(vard):
    Path("a.xml").write_text("<p><hi>haue</p>")
    refused = vard("normalise a.xml -o b.xml")
    assert (refused.status, Path("b.xml").exists()) == (1, False)
    assert "line 1" in refused.err
    assert vard("normalise a.xml --tagged-text --format unmarked").out == "<p><hi>have</p>"


def test_train_then_use_the_profile(vard):
    Path("a.xml").write_text(TAGGED)
    ran = vard("train mine --remove-marked-variants a.xml --no-add-normalisations --blank")
    assert ran.status == 0
    assert ran.out.count("->") == 12
    profile = Profile.load(Path("mine"))
    assert (profile.table(Table.WORDS), profile.table(Table.REMOVED_WORDS)) == ({}, {("bee",): 1})
    assert vard("normalise - --profile mine --format text --threshold 0", stdin="Zorke").out == "Zork"


def test_blank_does_not_wipe_a_profile(vard):
    Profile.new().save(Path("mine"))
    assert vard("train mine a.xml --blank").status == 2


def test_an_encoding_is_used_but_not_saved(vard):
    Path("words.txt").write_bytes("řeka\nden\n".encode("iso-8859-2"))
    assert vard("train czech --blank --words words.txt --encoding latin2").status == 0
    profile = Profile.load(Path("czech"))
    assert ("řeka",) in profile.table(Table.WORDS)
    assert profile.settings.markup.encoding == ""


def test_train_from_an_edition(vard):
    Path("old.txt").write_text("It is true that I haue seene the man who came to the towne with his dog.")
    Path("new.txt").write_text("It is true that I have seen the man who came to the town with his dog.")
    assert vard("train mine --blank --edition old.txt new.txt").status == 0
    assert ("towne", "town") in Profile.load(Path("mine")).table(Table.VARIANTS)


def test_a_failed_training_makes_no_profile(vard):
    assert vard("train mine missing.xml").status == 1
    assert not Path("mine").exists()


def test_evaluate(vard):
    Path("pairs.tsv").write_text("I\tI\nhaue\thave\nmuch\tmuch\nloue\tloaf\n")
    Path("bare.txt").write_text("I haue it")
    ran = vard("evaluate pairs.tsv bare.txt --json --errors 5")
    figures = json.loads(ran.out)
    assert (ran.status, figures["words"], figures["accuracy"], figures["precision"]) == (1, 4, 75, 50)
    assert figures["errors"] == [{"count": 1, "original": "loue", "wanted": "loaf", "given": "love"}]
    assert vard("evaluate pairs.tsv").out.splitlines()[-1].split() == ["all", "4", "75.00", "50.00", "50.00"]


def test_suggest(vard):
    assert json.loads(vard("suggest Loue --json").out)[0]["modern"] == "Love"
    Path("words.txt").write_text("love\nhate")
    vard("train mine --blank --words words.txt")
    header, best = vard("suggest luve --explain --ranker fscore --profile mine").out.splitlines()[:2]
    assert "phonetic matching" in header
    assert best.startswith("love ")


def test_batch_reports_a_bad_file_and_does_the_rest(vard):
    Path("in").mkdir()
    Path("in/a.txt").write_text("I haue")
    Path("in/b.xml").write_text("<p>")
    ran = vard("batch in out --format text --format tei,tsv")
    assert (ran.status, ran.out) == (1, "")
    assert ran.err.splitlines()[-1] == "2 files: 1 written, 1 failed. 2 words, 1 change."
    assert sorted(path.name for path in Path("out").glob("a.*")) == ["a.txt", "a.txt.tei.xml", "a.txt.tsv"]


def test_sample(vard):
    Path("a.txt").write_text("I haue much loue. " * 10)
    assert vard("sample a.txt drawn --count 2 --words 8").out.endswith("0 of 2 done\n")
    first = vard("sample drawn --next").out.strip()
    assert Path(vard("sample drawn --next --done", first).out.strip()) == Path("drawn/sample-002.xml")
    assert vard("sample drawn --next --done sample-002.xml")[:2] == (1, "")


@pytest.fixture
def setup(tmp_path):
    (tmp_path / "setup/training").mkdir(parents=True)
    (tmp_path / "setup/options.txt").write_text("setup_name\tdefault\n")
    (tmp_path / "setup/training/variants.txt").write_text("zorke\n*\tzork\t1\t#\n")


def test_import_setup(vard, setup):
    assert vard("import-setup setup mine").out == "Carried over:\n  known variants: 1\nNot carried over:\n  nothing\n"
    assert vard("normalise - --profile mine --format text", stdin="zorke").out == "zork"


def test_clui_writes_what_vard_2_writes(vard, setup):
    Path("in/sub").mkdir(parents=True)
    Path("in/sub/a.txt").write_bytes(b"<P 2> zorke & I\r\n")
    Path("in/b.xml").write_text("<p><hi>haue</p>")
    Path("in/empty.txt").touch()
    for _ in range(2):
        assert vard("clui setup 50 1/2 in true in false").status == 0
    tagged = Path("in/varded(50%) - Changes Tagged/sub/a.txt")
    assert tagged.read_bytes() == b'<P 2> <normalised orig="zorke" auto="true">zork</normalised> & I\r\n'
    assert vard("restore", tagged).out == "<P 2> zorke & I\r\n"
    assert Path("in/varded(50%) - Changes Unmarked/b.xml").read_text() == "<p><hi>have</p>"
    stats = Path("in/varded(50%) stats.txt").read_text().splitlines()
    assert (stats[:2], len(stats)) == (["Threshold: 50%", "F-Score weight: 0.5"], 6)


def test_a_real_book_goes_through_a_batch_and_back(vard, corpora):
    from lxml import etree

    book = corpora / "samples/tcp/A50883.xml"
    assert vard("batch", book, "out").status == 0
    assert vard("restore out/A50883.xml -o back.xml").status == 0
    assert etree.canonicalize(etree.parse("back.xml")) == etree.canonicalize(etree.parse(book))


def test_a_wrong_change_is_corrected_in_every_context(vard):
    text = "I haue more loue then thou, for he is elder then I, and wiser then she"
    assert "leaves it alone" in vard("correct p then than").out
    assert "gives “luv”" in vard("correct p Loue love luv").out
    corrected = vard("normalise - --format text --profile p", stdin=text).out
    assert corrected == text.replace("haue", "have").replace("loue", "luv")
    assert vard("correct p then then").status == vard("correct p then", " ").status == 2


def test_a_correction_keeps_what_the_profile_knows_of_the_right_form(vard):
    profile = Profile.new(blank=True)
    profile.set_count(Table.WORDS, ("und",), 500)
    profile.set_count(Table.VARIANTS, ("vnd", "und"), 90)
    profile.save(Path("p"))
    vard("correct p vnd ende und")
    profile = Profile.load(Path("p"))
    assert (profile.table(Table.WORDS)["und",], profile.table(Table.VARIANTS)["vnd", "und"]) == (500, 90)


def test_a_curve_is_fair_where_evaluating_would_flatter(vard):
    Path("pairs.tsv").write_text("vnd\tund\nist\tist\n" * 20 + "xx\tqq\nist\tist\n" * 2)
    vard("train p pairs.tsv --blank")
    saved = Path("p/variants.tsv").read_bytes()
    assert "trained on this" in vard("evaluate pairs.tsv --profile p").err
    ran = vard("curve pairs.tsv missing.tsv --profile p")
    assert (ran.status, "missing.tsv" in ran.err, "use --threshold" in ran.out) == (1, True, True)
    assert ["50", "81.82", "100.00", "60.00"] in map(str.split, ran.out.splitlines())
    assert Path("p/variants.tsv").read_bytes() == saved


def test_a_curve_starts_without_the_model_that_its_files_gave(vard):
    Path("pairs.tsv").write_text("vnd\tund\nist\tist\n" * 24)
    vard("train p pairs.tsv --blank")
    heading, untaught, *_ = map(str.split, vard("curve pairs.tsv --profile p").out.splitlines())
    assert (heading[-1], untaught[0], untaught[-1]) == ("recall", "0", "0.00")
    assert Path("p/model.npz").exists()
