"""Build the profile of seventeenth-century French. The same inputs give the same files."""

import gzip
from collections import Counter
from collections.abc import Container, Iterator
from itertools import cycle, product
from math import log2
from pathlib import Path
from random import Random
from typing import NamedTuple

import regex

from recipes.bundling import blank_profile
from recipes.english.datasets import LATIN
from recipes.french import conventions, datasets, printers
from recipes.teaching import teach_tables
from vard.engine.spelling.rare_words import RareWords
from vard.pipeline.pipeline import Pipeline
from vard.profile.profile import Profile
from vard.text.clitics import cut_text, parts_of
from vard.text.labelled import UNCONFIRMED, LabelledText
from vard.text.spelling import fold
from vard.training.fitting.components import Lists, Work
from vard.training.fitting.ranker import fit_model
from vard.training.fitting.varieties import Pair
from vard.training.train import read_labelled

NAME = "french-17c"
PREFACE = Path(__file__).with_name("notice.md")
# An entry's uses in the novels, from which its usual forms count as modern words, and from which all do.
_KNOWN_ENTRY, _COMMON_ENTRY = 4, 250
_RARE_GRADE = 3
_LEAST_ATTESTED = 4  # uses, for the dictionary of the F-score ranker
_HYPHENATED = 30  # times as often as not, in the novels, for a compound to be so always
_SPELLINGS_A_PART, _COMPOUND_COUNT = 3, 6
_REPRINTED_STEP, _REPRINTED_WEIGHT = 5, 0.6  # one novel in so many is put into old spelling
_RARE_INFLECTION = regex.compile(
    r"(?:[ai]ss(?:es?|ent)|[âî](?:mes|tes)|[ei]r(?:ai[st]?|as|ons|ez|aient|ont)|iez|[ris]ions)$"
)
_PRESENT_DAY_STEP, _PRESENT_DAY_WEIGHT = 10, 0.5  # one novel in so many teaches the networks to let modern text pass


def _unzipped(path: Path) -> str:
    return gzip.decompress(path.read_bytes()).decode()


class WordLists(NamedTuple):
    weights: dict[str, float]  # of the modern words
    uses: Counter[str]  # in the novels
    rare: RareWords
    compounds: list[str]  # those that are seldom written without their hyphens


def word_lists(path: Path, clitics: str) -> WordLists:
    weights: dict[str, float] = {}
    attested: Counter[str] = Counter()
    grades: tuple[dict[str, int], dict[str, int]] = {}, {}
    compounds = set()
    for form, *counts in (line.split("\t") for line in _unzipped(path).splitlines()):
        key, is_name, (uses, of_entry, apart) = fold(form), not form.islower(), map(int, counts)
        # Symbols and initials would pass for words that are only old spellings.
        if not regex.fullmatch(r"\p{L}[\p{Ll}'-]*", form) or (is_name and len(form) < 4):
            continue
        if regex.match(r"\p{L}'", key):
            key = parts_of(key, clitics)[-1]
        is_unusual = _RARE_INFLECTION.search(key)
        if uses or (of_entry >= (_COMMON_ENTRY if is_unusual else _KNOWN_ENTRY) and not is_name):
            weights[key] = max(weights.get(key, 0), round(log2(2 + uses)))
            attested[key] = max(attested[key], uses)
        if is_name or not (key in weights or (is_unusual and not of_entry)):
            grades[is_name][key] = _RARE_GRADE
        if "-" in key and uses > _HYPHENATED * apart and not is_name and len(parts_of(key, clitics)) == 1:
            compounds.add(key)
    return WordLists(weights, attested, RareWords.build(*grades), sorted(compounds))


def _written_apart(compounds: list[str], spellings: printers.Spellings) -> dict[Pair, float]:
    """Printers seldom hyphenated compounds. Each is listed with spaces, in the usual old spellings of its parts."""

    def usual(part: str) -> list[str]:
        seen = [old for old, count in spellings.get(part, Counter()).most_common(_SPELLINGS_A_PART) if count > 1]
        return [part, fold(regex.sub("(?<=[aeou])n(?=[cdst])", "\u0303", part)), *seen]

    return {
        (" ".join(parts), compound): _COMPOUND_COUNT
        for compound in compounds
        for parts in product(*map(usual, compound.split("-")))
    }


def _modern_work(text: LabelledText, words: Container[str], weight: float, family: str) -> Work:
    """Slang and slips are left as gaps in the context, and so are names, unless the networks are to see them."""
    known = [
        word if word in words or not word.isalpha() or (weight and form.istitle()) else UNCONFIRMED
        for form, word in zip(text.forms, text.moderns, strict=True)
    ]
    return Work(text.relabelled(known), is_modern=True, family=family, weight=weight)


def _reprints(novels: list[Work], labelled: list[Work]) -> Iterator[Work]:
    everyones, random = printers.spellings_in(labelled), Random(0)
    for novel, model in zip(novels, cycle(labelled)):
        own = printers.spellings_in(work for work in labelled if work.family == model.family)
        text = printers.reprinted(novel.text, own, everyones, random)
        yield Work(text, is_simulated=True, family=novel.family, weight=_REPRINTED_WEIGHT)


def build(data: Path) -> Profile:
    profile = blank_profile(datasets.RECIPE)
    pipeline, language = Pipeline(profile), profile.settings.language
    words = word_lists(data / datasets.WORDS.path, language.clitics)
    texts = {
        path.name: cut_text(LabelledText.of(read_labelled(pipeline, path)), language.clitics)
        for path in sorted((data / datasets.WORKS.path).iterdir())
    }
    oversights = conventions.oversights(texts.values(), words.weights)
    labelled, modern = {}, []
    for name, text in texts.items():
        text = conventions.hyphenated(conventions.without(text, oversights), set(words.compounds))
        labelled[name] = Work(text, family=regex.split(r"\d", name)[0])  # by author
    for number, path in enumerate(sorted((data / datasets.MODERN_TEXTS.path).iterdir())):
        text = cut_text(LabelledText.of(pipeline.document(_unzipped(path)), reviewed=True), language.clitics)
        modern.append(
            _modern_work(text, words.weights, 0 if number % _PRESENT_DAY_STEP else _PRESENT_DAY_WEIGHT, path.name)
        )

    used: Counter[str] = Counter()
    for work in labelled.values():
        used.update(word for label in work.text.moderns for word in label.split() if any(map(str.isalpha, word)))
    dictionary = {word: count for word, count in (words.uses + used).items() if count >= _LEAST_ATTESTED}
    teach_tables(profile, dictionary, {}, {name: work.text for name, work in labelled.items()})

    latin = {fold(word).replace("j", "i").replace("v", "u") for word in _unzipped(data / LATIN.path).split()}
    compounds = _written_apart(words.compounds, printers.spellings_in(labelled.values()))
    lists = Lists(
        words.weights, compounds, sorted(latin - words.weights.keys()), rare_words=words.rare, language=language
    )
    works = [*labelled.values(), *modern, *_reprints(modern[1::_REPRINTED_STEP], list(labelled.values()))]
    profile.model = fit_model(works, lists, lambda doing, done: print(f"{done:4.0%} {doing}", flush=True))
    return profile
