"""From an analysis to automatic decisions."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from vard.engine.analysis import Analysis, Candidate, Traits
from vard.engine.names import opening_capitals, traits_of
from vard.engine.settings import EngineSettings, Options
from vard.engine.stops import abbreviations_stops
from vard.numerics.arrays import Mask
from vard.text.decisions import Decision, Kind, Status, kind_of
from vard.text.document import Document
from vard.text.language import Language
from vard.text.spelling import fold, needs_respelling, written_like


@lru_cache(maxsize=80_000)
def describe(form: str, modern: str, real_word: bool, language: Language) -> tuple[str, Kind | None]:
    """A reading as it would be written in place of the form, and the kind of change, if it is one."""
    key = fold(form)
    if modern == key and not needs_respelling(form):
        return form, None
    broken = "\n" in form or "\r" in form
    return written_like(form, modern), Kind.JOIN if broken else kind_of(
        key, modern, language, real_word=real_word and modern != key
    )


def candidate(form: str, modern: str, probability: float, real_word: bool, language: Language) -> Candidate:
    written, kind = describe(form, modern, real_word, language)
    return Candidate(written, 100 * probability, kind)


def is_open(document: Document, settings: EngineSettings) -> Mask:
    """For each word, whether an automatic decision may be made on it."""
    ignored = [span for span in document.foreign if span.language not in settings.processed_languages]
    return ~document.words.touching([*document.decisions.values(), *ignored, *document.reviewed])


def propose(
    document: Document, analysis: Analysis, available: Mask, options: Options, finish: Callable[[str], str]
) -> list[Decision]:
    """The changes that reach the threshold, in order. `finish` has the last word on each modern form."""
    available = available & ~analysis.exempt & ~analysis.foreign
    traits = traits_of(analysis)
    if Kind.NAME in options.leave:
        available &= ~traits.is_name
    if Kind.ABBREVIATION in options.leave:
        available &= ~traits.is_abbreviated
    joins = _joins(document, analysis, available, options, finish)
    available &= ~analysis.words.touching(joins)
    singles = _single_words(analysis, traits, available, options, finish, document.language)
    return sorted(joins + singles + abbreviations_stops(document, analysis, traits, singles))


def _joins(
    document: Document, analysis: Analysis, available: Mask, options: Options, finish: Callable[[str], str]
) -> list[Decision]:
    """Of joins that overlap, the first listed is made."""
    words, free, decisions = analysis.words, available.copy(), []
    for first, last, modern, probability in analysis.joins if Kind.JOIN not in options.leave else ():
        # Below an even chance, the best reading is to leave the words apart.
        if 100 * probability >= max(options.threshold, 50) and free[first : last + 1].all():
            free[first : last + 1] = False
            start, end = int(words.starts[first]), int(words.ends[last])
            written = written_like(document.text[start:end], finish(modern))
            decisions.append(Decision(start, end, written, Status.NORMALISED, True, 100 * probability, Kind.JOIN))
    return decisions


def _single_words(
    analysis: Analysis,
    traits: Traits,
    available: Mask,
    options: Options,
    finish: Callable[[str], str],
    language: Language,
) -> list[Decision]:
    """Each distinct pairing of a form and a reading is described once."""
    words = analysis.words
    # A word that falls short of the threshold may still need its long s or its ending changed.
    sure = analysis.changes & (analysis.confidence >= options.threshold)
    readings = np.where(sure, analysis.readings[analysis.firsts], -1)
    chosen = np.flatnonzero(available)
    capital = opening_capitals(words, traits, language)
    cases = (readings * len(words.forms) + words.types) * 4 + 2 * traits.is_name + capital
    _, examples, case_of = np.unique(cases[chosen], return_index=True, return_inverse=True)
    examples = chosen[examples]
    outcomes = []
    for form, key, reading, real_word, is_name, is_abbreviated, is_capital in zip(
        words.types[examples].tolist(),
        analysis.key_of[examples].tolist(),
        readings[examples].tolist(),
        analysis.is_modern[analysis.key_of[examples]].tolist(),
        traits.is_name[examples].tolist(),
        traits.is_abbreviated[examples].tolist(),
        capital[examples].tolist(),
        strict=True,
    ):
        modern = analysis.keys[key] if reading < 0 else analysis.spellings[reading]
        outcome = describe(words.forms[form], finish(modern), real_word, language)
        if outcome[1] in options.leave:
            outcome = _without_apostrophe(words.forms[form], modern, real_word, options, language)
        written, kind = outcome
        if kind in (Kind.SPELLING, Kind.REAL_WORD):
            kind = Kind.ABBREVIATION if is_abbreviated and reading >= 0 else Kind.NAME if is_name else kind
        outcomes.append((written[:1].upper() + written[1:] if is_capital and reading >= 0 else written, kind))
    changed = np.array([kind is not None for _, kind in outcomes], np.bool_)[case_of]
    chosen = chosen[changed]
    confidence = np.where(sure[chosen], analysis.confidence[chosen], 100)
    return [
        Decision(start, end, written, Status.NORMALISED, True, sureness, kind or Kind.SPELLING)
        for start, end, sureness, (written, kind) in zip(
            words.starts[chosen].tolist(),
            words.ends[chosen].tolist(),
            confidence.tolist(),
            map(outcomes.__getitem__, case_of[changed].tolist()),
            strict=True,
        )
    ]


def _without_apostrophe(
    form: str, modern: str, real_word: bool, options: Options, language: Language
) -> tuple[str, Kind | None]:
    """What remains of a change whose kind is left: *kynges* still becomes *kings* when apostrophes are left."""
    if "'" in modern and "'" not in fold(form) and language.stem(modern) != modern:
        outcome = describe(form, modern.replace("'", ""), real_word, language)
        if outcome[1] not in options.leave:
            return outcome
    return form, None
