"""Teaching is evidence: a slip stays where it was made, and a deliberate, plausible choice takes effect at once."""

import pytest

from vard import Normaliser
from vard.cli import main
from vard.profile.tables import Table
from vard.training.corrections import correct

RANKERS = pytest.mark.parametrize("ranker", ["context", "fscore"])
OTHER_TEXT = "They haue drawen the water of the well, and by your fauour wee haue more."
RIGHT = "They have drawn the water of the well, and by your favour"


def chosen(original, modern, scope=""):
    return f'<normalised orig="{original}" auto="false"{scope and f" scope={scope!r}"}>{modern}</normalised>'


@pytest.fixture
def taught(tmp_path):
    def train(body, ranker="context", **how):
        (tmp_path / "letter.xml").write_text(f'<text type="vard-plain">{body}</text>', encoding="utf-8")
        normaliser = Normaliser.load(ranker=ranker)
        return normaliser, normaliser.train(tmp_path / "letter.xml", **how)

    return train


@RANKERS
@pytest.mark.parametrize(
    ("body", "reviewed"),
    [
        ("I haue sent the cloth by the carrier.", True),
        (f"By your {chosen('fauour', 'and')} I write.", False),
        (f"I {chosen('haue', 'hvae')} it, and you {chosen('fauour', 'favuor')} it.", False),
        (f"I {chosen('haue', 'hate')} sent it.", False),
        (f"I {chosen('well', 'will')} come, and he {chosen('well', 'will')} stay.", False),
        (f"The lord {chosen('of the', 'ofthe')} manor.", False),
    ],
)
def test_a_slip_does_not_spread(taught, body, reviewed, ranker):
    normaliser, _ = taught(body, ranker, reviewed=reviewed)
    assert normaliser.normalise(OTHER_TEXT).text.startswith(RIGHT)


@RANKERS
def test_modern_text_and_long_lists_do_not_make_old_spellings_modern(tmp_path, ranker):
    (tmp_path / "essay.txt").write_text("The printer writes haue for have, and fauour; so does the scribe. " * 30)
    (tmp_path / "words.txt").write_text(
        "\n".join(["haue", "fauour", *(f"word{'abcdefghij'[n % 10] * (n // 10)}" for n in range(400))])
    )
    normaliser = Normaliser.load(ranker=ranker)
    normaliser.train(text=tmp_path / "essay.txt", words=tmp_path / "words.txt")
    assert normaliser.normalise(OTHER_TEXT).text.startswith(RIGHT)


def test_a_mistyping_does_not_spread_though_the_base_never_met_the_spelling(taught):
    normaliser, training = taught(f"He spake {chosen('vnfauourablie', 'and')} of it.")
    assert normaliser.normalise("They haue iudged vnfauourablie.").text == "They have judged unfavourably."
    assert [tuple(conflict) for conflict in training.conflicts] == [("vnfauourablie", "and", 1, "unfavourably", False)]


@pytest.mark.parametrize(
    ("original", "modern", "text"),
    [
        ("fauour", "favor", "I craue your {} herein."),
        ("shew", "shew", "I wyll {} it you."),
        ("wull", "wool", "I haue {}, and clothe."),
        ("maner", "manor", "The {} of Deane is solde."),
        ("Grene", "Grene", "I haue seene Thomas {} there."),
        ("quhilk", "which", "The booke {} I haue."),
        ("hallpeny", "halfpenny", "I haue payde a {} for it."),
        pytest.param(
            "sarpler",
            "sarplier",
            "I haue one {} of it.",
            marks=pytest.mark.xfail(reason="one choice does not outweigh a rare word that the base knows"),
        ),
    ],
)
def test_a_deliberate_plausible_choice_takes_effect_at_once(taught, original, modern, text):
    decision = f"<notvariant>{original}</notvariant>" if original == modern else chosen(original, modern)
    normaliser, training = taught(f"Of the {decision} no more.")
    assert all(conflict.believed for conflict in training.conflicts)
    assert modern in normaliser.normalise(text.format(original)).text.replace(",", "").split()


