"""Reading the permitted data as works to train on."""

import gzip
from collections.abc import Container
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import numpy as np

from recipes.bundling import blank_profile
from recipes.datasets import Dataset
from recipes.english import datasets, simulation
from recipes.english.conventions import Conventions
from recipes.english.listed_pairs import ListedPairs
from recipes.english.lists import listed_words
from recipes.english.names import Names
from recipes.english.records import Records
from recipes.english.scowl import WordList, read_scowl
from recipes.english.varieties import MODERN, PRINT, VARIETIES
from vard.engine.context.foreign import ForeignModel, foreign_probability
from vard.engine.spelling.categories import Categories, Category
from vard.engine.spelling.rare_words import RareWords
from vard.engine.tuning import FOREIGN
from vard.pipeline.pipeline import Pipeline
from vard.text.labelled import JOINED, UNCONFIRMED, LabelledText
from vard.text.language import Language
from vard.text.spelling import fold, written_like
from vard.training.fitting.components import Lists, Work, fit_foreign_model
from vard.training.train import read_labelled

# Early works count for more, since users' texts are mostly older than ours; noisy ones count for less.
WEIGHTS = {"malory": 1.5, "tyndale": 1.5, "bacon": 1.3, "shakespeare": 1.3, "burton": 0.7, "culpeper": 0.7}
_PRESENT_DAY_WORDS = 8000
_RECORDS = 40  # whose phrases are counted
_UNPOINTED_WORDS = 70_000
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
    names = Names.read(words, _unzipped(data / datasets.TOWNS.path), _unzipped(data / datasets.LEXICON.path))
    listed = ListedPairs(words, names, texts.values())
    standard = dict.fromkeys(sorted((names.places | names.forenames) - listed.old_spellings), 1)
    lists = Lists(
        standard | dict.fromkeys(words.british, _AMERICAN_WEIGHT) | words.weights,
        listed.counts,
        sorted(
            {fold(word).replace("j", "i").replace("v", "u") for word in _unzipped(data / datasets.LATIN.path).split()}
        ),
        listed_words("foreign.txt"),
        RareWords.build(words.grades, dict.fromkeys(names.unmistakable(), 1) | words.name_grades),
        language := pipeline.profile.settings.language,
        Categories.build(names.categories() | {Category.ABBREVIATION: listed.abbreviations}),
        listed.by_variety,
    )
    foreign = fit_foreign_model([Work(text) for text in texts.values()], lists)
    assert foreign is not None

    leftovers = {original for original, modern in listed.counts if original != modern} - lists.words.keys()
    labelled, others = {}, []
    for name, text in texts.items():
        author, text = name.split("-")[0], _without(leftovers, _without_foreign(text, foreign, language))
        if author == "shakespeare":
            # These are the only plays. Held out whole, they would never show that known contractions can be trusted.
            for half, part in enumerate((text[: len(text) // 2], text[len(text) // 2 :])):
                family = f"{author}-{half}"
                labelled[f"{name}-{half}"] = Work(part, family=family, weight=WEIGHTS[author], variety=PRINT)
                others.append(Work(simulation.unpointed(part[-_UNPOINTED_WORDS:]), is_simulated=True, family=family))
        else:
            labelled[name] = Work(text, family=author, weight=WEIGHTS.get(author, 1), variety=PRINT)

    def as_it_stands(text: str) -> LabelledText:
        return LabelledText.of(pipeline.document(text), reviewed=True)

    def edition(dataset: Dataset) -> Work:
        text = _modernised(as_it_stands(_unzipped(data / dataset.path)), conventions)
        text = _without(leftovers, _without_foreign(text, foreign, language))
        return Work(text, is_modern=True, family=dataset.path, weight=0)

    early, late = (list(map(edition, each)) for each in (datasets.EARLY_TEXTS, datasets.LATE_TEXTS))
    for work in early + late:
        start = len(work.text) // 3
        present_day = simulation.present_day(work.text[start : start + _PRESENT_DAY_WORDS], words, random)
        others += [work, Work(present_day, is_modern=True, is_simulated=True, family=work.family, variety=MODERN)]
    records = Records(names)
    for number in range(_RECORDS):
        text = as_it_stands(records.invent(simulation.LETTER_LENGTH, random))
        others.append(Work(text, is_modern=True, family=f"records-{number % 10}", weight=0))
    left = listed_words("kinds/left.txt")
    exemplars = simulation.Exemplars(
        [*labelled.values(), *early],
        late,
        lambda: as_it_stands(records.invent(simulation.LETTER_LENGTH, random)),
        names,
        [fold(word) for word in left] + random.sample(sorted(words.rare - words.name_grades.keys()), 2000),
    )
    others += [work for variety in VARIETIES for work in simulation.writers(variety, exemplars, random)]
    return Corpus(labelled, others, lists, words)


def _unzipped(path: Path) -> str:
    return gzip.decompress(path.read_bytes()).decode()


def _modernised(text: LabelledText, conventions: Conventions) -> LabelledText:
    moderns = list(map(conventions.spelling, text.moderns))
    forms = [
        form if new == old else written_like(form, new)
        for form, old, new in zip(text.forms, text.moderns, moderns, strict=True)
    ]
    return replace(text, forms=forms, moderns=moderns)


def _without(spellings: Container[str], text: LabelledText) -> LabelledText:
    """Editions leave some abbreviations and quoted records as they were, and those are no labels."""
    moderns, following = text.moderns, [*text.moderns[1:], UNCONFIRMED]
    return text.relabelled(
        [
            UNCONFIRMED if own in spellings and after != JOINED else own
            for own, after in zip(moderns, following, strict=True)
        ]
    )


def _without_foreign(text: LabelledText, foreign: ForeignModel, language: Language) -> LabelledText:
    """Latin quotations lose their labels, or Latin words would be learned as English."""
    words = text.words()
    evidence = foreign.evidence([fold(form) for form in words.forms], language)[words.types]
    capital = np.array([form[:1].isupper() for form in words.forms])[words.types]
    moderns = np.array(text.moderns, object)
    joined = moderns == JOINED
    moderns[(foreign_probability(words, evidence, capital) > FOREIGN) & ~joined & ~np.roll(joined, -1)] = UNCONFIRMED
    return text.relabelled(moderns.tolist())
