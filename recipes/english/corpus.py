"""Reading the permitted data as works to train on."""

import gzip
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import ceil
from pathlib import Path
from random import Random

import numpy as np

from recipes.bundling import blank_profile
from recipes.english import datasets, simulation
from recipes.english.conventions import Conventions
from recipes.english.lists import listed_spellings, listed_words
from recipes.english.scowl import WordList, read_scowl
from vard.engine.context.foreign import ForeignModel, foreign_probability
from vard.engine.spelling.rare_words import RareWords
from vard.engine.tuning import FOREIGN
from vard.pipeline.pipeline import Pipeline
from vard.text.labelled import JOINED, UNCONFIRMED, LabelledText
from vard.text.language import Language
from vard.text.spelling import fold, written_like
from vard.training.fitting.components import Lists, Pair, Work, fit_foreign_model
from vard.training.train import read_labelled

# Early works count for more, since users' texts are mostly older than ours; noisy ones count for less.
WEIGHTS = {"malory": 1.5, "tyndale": 1.5, "bacon": 1.3, "shakespeare": 1.3, "burton": 0.7, "culpeper": 0.7}
_WORDS_A_MANUSCRIPT = 10_000
_MOST_MANUSCRIPTS = 26
_PRESENT_DAY_WORDS = 15_000
_UNPOINTED_WORDS = 70_000
_SPELLING_COUNT, _ABBREVIATION_COUNT, _HOMOPHONE_SHARE = 2, 4, 0.004
_AMERICAN_WEIGHT = 0.5  # modern, so no sign of an old text, but never to be preferred


@dataclass(frozen=True)
class Corpus:
    labelled: dict[str, Work]
    others: list[Work]  # modern and simulated
    lists: Lists
    words: WordList

    @property
    def works(self) -> list[Work]:
        return [*self.labelled.values(), *self.others]


def read_corpus(data: Path) -> Corpus:
    pipeline, words, random = (
        Pipeline(blank_profile(Path(__file__).parent)),
        read_scowl(data / datasets.SCOWL.path),
        Random(0),
    )
    texts = {name: LabelledText.of(read_labelled(pipeline, data / work.path)) for name, work in datasets.WORKS.items()}
    conventions = Conventions(words, texts.values())
    texts = {name: conventions.applied(text) for name, text in texts.items()}
    lists = Lists(
        dict.fromkeys(words.british, _AMERICAN_WEIGHT) | words.weights,
        _listed_pairs(words, texts.values()),
        sorted(
            {fold(word).replace("j", "i").replace("v", "u") for word in _unzipped(data / datasets.LATIN.path).split()}
        ),
        listed_words("foreign.txt"),
        RareWords.build(words.grades, words.name_grades),
        language := pipeline.profile.settings.language,
    )
    foreign = fit_foreign_model([Work(text) for text in texts.values()], lists)
    assert foreign is not None

    labelled, others = {}, []
    for name, text in texts.items():
        author, text = name.split("-")[0], _without_foreign(text, foreign, language)
        if author == "shakespeare":
            # These are the only plays. Held out whole, they would never show that known contractions can be trusted.
            for half, part in enumerate((text[: len(text) // 2], text[len(text) // 2 :])):
                labelled[f"{name}-{half}"] = Work(part, family=f"{author}-{half}", weight=WEIGHTS[author])
                others += _manuscripts(part, f"{author}-{half}", random)
                verse = simulation.unpointed(part[-_UNPOINTED_WORDS:])
                others.append(Work(verse, is_simulated=True, family=f"{author}-{half}"))
        else:
            labelled[name] = Work(text, family=author, weight=WEIGHTS.get(author, 1))
            others += _manuscripts(text, author, random)
    for path in (data / dataset.path for dataset in datasets.MODERN_TEXTS):
        text = LabelledText.of(pipeline.document(_unzipped(path)), reviewed=True)
        text = _without_foreign(_modernised(text, conventions), foreign, language)
        start = len(text) // 3
        present_day = simulation.present_day(text[start : start + _PRESENT_DAY_WORDS], words, random)
        others.append(Work(text, is_modern=True, family=path.name, weight=0))
        others.append(Work(present_day, is_modern=True, is_simulated=True, family=path.name))
        others += _manuscripts(text, path.name, random)
    return Corpus(labelled, others, lists, words)


def _listed_pairs(words: WordList, texts: Iterable[LabelledText]) -> dict[Pair, float]:
    """What manuscripts have and the printed works lack, with counts as if those had shown it now and then."""

    def listed(name: str) -> list[Pair]:
        return [(fold(form), fold(modern)) for modern, forms in listed_spellings(name).items() for form in forms]

    uses = Counter(key for text in texts for key in text.folded())
    modern = words.weights.keys() | words.british.keys()
    return (
        {pair: _SPELLING_COUNT for pair in listed("manuscript.txt") if pair[0] not in modern}
        | {pair: ceil(_HOMOPHONE_SHARE * uses[pair[0]]) for pair in listed("homophones.txt")}
        | dict.fromkeys(listed("abbreviations.txt"), _ABBREVIATION_COUNT)
    )


def _unzipped(path: Path) -> str:
    return gzip.decompress(path.read_bytes()).decode()


def _manuscripts(text: LabelledText, family: str, random: Random) -> list[Work]:
    count = min(_MOST_MANUSCRIPTS, 2 + len(text) // _WORDS_A_MANUSCRIPT)
    return [
        Work(copy, is_simulated=True, family=family, weight=0.7) for copy in simulation.manuscripts(text, count, random)
    ]


def _modernised(text: LabelledText, conventions: Conventions) -> LabelledText:
    moderns = list(map(conventions.spelling, text.moderns))
    forms = [
        form if new == old else written_like(form, new)
        for form, old, new in zip(text.forms, text.moderns, moderns, strict=True)
    ]
    return replace(text, forms=forms, moderns=moderns)


def _without_foreign(text: LabelledText, foreign: ForeignModel, language: Language) -> LabelledText:
    """Latin quotations lose their labels, or Latin words would be learned as English."""
    words = text.words()
    evidence = foreign.evidence([fold(form) for form in words.forms], language)[words.types]
    capital = np.array([form[:1].isupper() for form in words.forms])[words.types]
    moderns = np.array(text.moderns, object)
    joined = moderns == JOINED
    moderns[(foreign_probability(words, evidence, capital) > FOREIGN) & ~joined & ~np.roll(joined, -1)] = UNCONFIRMED
    return text.relabelled(moderns.tolist())
