"""The worked example of Baron (2011), chapter 4: candidates for *clapd*."""

import jellyfish
import numpy as np
import pytest

from vard.engine.fscore.scoring import Cumulative, f_score, outcomes, predicted_precision, similarity

# Table 4.6's scores from known variants, phonetic matching and edit rules are the inputs. Then come the printed
# distance and similarity (4.5), mean (4.6), F-score (4.8), and combined recall and F-score after training (4.10).
CLAPD = {
    "clapped": ((1, 1, 0.8), 2, 0.833, 0.908, 0.952, 0.914, 0.942),
    # Table 4.10 prints 0.120 for this F-score, repeating the precision beside it. Equation 4.3 gives 0.20.
    "clipped": ((0, 1, 0.7), 3, 0.750, 0.613, 0.419, 0.611, 0.200),
    "cleaved": ((0, 1, 0), 3, 0.750, 0.438, 0.121, 0.456, 0.003),
    "clopped": ((0, 1, 0), 3, 0.750, 0.438, 0.121, 0.456, 0.003),
    "calved": ((0, 1, 0), 3, 0.727, 0.432, 0.121, 0.451, 0.003),
    "cleft": ((0, 1, 0), 3, 0.700, 0.425, 0.121, 0.444, 0.003),
    "clubbed": ((0, 1, 0), 4, 0.667, 0.417, 0.120, 0.435, 0.003),
    "celibate": ((0, 1, 0), 5, 0.615, 0.404, 0.120, 0.423, 0.003),
    "clip": ((0, 0.8, 0), 2, 0.778, 0.395, 0.120, 0.410, 0.004),
    "caliphate": ((0, 1, 0), 6, 0.571, 0.393, 0.119, 0.412, 0.003),
    "clubfeet": ((0, 1, 0), 6, 0.538, 0.384, 0.119, 0.403, 0.003),
    "clubfoot": ((0, 1, 0), 6, 0.538, 0.384, 0.119, 0.403, 0.003),
    "clepes": ((0, 0.8, 0), 3, 0.727, 0.382, 0.113, 0.397, 0.003),
    "cleaves": ((0, 0.8, 0), 4, 0.667, 0.367, 0.104, 0.382, 0.003),
    "slapped": ((0, 0, 0.7), 3, 0.750, 0.363, 0.339, 0.342, 0.177),
    "childbed": ((0, 0.8, 0), 5, 0.615, 0.354, 0.097, 0.369, 0.003),
}
SCORES = np.array([[*row[0], similarity("clapd", word)] for word, row in CLAPD.items()])
TRAINED = Cumulative(
    np.array(
        [
            [816.003, 22.997, 143.997],
            [840.967, 46329.646, 119.033],
            [691.167, 1148.783, 268.833],
            [784.342, 30152.169, 175.658],
        ]
    )
)


def printed(column):
    return pytest.approx([row[column] for row in CLAPD.values()], abs=0.0011)


def test_table_4_4_distances_between_prefixes():
    matrix = [[jellyfish.levenshtein_distance("clapd"[:i], "clipped"[:j]) for j in range(8)] for i in range(1, 6)]
    assert matrix == [
        [1, 0, 1, 2, 3, 4, 5, 6],
        [2, 1, 0, 1, 2, 3, 4, 5],
        [3, 2, 1, 1, 2, 3, 4, 5],
        [4, 3, 2, 2, 1, 2, 3, 4],
        [5, 4, 3, 3, 2, 2, 3, 3],
    ]


def test_table_4_5_similarity():
    assert [jellyfish.levenshtein_distance("clapd", word) for word in CLAPD] == printed(1)
    assert SCORES[:, 3].tolist() == printed(2)


def test_table_4_7_predicted_precision():
    precision = dict(zip(CLAPD, predicted_precision(SCORES).tolist(), strict=True))
    assert precision["clapped"] == pytest.approx([1, 0.070, 0.364, 0.076], abs=0.0006)
    assert precision["clipped"] == pytest.approx([0, 0.070, 0.318, 0.068], abs=0.0006)
    assert precision["clip"] == pytest.approx([0, 0.056, 0, 0.071], abs=0.0006)
    assert precision["slapped"] == pytest.approx([0, 0, 0.318, 0.068], abs=0.0006)


def test_tables_4_6_and_4_8_rank_without_cumulative_scores():
    precision, recall = Cumulative(np.array([[1.0, 0, 0]] * 4)).combine(SCORES)
    assert recall.tolist() == printed(3)
    assert f_score(precision, recall).tolist() == printed(4)


def test_tables_4_9_and_4_10_rank_after_training():
    assert TRAINED.recall.tolist() == pytest.approx([0.850, 0.876, 0.720, 0.817], abs=0.0006)
    assert TRAINED.precision.tolist() == pytest.approx([0.973, 0.018, 0.376, 0.025], abs=0.0006)
    precision, recall = TRAINED.combine(SCORES)
    assert recall.tolist() == printed(5)
    assert f_score(precision, recall).tolist() == printed(6)


def test_a_choice_adds_true_positives_false_positives_and_false_negatives():
    assert outcomes(SCORES, 0)[2].tolist() == pytest.approx([0.8, 1.4, 0.2])
    assert outcomes(SCORES, None)[2].tolist() == pytest.approx([0, 2.2, 1])


def test_beta_weighs_recall():
    assert f_score(np.array([1.0]), np.array([0.5]), 2).tolist() == pytest.approx([5 / 9])
