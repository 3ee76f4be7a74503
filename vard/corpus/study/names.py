"""Gathering the names of a text or corpus with their likely variants, from which to make an authority list."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from vard.corpus.sources import CorpusFile
from vard.corpus.study.likeness import outline, skeleton
from vard.corpus.study.texts import Corpus, read
from vard.formats.tables.cells import tsv_table
from vard.pipeline.pipeline import Pipeline
from vard.profile.tables import Table
from vard.text.document import Document
from vard.text.spelling import fold, illegible_letters, spelt
from vard.text.words import Separator

_SHORTEST, _LEAST_ALIKE = 3, 0.76
_DISTINCTIVE = 9  # letters; shorter names that are both known, such as Francis and Frances, stay apart


class NameGroup(NamedTuple):
    standard: str  # the profile's, or else the commonest modern form
    spellings: dict[str, int]  # the commonest first


class _Use(NamedTuple):
    spelling: str
    modern: str
    is_telling: bool  # it has a capital where a sentence or line does not ask for one


def _uses(pipeline: Pipeline, document: Document) -> Counter[_Use]:
    if not any(decision.auto for decision in document.decisions.values()):
        pipeline.apply(document := document.snapshot())
    words, stem, uses = document.words, pipeline.profile.settings.language.stem, Counter[_Use]()
    forms = [stem(spelt(form).replace("’", "'")) for form in words.forms]
    is_capital = np.array([form[:1].isupper() for form in forms], np.bool_)[words.types]
    within = ~words.opens_line & (words.separators[:-1] <= Separator.COMMA)
    for index in np.flatnonzero(is_capital & ~words.protected).tolist():
        form, decision = forms[words.types[index]], document.decisions.get(int(words.starts[index]))
        modern = stem(decision.modern) if decision and decision.end == words.ends[index] else form
        if len(form) >= _SHORTEST and not illegible_letters(form):
            cased = (one.capitalize() if one.isupper() else one for one in (form, modern))
            uses[_Use(next(cased), next(cased), bool(within[index]) and not form.isupper())] += 1
    return uses


def _uses_in_file(pipeline: Pipeline, source: CorpusFile) -> Counter[_Use]:
    return _uses(pipeline, read(pipeline, source))


def names_in(pipeline: Pipeline, documents: Iterable[Document]) -> list[NameGroup]:
    return _grouped(pipeline, sum((_uses(pipeline, document) for document in documents), Counter[_Use]()))


def gather_names(pipeline: Pipeline, corpus: Corpus, failures: list[str] | None = None) -> list[NameGroup]:
    """Files that cannot be read are added to `failures`."""
    failures, uses = [] if failures is None else failures, Counter[_Use]()
    for _, found in corpus.each(pipeline, _uses_in_file, corpus.sources(failures), failures):
        uses.update(found)
    return _grouped(pipeline, uses)


def _grouped(pipeline: Pipeline, uses: Counter[_Use]) -> list[NameGroup]:
    """Spellings go together by their modern form or their sound."""
    settings, accepts = pipeline.profile.settings, pipeline.knowledge.dictionary.accepts
    stock = pipeline.profile.base.table(Table.WORDS) if pipeline.profile.base else None

    def is_word(word: str) -> bool:
        """A name that a person has confirmed joins the dictionary, so the base's has the last word."""
        return accepts(word) and (stock is None or (word,) in stock)

    listed = {fold(spelling): form for spelling, form in settings.style.names.items()}
    counts, moderns, telling = Counter[str](), dict[str, str](), set[str]()
    for use, count in sorted(uses.items(), key=lambda item: (-item[1], item[0])):
        counts[use.spelling] += count
        moderns.setdefault(use.spelling, listed.get(fold(use.spelling), use.modern))
        telling.update([use.spelling] * use.is_telling)
    standards = set(listed.values())
    known = {modern for modern in set(moderns.values()) if pipeline.may_be_name(modern)} | standards
    by_modern = defaultdict[str, Counter[str]](Counter)
    for spelling, modern in moderns.items():
        if modern in known or (spelling in telling and not all(map(is_word, fold(modern).split()))):
            by_modern[modern][spelling] = counts[spelling]
    groups, heads = dict[str, Counter[str]](), defaultdict[str, dict[str, str]](dict)
    for modern in sorted(
        by_modern, key=lambda name: (name not in standards, name not in known, -by_modern[name].total(), name)
    ):
        bare = skeleton(fold(modern)).removesuffix("e")
        alike = heads[outline(bare)]
        nearest = process.extractOne(bare, alike, scorer=Levenshtein.normalized_similarity, score_cutoff=_LEAST_ALIKE)
        may_join = modern not in known or (len(bare) >= _DISTINCTIVE and modern not in standards)
        head = nearest[2] if nearest and may_join else modern
        alike.setdefault(head, bare)
        groups.setdefault(head, Counter()).update(by_modern[modern])
    return [NameGroup(name, dict(groups[name].most_common())) for name in sorted(groups, key=fold)]


def names_table(groups: Iterable[NameGroup]) -> bytes:
    """As `--names` reads it."""
    rows = [(spelling, group.standard, count) for group in groups for spelling, count in group.spellings.items()]
    return tsv_table(("spelling", "standard", "count"), rows)
