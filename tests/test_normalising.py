"""What the bundled profile does to text, through the public interface."""

import unicodedata
from dataclasses import replace
from importlib.resources import files

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vard import Normaliser, VardError, formats
from vard.engine.settings import ContextRule, EngineSettings, Rewrite

LETTER = (files("vard.resources") / "samples/letter.txt").read_text(encoding="utf-8")
OLD = "I haue receiued your letter, and am verie gladde to heare of it. "


@pytest.fixture(scope="module")
def normaliser():
    return Normaliser.load()


def modern(normaliser, text, **options):
    """The text as normalised after a sentence that shows its age."""
    return normaliser.normalise(OLD + text, **options).text.partition(". ")[2]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("It is better to giue then to take, and then to goe.", "It is better to give than to take, and then to go."),
        ("It will bee as busie as a bee.", "It will be as busy as a bee."),
        ("The kings sonne is come.", "The king's son is come."),
        ("There is no newe thing vnder the sonne.", "There is no new thing under the sun."),
        ("We walked in the light of the sonne.", "We walked in the light of the sun."),
        ("They did ajourn the court.", "They did adjourn the court."),
        ("The salte was desolved.", "The salt was dissolved."),
        ("They wyll be prodigall of there lyves.", "They will be prodigal of their lives."),
        ("He hath burnt it, betwixt hir foote and the doore.", "He hath burnt it, betwixt her foot and the door."),
        ("I saw Mr d'Arcy and Mr Bertie.", None),
        ("I will come my selfe to morrow with out fayle.", "I will come myself tomorrow without fail."),
        ("It shalbe as thother was.", "It shall be as the other was."),
        ("He came speci-\nally for you.", "He came specially for you."),
        ("I cōmaunde yᵉ men wᵗ all speede.", "I command the men with all speed."),
        ("The booke wch your Ma^tie^ sent to y=e= towne.", "The book which your Majesty sent to the town."),
        ("VVhen þe knyȝt came ffrom the warre.", "When the knight came from the war."),
        ("Iohn Saxby is gone into Flaunders.", "John Saxby is gone into Flanders."),
        ("He hath lou'd her, and she commeth.", "He hath loved her, and she cometh."),
        ("The Vice-Admyrall HAue BLESSYNGES.", "The Vice-Admiral Have BLESSINGS."),
        ("He paide iiij li and .xvi. pence.", "He paid iiij li and .xvi. pence."),
        ("He saith, nunc est bibendum, nunc pede libero pulsanda tellus.", None),
        ("Wee were at the café.", "We were at the café."),
        ("The wor[...] and the go•d men.", None),
    ],
)
def test_old_text(normaliser, old, new):
    assert modern(normaliser, old) == (new or old)


def test_modern_text_passes_through(normaliser):
    text = (
        "The committee's report, which was posted on its website, says that broadband speeds in rural areas are "
        "no better than they were. Dr Okonkwo, then its chair, would not comment. A bee flew off."
    )
    assert normaliser.normalise(text).changes == []


def test_changes_have_kinds_that_can_be_left(normaliser):
    text = "The kinges sonne shalbe more then my selfe wᵗ you."
    kinds = {
        change.original: change.kind for change in normaliser.normalise(OLD + text).changes if change.start >= len(OLD)
    }
    assert kinds == {
        "kinges": "apostrophe",
        "sonne": "spelling",
        "shalbe": "split",
        "then": "real-word",
        "my selfe": "join",
        "wᵗ": "abbreviation",
    }
    left = ["join", "split", "apostrophe", "real-word", "abbreviation"]
    assert modern(normaliser, text, leave=left) == "The kings son shalbe more then my self wᵗ you."


def test_modern_endings(normaliser):
    assert modern(normaliser, "He hath it, and makyth haste.", endings="modern") == "He has it, and makes haste."


def test_a_higher_threshold_only_removes_changes(normaliser):
    counts = [normaliser.normalise(LETTER, threshold=threshold, leave=["join"]).changes for threshold in (0, 50, 99)]
    assert set(counts[0]) >= set(counts[1]) > set(counts[2])
    assert all(change.confidence >= 99 for change in counts[2])


