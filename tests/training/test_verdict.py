"""Training says whether it helped, from words that it was not taught."""

import pytest

import vard
from vard.cli import main
from vard.training.verdict import Verdict

LINES = "we\twe\nshall\tshall\nzqx\tsend\nit\tit\n"


def pairs(tmp_path, text):
    (path := tmp_path / "pairs.tsv").write_text(text)
    return path


def test_a_habit_that_recurs_helps_and_training_again_does_not_see_the_answers(tmp_path):
    normaliser, path = vard.Normaliser.load(), pairs(tmp_path, LINES * 60)
    for _ in range(2):
        verdict = normaliser.train(path).verdict
        assert str(verdict) == (
            "Training helped: errors fell from 15 to 0 in 60 held-out words, after learning from 180 others."
        )
    assert [one.confirmed for one in normaliser.pipeline.profile.sources.values()] == [240]


def test_what_occurs_only_in_the_held_out_part_is_not_credited_but_is_learned(tmp_path):
    normaliser = vard.Normaliser.load()
    path = pairs(tmp_path, LINES.replace("zqx", "send") * 45 + LINES * 15)
    verdict = normaliser.train(path).verdict
    assert (verdict.errors_before, verdict.errors_after, verdict.helped) == (15, 15, None)
    assert normaliser.normalise("we shall zqx it").text == "we shall send it"


def test_the_command_says_when_there_is_too_little(tmp_path, capsys):
    assert main(["train", str(tmp_path / "profile"), "--blank", str(pairs(tmp_path, LINES))]) == 0
    assert capsys.readouterr().out.splitlines()[1].startswith("There is too little to tell")


@pytest.mark.parametrize(
    ("mended", "spoiled", "opening"),
    [
        (6, 0, "Training helped"),
        (5, 0, "There is too little"),
        (1, 12, "Training did harm"),
        (3, 3, "Training made no"),
    ],
)
def test_a_difference_that_could_be_chance_is_not_claimed(mended, spoiled, opening):
    assert str(Verdict(1000, 30, 30 - mended + spoiled, mended, spoiled, 3000)).startswith(opening)
