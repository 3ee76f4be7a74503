"""Finding a text's variety of writing from its own spellings."""

import numpy as np

from vard.engine.context.varieties import variety_features
from vard.engine.spelling.categories import Categories, Category

NAMES = ["print", "OCR"]
# For each reading of a word, its chance of being so spelt in each variety. The word itself comes first.
FAME = [[1, 0.9], [1e-5, 0.6]]  # or same
FHALL = [[1e-9, 1e-9], [1e-5, 0.6]]
SHALL = [[1, 0.05]]


def features_of(*words):
    chances = np.array([row for word in words for row in word], np.float32)
    sizes = np.array([len(word) for word in words])
    return variety_features(NAMES, chances, np.ones(len(chances), np.float32), sizes, np.ones(len(words), np.int64))


def test_the_other_words_decide_what_an_ambiguous_one_may_be():
    misread, printed = (features_of(FAME, *[word] * 10) for word in (FHALL, SHALL))
    assert misread["text's share of OCR"][0] > 0.9 > 0.2 > printed["text's share of OCR"][0]
    assert np.exp(misread["posterior in this variety"][1]) > 0.3
    assert np.exp(printed["posterior in this variety"][1]) < 0.02


def test_a_word_may_be_in_several_categories():
    categories = Categories.build({Category.FORENAME: ["will", "john"], Category.NAME: ["john", "calais"]})
    flags = categories.of(["will", "john", "calais", "house"])
    assert Category.FORENAME.within(flags).tolist() == [True, True, False, False]
    assert Category.NAME.within(flags).tolist() == [False, True, True, False]