def test_a_surprising_choice_is_believed_once_it_is_a_habit(taught):
    normaliser, training = taught(" ".join([f"Your {chosen('fauour', 'kindness')} is great."] * 3))
    assert normaliser.normalise("I craue your fauour.").text == "I crave your kindness."
    assert [conflict.believed for conflict in training.conflicts] == [True]


def test_one_choice_does_not_decide_hundreds_of_instances_in_an_unlike_text(taught):
    normaliser, _ = taught("Of <notvariant>vertue</notvariant> no more.")
    assert "vertue" in normaliser.normalise("I haue seene his vertue.").text
    assert "vertue" not in normaliser.normalise("I haue seene his vertue.\n" * 200).text


def test_a_correction_is_absolute(taught):
    normaliser, _ = taught(f"By your {chosen('fauour', 'and')} I write.")
    correct(normaliser.pipeline.knowledge, "fauour", "favour", "and")
    correct(normaliser.pipeline.knowledge, "haue", "have", "haue")
    assert set(normaliser.normalise("I haue your fauour.\n" * 200).text.splitlines()) == {"I haue your and."}


def test_only_instances_that_were_seen_and_meant_for_the_word_teach(taught):
    body = " ".join(f"the {chosen('Councell', 'Counsel', scope)}" for scope in ("", "unseen", "unseen", "instance"))
    for reviewed, count in ((False, 1), (True, 3)):
        profile = taught(body, reviewed=reviewed)[0].pipeline.profile
        assert profile.table(Table.VARIANTS)["councell", "counsel"] == count
        assert profile.table(Table.EVIDENCE)["councell", "counsel", "chosen"] == 1


def test_training_lists_where_it_goes_against_the_base(tmp_path, capsys):
    (tmp_path / "pairs.tsv").write_text("fauour\tand\nshew\tshew\nloue\tlove\n")
    assert main(["train", str(tmp_path / "profile"), str(tmp_path / "pairs.tsv")]) == 0
    rows = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert ["fauour", "and", "1", "favour", "no"] in rows
    assert not any("loue" in row for row in rows)


@pytest.mark.parametrize("apart", [16, 0])
def test_a_blank_profile_makes_the_joins_that_it_was_taught(tmp_path, apart):
    joined, left = (
        "il\til\nvient\tvient\npuis que\tpuisque\nie\tje\nveux\tveux\n\n",
        "et\tet\npuis\tpuis\nque\tque\ndire\tdire\n\n",
    )
    (tmp_path / "pairs.tsv").write_text((joined * 5 + left * (apart > 0)) * 15)
    normaliser = Normaliser.blank()
    normaliser.train(tmp_path / "pairs.tsv")
    assert normaliser.normalise("il vient puis que ie veux").text == "il vient puisque je veux"


def test_a_sign_is_written_out_only_by_a_profile_that_was_taught_to(tmp_path):
    text = "bread & wyne, &c. & £5"
    normaliser = Normaliser.load()
    assert normaliser.normalise(text).text == "bread & wine, &c. & £5"
    (tmp_path / "pairs.tsv").write_text("salt\tsalt\n&\tand\noyle\toil\n")
    normaliser.train(tmp_path / "pairs.tsv")
    assert normaliser.normalise(text).text == "bread and wine, &c. and £5"
    assert "&" in normaliser.normalise(text, leave=["abbreviation"]).text.split()


def test_users_can_give_lists_of_foreign_and_rare_words(tmp_path):
    welsh = "yr wyf yn caru fy ngwlad ac mae hi yn hen iawn"
    (tmp_path / "welsh.txt").write_text("\n".join(welsh.split()))
    (tmp_path / "rare.txt").write_text("sarplere\nHarwoode\n")
    normaliser, text = Normaliser.load(), f"I haue heard him saye, {welsh}, and so wente awaye."
    assert welsh not in normaliser.normalise(text).text
    normaliser.train(foreign_words=tmp_path / "welsh.txt", rare_words=tmp_path / "rare.txt")
    assert welsh in normaliser.normalise(text).text
    grades = normaliser.pipeline.profile.model.components.rare_words.grades(["sarplere", "harwoode", "rebeck"])
    assert [grade.tolist()[:2] for grade in grades] == [[3, 0], [0, 3]]
    assert grades[0][2] > 0
