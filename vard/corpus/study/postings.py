"""Where each modern word may stand in one text."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from vard.engine.analysis import Analysis
from vard.formats.annotated.rows import annotation_of
from vard.numerics.arrays import Indices, spread
from vard.pipeline.pipeline import Pipeline
from vard.text.decisions import Kind, Status
from vard.text.document import Document
from vard.text.spelling import BROKEN, fold
from vard.text.words import Separator, Words, numbered

# A phrase continues with the posting whose place is this one's place plus its step.
POSTING = np.dtype([("place", "<u4"), ("step", "u1"), ("start", "<u4"), ("length", "<u2"), ("confidence", "u1")])
Postings = NDArray[np.void]

_PLACES_A_WORD = 8  # room for the modern words in one such as shalbe
_LEAST_KEPT = 0.005


def terms(modern: str) -> list[str]:
    """The words under which a modern form is listed."""
    # 'Twixt and twixt are one word, but i' and I are not.
    return [bare if len(bare := word.strip("'")) > 2 else word for word in modern.replace("-", " ").split()]


def spelling_counts(document: Document) -> Counter[str]:
    counts: Counter[str] = Counter()
    for form, count in zip(document.words.forms, np.bincount(document.words.types).tolist(), strict=True):
        counts[_spelling(form)] += count
    return counts


def _spelling(written: str) -> str:
    return written.lower() if written.isalpha() else " ".join(BROKEN.sub("", written).lower().split())


def postings_of(pipeline: Pipeline, document: Document) -> dict[tuple[str, str], bytes]:
    """By modern word and spelling. Every reading that has a chance is listed, and not only the best."""
    analysis, words, finish = pipeline.analyse(document), document.words, pipeline.finisher()
    found: dict[tuple[str, str], bytes] = defaultdict(bytes)

    def add(modern: str, postings: Postings) -> None:
        start, length = int(postings["start"][0]), int(postings["length"][0])
        spelling = _spelling(document.text[start : start + length])
        parts = terms(modern)[:_PLACES_A_WORD]
        for number, part in enumerate(parts):
            own = postings
            if len(parts) > 1:
                own = postings.copy()
                own["place"] += number
                own["step"] = 1 if number + 1 < len(parts) else np.maximum(own["step"], number) - number
            found[part, spelling] += own.tobytes()

    decisions = [one for one in document.decisions.values() if one.status is not Status.VARIANT]
    settled = words.touching(one for one in decisions if not one.auto)
    for modern, postings in _readings(analysis, np.flatnonzero(~settled)):
        add(finish(modern), postings)
    if pipeline.options.fill_gaps:
        decisions += [one for one in pipeline.propose(document, analysis) if one.kind is Kind.CORRECTION]
    runs = [(first, last, finish(modern), chance) for first, last, modern, chance in analysis.joins]
    runs = [run for run in runs if not settled[run[0] : run[1] + 1].any()]
    for one in decisions:
        if covered := words.overlapping(one.start, one.end):
            runs.append((covered[0], covered[-1], fold(one.modern), (one.confidence or 100) / 100))
    if runs:
        firsts, lasts, moderns, chances = zip(*runs, strict=True)
        postings = _postings(words, np.array(firsts), np.array(lasts), np.array(chances))
        for number, modern in enumerate(moderns):
            add(modern, postings[number : number + 1])
    return found


def lemma_postings_of(pipeline: Pipeline, document: Document) -> dict[tuple[str, str], bytes]:
    """By lemma and spelling. Each token is listed once, as it is annotated."""
    pipeline.annotate(document)
    tokens, rows = annotation_of(document).tokens, defaultdict[tuple[str, str], list[tuple[int, ...]]](list)
    terms_of = cache(lambda words: [term for word in words for term in terms(fold(word.lemma))][:_PLACES_A_WORD])
    openings, place = {0, *annotation_of(document).openings}, 0
    for number, token in enumerate(tokens):
        place += _PLACES_A_WORD * (number in openings)
        if token.words[0].upos != "PUNCT":
            parts, spelling = terms_of(token.words), _spelling(token.original)
            rest = token.start, min(token.end - token.start, 65535), max(round(token.confidence), 1)
            for own, part in enumerate(parts):
                rows[part, spelling].append((place + own, 1 if own + 1 < len(parts) else _PLACES_A_WORD - own, *rest))
            place += _PLACES_A_WORD
    return {key: np.array(listed, POSTING).tobytes() for key, listed in rows.items()}


def _readings(analysis: Analysis, chosen: Indices) -> Iterator[tuple[str, Postings]]:
    """The postings of each modern form in each of its spellings."""
    words, rows = analysis.words, spread(analysis.firsts[chosen], analysis.counts[chosen])
    likely = analysis.probabilities[rows] >= _LEAST_KEPT
    # A word that is never changed, or that has no other reading, is at least itself.
    standing = chosen[(analysis.exempt | analysis.foreign | (analysis.confidence < 50))[chosen]]
    at = np.append(np.repeat(chosen, analysis.counts[chosen])[likely], standing)
    moderns, modern_of = numbered([*analysis.spellings, *analysis.keys])
    modern = modern_of[np.append(analysis.readings[rows[likely]], len(analysis.spellings) + analysis.key_of[standing])]
    own_chance = np.where((analysis.exempt | analysis.foreign)[standing], 1, 0.1)
    postings = _postings(words, at, at, np.append(analysis.probabilities[rows[likely]], own_chance))
    spelling = numbered([form.lower() for form in words.forms])[1][words.types[at]]
    order = np.lexsort((spelling, modern))
    bounds = np.flatnonzero(np.diff((modern * len(words.forms) + spelling)[order], prepend=-1, append=-1)).tolist()
    postings, modern = postings[order], modern[order]
    for start, end in pairwise(bounds):
        yield moderns[modern[start]], postings[start:end]


def _postings(words: Words, firsts: Indices, lasts: Indices, chances: NDArray[np.floating]) -> Postings:
    postings = np.zeros(len(firsts), POSTING)
    postings["place"], postings["start"] = _PLACES_A_WORD * firsts, words.starts[firsts]
    postings["step"] = (_PLACES_A_WORD * (lasts + 1 - firsts)).clip(0, 255) * (
        words.separators[lasts + 1] < Separator.STOP
    )
    postings["length"] = (words.ends[lasts] - words.starts[firsts]).clip(0, 65535)
    postings["confidence"] = (100 * chances).round().clip(1, 100)
    return postings
