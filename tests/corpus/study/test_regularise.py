import pytest

from vard import Normaliser, VardError

TEXT = "Vorwar segge ik iu, de vader kumpt.\n" * 6 + "Uorwar segge ik iu, de uader kumpt.\n" * 2


def test_variants_take_the_commonest_spelling_and_can_be_restored(tiny, write, out):
    groups = tiny.regularise(write(TEXT), output=out)
    assert groups.regular == {"uader": "vader", "uorwar": "vorwar"}
    document = tiny.pipeline.read(out / "a.txt.xml")
    assert (document.text, document.modern_text()) == (TEXT, "Vorwar segge ik iu, de vader kumpt.\n" * 8)


def test_an_edited_table_is_applied_and_taught(tiny, write, out, tmp_path):
    path = write(TEXT)
    table = write(tiny.regularise(path).table().decode() + "iu\tju\n", "groups.tsv")
    groups = tiny.regularise(path, groups=table, output=out, format="text")
    assert "ik ju, de vader" in (out / "a.txt").read_text()
    pupil = Normaliser.blank()
    for _ in range(2):
        pupil.teach_groups(groups)
    pupil.save(tmp_path / "profile")
    assert Normaliser.load(tmp_path / "profile").normalise("de uader").text == "de vader"
    assert len(pupil.pipeline.profile.sources) == 1


@pytest.mark.parametrize(
    "rows",
    [
        "Spelling\tRegular\tCount\ntil\ttill\t1200.0\n",
        "My groups\n\ncount;spelling;regular\n1.200;til;till\n",
        'til,till,"1,200"\n',
    ],
)
def test_a_table_is_read_as_a_spreadsheet_saves_it(tiny, write, rows):
    assert tiny.regularise(write(TEXT), groups=write(rows, "groups.csv")).members == [("til", "till", 1200)]


@pytest.mark.parametrize("rows", ["a\tb\nc\n", "a\tb\nc\td\tmany\n", "a\tb\na\tc\n"])
def test_a_bad_table_is_refused_by_line(tiny, write, rows):
    with pytest.raises(VardError, match="line 2"):
        tiny.regularise(write(TEXT), groups=write(rows, "groups.tsv"))


def test_nothing_is_replaced_unasked(tiny, write, out):
    path = write(TEXT)
    tiny.regularise(path, output=out)
    with pytest.raises(VardError, match="already exists"):
        tiny.regularise(path, output=out)
    with pytest.raises(VardError, match="an input"):
        tiny.regularise(path, output=path.parent, format="text", overwrite=True)
    with pytest.raises(VardError, match="mixed with the input"):
        tiny.regularise(path.parent, output=path.parent / "out")


@pytest.mark.parametrize("text", ["word", "one thing", "go•d word"])
def test_a_corpus_with_no_variants(tiny, write, text):
    assert tiny.regularise(write(text)).members == []


def test_real_spellings_are_grouped_and_inflections_are_not(tiny, corpora):
    regular = tiny.regularise(corpora / "histnorm/ES.train.tsv.gz").regular
    assert regular.get("mui", "mui") == regular.get("muy", "muy")
    assert regular.get("carta", "carta") != regular.get("cartas", "cartas")
