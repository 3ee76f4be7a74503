import os
import random
import sys
from dataclasses import replace

import pytest

from vard import Normaliser, VardError
from vard.engine.settings import EngineSettings, Rewrite
from vard.profile.profile import Profile
from vard.profile.tables import Table
from vard.text.decisions import Decision, Status
from vard.text.labelled import LabelledText
from vard.text.regions import Span
from vard.training.edits import edits
from vard.training.evaluation import compare
from vard.training.learning import Switches, learn


def decide(document, original, modern, **fields):
    start = document.text.index(original)
    document.decisions[start] = Decision(start, start + len(original), modern, **fields)


@pytest.fixture
def blank():
    return Normaliser.blank().pipeline


def test_only_manual_decisions_and_reviewed_passages_teach(blank):
    document = blank.document("vpon the hil neuer was a soule")
    decide(document, "vpon", "upon")
    decide(document, "hil", "hill", auto=True)
    decide(document, "soule", "soul", auto=True)
    document.reviewed = [Span(19, 30)]
    learn(document, blank.knowledge)
    assert blank.profile.table(Table.VARIANTS) == {
        ("vpon", "upon"): 1,
        ("was", "was"): 1,
        ("a", "a"): 1,
        ("soule", "soul"): 1,
    }


def test_learning_again_replaces_and_undoing_takes_back(blank):
    document = blank.document("vpon the hil")
    untrained = blank.knowledge.cumulative.totals.tolist()
    decide(document, "vpon", "upon")
    learn(document, blank.knowledge)
    once = blank.knowledge.cumulative.totals.tolist()
    learn(document, blank.knowledge)
    assert blank.knowledge.cumulative.totals.tolist() == once != untrained
    assert blank.knowledge.variants.entries == {"vpon": {"upon": 1}}
    document.decisions.clear()
    learn(document, blank.knowledge)
    assert not any(blank.profile.table(table) for table in Table)
    assert not blank.knowledge.variants.entries


def test_an_undecided_copy_of_a_text_does_not_take_back_its_lesson(blank, tmp_path):
    done, copy = (replace(blank.document("vpon the hil"), path=tmp_path / name) for name in ("done.xml", "copy.txt"))
    decide(done, "vpon", "upon")
    decide(copy, "hil", "hil", status=Status.VARIANT)
    for document in (done, copy, copy):
        learn(document, blank.knowledge)
    assert blank.profile.table(Table.VARIANTS) == {("vpon", "upon"): 1}
    done.decisions.clear()
    learn(done, blank.knowledge)
    assert not blank.profile.sources


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow only Unicode names")
def test_a_lesson_from_a_file_with_a_latin_1_name_is_saved(blank, tmp_path):
    document = replace(blank.document("vpon"), path=tmp_path / os.fsdecode(b"caf\xe9.xml"))
    decide(document, "vpon", "upon")
    learn(document, blank.knowledge)
    blank.profile.save(tmp_path / "profile")
    assert [source.name for source in Profile.load(tmp_path / "profile").sources.values()] == ["caf?.xml"]


def test_odd_teaching_is_reloaded_and_can_be_taken_back(blank, tmp_path):
    pairs = {"y^e": '"the"', "ſhal-\nbe": "shall\tbe", "ΛΌΓΟΣ": "a,b;c", "w[i]t": "😀", "original": "modern", "İ": "#"}
    document = blank.document(" ".join(pairs))
    for original, modern in pairs.items():
        decide(document, original, modern)
    source = learn(document, blank.knowledge).source
    blank.profile.save(tmp_path / "profile")
    loaded = Profile.load(tmp_path / "profile")
    assert source.changed == len(pairs)
    assert all(loaded.table(table) == blank.profile.table(table) for table in Table)
    loaded.forget(source.id)
    assert not any(loaded.table(table) for table in Table)


def test_the_four_switches(blank):
    document = blank.document("vpon Saxby doe")
    for word in ("vpon", "doe"):
        blank.knowledge.add(Table.WORDS, word)
    decide(document, "vpon", "upon")
    decide(document, "Saxby", "Saxby", status=Status.NOT_VARIANT)
    decide(document, "doe", "doe", status=Status.VARIANT)
    learn(document, blank.knowledge)
    assert set(blank.knowledge.dictionary) == {"vpon", "doe", "upon", "saxby"}
    learn(document, blank.knowledge, Switches(False, True, False, True))
    assert set(blank.knowledge.dictionary) == set()


