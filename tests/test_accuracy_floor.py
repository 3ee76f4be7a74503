"""The bundled profile keeps its accuracy on a short text of many kinds. Never train on that text."""

from pathlib import Path

import pytest

from vard import Normaliser

TEXT = Path(__file__).parent / "fixtures" / "floor.tsv"


@pytest.fixture(scope="module")
def normaliser():
    return Normaliser.load()


# Each floor is about six words below the measured score, so that a rebuilt model may differ on a few.
@pytest.mark.parametrize(
    ("ranker", "accuracy", "precision", "recall"),
    [("context", 97.6, 96.6, 94.0), ("fscore", 89.5, 94.3, 72.4)],
)
def test_scores_stay_above_the_floor(normaliser, ranker, accuracy, precision, recall):
    figures = normaliser.evaluate(TEXT, ranker=ranker)
    assert figures.words > 1100
    assert figures.accuracy >= accuracy
    assert figures.precision >= precision
    assert figures.recall >= recall