@pytest.mark.parametrize("ranker", ["context", "fscore"])
def test_suggestions(normaliser, ranker):
    candidates = normaliser.suggest("clapd", ranker=ranker)
    assert candidates[0].modern == "clapped"
    assert [c.confidence for c in candidates] == sorted((c.confidence for c in candidates), reverse=True)
    assert normaliser.explain("clapd", "clapped").methods["phonetic matching"].recall == 100


def test_answers_do_not_depend_on_earlier_texts(normaliser):
    normaliser.normalise(OLD + "some other wordes and the woolle")
    assert normaliser.normalise(LETTER).changes == Normaliser.load().normalise(LETTER).changes


def test_the_way_that_a_file_was_saved_makes_no_difference(normaliser):
    text = LETTER + "I cōmaunde the king's men."
    messy = unicodedata.normalize("NFD", text).replace("\n", "\r\n").replace("'", "’").replace("the ", "the\u00a0")
    clean, other = (
        [(c.modern.replace("’", "'"), c.confidence) for c in normaliser.normalise(t).changes] for t in (text, messy)
    )
    assert clean == other


@pytest.mark.parametrize("ranker", ["context", "fscore"])
def test_running_twice_changes_nothing_more(normaliser, tmp_path, ranker):
    normaliser.normalise(LETTER, ranker=ranker).save(tmp_path / "a.xml")
    assert (
        normaliser.normalise_file(tmp_path / "a.xml", ranker=ranker).to_xml()
        == (tmp_path / "a.xml").read_bytes().decode()
    )


@pytest.mark.parametrize("format", ["vard", "tei"])
def test_running_twice_on_xml_with_joins_changes_nothing_more(normaliser, tmp_path, format):
    body = "my <hi>selfe</hi> to<lb/> morrow, my <note>vpon it</note>selfe, speci-<lb/>ally <w>my</w> <w>selfe</w>"
    (path := tmp_path / "a.xml").write_text(f"<TEI><text><p>{OLD}{body}</p></text></TEI>")
    first = normaliser.normalise_file(path)
    first.save(path, format)
    assert "join" in {change.kind for change in first.changes}
    assert normaliser.normalise_file(path).to_format(format) == first.to_format(format)


def test_a_persons_decisions_stand(normaliser, tmp_path):
    (tmp_path / "a.xml").write_text(
        '<text type="vard-plain">I <normalised orig="haue" auto="false">halve</normalised> '
        "<notvariant>loue</notvariant> "
        '<foreign lang="French">vn</foreign> <?vard reviewed-from?>neuer<?vard reviewed-to?> giuen</text>'
    )
    assert normaliser.normalise_file(tmp_path / "a.xml").text == "I halve loue vn neuer given"


@settings(max_examples=60)
@given(
    st.lists(
        st.sampled_from(
            ["haue", "my selfe", "ſ", "y^e", "'", "-\n", " ", " ", "\r\n", "İ", "ß", "😀", "\0", "<", "a" * 70, "λόγος"]
        )
    )
)
def test_any_text_comes_back(normaliser, pieces):
    text = "".join(pieces)
    xml = normaliser.normalise(text, threshold=0).to_xml().encode()
    assert formats.restore(xml, "a.xml", formats.MarkupSettings()).decode() == text


def test_overrides_templates_and_confusion_sets():
    normaliser = Normaliser.load()
    profile = normaliser.pipeline.profile
    profile.settings = replace(
        profile.settings,
        engine=EngineSettings(
            rewrites=(Rewrite("ǉ", "v"),),
            never_variant=("lo.e",),
            always_variant=("doe",),
            confusion_sets=(("principal", "principle"),),
            context_rules=(ContextRule("hart", "heart", before="wild|tame"),),
        ),
    )
    assert modern(normaliser, "I loue a wild hart and neǉer a hynde.") == "I loue a wild heart and never a hind."
    assert "principle" in [candidate.modern for candidate in normaliser.suggest("principal")]
    assert normaliser.normalise("doe", ranker="fscore", threshold=0).text == "do"


def test_wrong_options_are_named(normaliser):
    with pytest.raises(VardError, match="threshold"):
        normaliser.normalise("a", threshold=101)
    with pytest.raises(VardError, match="context, fscore"):
        normaliser.normalise("a", ranker="best")


@pytest.mark.xfail(reason="the model does not yet read these rightly")
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("I haue sent the bere to your sonne.", "I have sent the beer to your son."),
    ],
)
def test_readings_that_are_still_missed(normaliser, old, new):
    assert modern(normaliser, old) == new