@pytest.mark.parametrize("ranker", ["context", "fscore"])
def test_one_choice_outweighs_the_base_at_once(ranker):
    normaliser = Normaliser.load(ranker=ranker)
    document = normaliser.pipeline.document("the olde ile and the vertue")
    decide(document, "ile", "aisle")
    decide(document, "vertue", "vertue", status=Status.NOT_VARIANT)
    learn(document, normaliser.pipeline.knowledge)
    assert normaliser.normalise("I haue seene the vertue of the ile").text == "I have seen the vertue of the aisle"


def test_correcting_a_real_word_does_not_change_its_other_uses():
    normaliser = Normaliser.load()
    document = normaliser.pipeline.document("I loue the and the king and the queene")
    decide(document, "the", "thee")
    learn(document, normaliser.pipeline.knowledge)
    assert normaliser.normalise("the kinge of the realme").text == "the king of the realm"


@pytest.mark.parametrize("ranker", ["context", "fscore"])
def test_a_join_is_learned(ranker):
    normaliser = Normaliser.load(ranker=ranker)
    document = normaliser.pipeline.document("the shire reue came")
    decide(document, "shire reue", "sheriff")
    learn(document, normaliser.pipeline.knowledge)
    assert normaliser.normalise("a shire reue is heere").text == "a sheriff is here"
    assert "sheriff" not in normaliser.normalise("a shire, reue").text
    normaliser.pipeline.knowledge.remove(Table.VARIANTS, "shire reue", "sheriff")
    assert "sheriff" not in normaliser.normalise("a shire reue is heere").text


def test_removed_variants_are_not_offered():
    normaliser = Normaliser.load()
    normaliser.pipeline.knowledge.remove(Table.VARIANTS, "haue", "have")
    assert "have" not in normaliser.normalise("I haue it").text


def test_a_blank_profile_learns_an_invented_language(tmp_path):
    chance = random.Random(0)
    words = sorted({"".join(chance.choice("ktsmn") + chance.choice("aiou") for _ in range(3)) for _ in range(700)})
    chance.shuffle(words)
    old = {word: word.replace("k", "ch").replace("i", "y") for word in words}
    (tmp_path / "pairs.tsv").write_text("".join(f"{old[word]}\t{word}\n" for word in words[:-30]))
    (tmp_path / "words.txt").write_text("\n".join(words[:-15]))
    normaliser = Normaliser.blank()
    normaliser.train(tmp_path / "pairs.tsv", words=tmp_path / "words.txt")
    normaliser.save(tmp_path / "profile")
    # None of these was seen in old spelling, and half are not even in the word list.
    unseen = " ".join(old[word] for word in words[-30:])
    assert Normaliser.load(tmp_path / "profile").normalise(unseen).text.split() == words[-30:]
    assert {"y → i (anywhere)"} <= set(map(str, normaliser.pipeline.knowledge.rules))


def test_a_file_with_nothing_confirmed_is_refused_by_name(tmp_path):
    (tmp_path / "a.txt").write_text("I haue it")
    with pytest.raises(VardError, match=r"a\.txt: nothing to learn"):
        Normaliser.blank().train(tmp_path / "a.txt")


def test_edits_match_table_4_11():
    found = [
        (edit.rule.old, edit.rule.new, edit.rule.position, edit.offset, edit.before, edit.after)
        for edit in edits("clapd", "clipped")
    ]
    assert found == [
        ("a", "i", "middle", 2, "l", "p"),
        ("p", "pp", "penultimate", 3, "a", "d"),
        ("", "e", "penultimate", 4, "p", "d"),
    ]
    assert [tuple(edit.rule) for edit in edits("anie", "any")] == [("ie", "y", "end")]


def test_figures_count_a_join_once(blank):
    reference, answer = blank.document("my selfe haue loue it"), blank.document("my selfe haue loue it")
    for original, modern in (("my selfe", "myself"), ("haue", "have"), ("loue", "love")):
        decide(reference, original, modern)
    for original, modern in (("selfe", "self"), ("haue", "have")):
        decide(answer, original, modern)
    figures = compare(LabelledText.of(reference, reviewed=True), LabelledText.of(answer, reviewed=True))
    assert (figures.words, figures.accuracy, figures.precision, figures.recall) == (4, 50, 50, pytest.approx(100 / 3))


def test_a_choice_is_learned_under_the_users_rewrites():
    normaliser = Normaliser.load()
    profile = normaliser.pipeline.profile
    profile.settings = replace(profile.settings, engine=EngineSettings(rewrites=(Rewrite("ꝭ$", "es"),)))
    document = normaliser.pipeline.document("the fellꝭ")
    decide(document, "fellꝭ", "fleeces")
    learn(document, normaliser.pipeline.knowledge)
    assert normaliser.normalise("I haue the fellꝭ").text == "I have the fleeces"
