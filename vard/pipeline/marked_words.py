"""Words with a transcriber's marks in them. It takes a dictionary to tell lett(er) from child(ren)."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
import regex
from rapidfuzz.distance import Levenshtein

from vard.engine.analysis import Analysis
from vard.engine.settings import Options
from vard.numerics.arrays import Mask
from vard.text.conventions import OLD_LETTERS
from vard.text.decisions import Decision, Kind, Status
from vard.text.document import Document
from vard.text.language import Language
from vard.text.spelling import MARK, fold, written_like

_LEAST_OLD = 0.03  # the share of its other words that change, for a text to be in old spelling
_RANK_DISCOUNT = 0.5  # for each place down the language's list of suspensions
_EDIT_DISCOUNT = 0.2  # for each letter by which a reading differs from the letters that were tried
_LEAST_LIKELY = 0.2  # or a far-fetched reading with no rival would seem certain
_SURE = 90  # the confidence that is needed in a text that does not look old
_SHORTEST_WITH_OPTION = 5
_BRACKETS = regex.compile(r"\([^()]*\)")


class Lookups(NamedTuple):
    is_word: Callable[[str], bool]
    frequency: Callable[[str], float]
    readings: Callable[[list[str]], list[list[tuple[str, float]]]]  # of words on their own


def reconsidered(
    document: Document, analysis: Analysis, available: Mask, proposals: list[Decision], known: Lookups, options: Options
) -> list[Decision]:
    """The proposals without those whose marks are the author's own, and with suspensions and codes written out."""
    words, text = document.words, document.text
    has_marks = np.array([MARK in form or "~" in form for form in words.forms], np.bool_)
    if not has_marks.any():
        return proposals
    indices = np.flatnonzero(has_marks[words.types] & available & ~analysis.exempt & ~analysis.foreign)
    proposed = {decision.start: decision for decision in proposals}
    marked = {int(words.starts[index]): index for index in indices.tolist()}
    is_old = len(proposed.keys() - marked.keys()) >= max(_LEAST_OLD * len(words), 1)
    joined = words.touching([one for one in proposals if one.kind is Kind.JOIN])
    unsolved: list[int] = []
    for start, index in marked.items():
        written, decision = text[start : words.ends[index]], proposed.get(start)
        is_solved = decision is not None and known.is_word(fold(decision.modern))
        if joined[index]:
            continue
        if "~" in written:
            # After a single vowel it is the usual bar for m or n, which the ranker knows.
            before = [letter in document.language.vowels for letter in fold(written).partition("~")[0][-2:]]
            follows_vowel = before in ([True], [False, True])
            is_sure = decision is not None and decision.confidence != 100 and not _is_nasal(written, decision)
            is_short = decision or is_old or not known.is_word(fold(written).replace("~", ""))
            if not (is_solved and (follows_vowel or is_sure)) and document.language.suspensions and is_short:
                proposed.pop(start, None)
                unsolved.append(index)
        elif decision and "(" in written:
            is_optional = _is_optional(written, known)
            if not is_old and (is_optional or not is_solved) and fold(decision.modern) == analysis.key(index):
                del proposed[start]
        elif decision and not is_solved and decision.kind is not Kind.JOIN and "\n" not in written:
            del proposed[start]
            unsolved += [index] * ("+" in written and is_old)
    keys = list(dict.fromkeys(map(analysis.key, unsolved)))
    best = _written_out(keys, document.language, known)
    for index in unsolved:
        modern, confidence = best.get(analysis.key(index), ("", 0))
        start, end, form = int(words.starts[index]), int(words.ends[index]), words.form(index)
        kind = Kind.ABBREVIATION if "~" in form else Kind.SPELLING
        if modern and confidence >= max(options.threshold, 0 if is_old else _SURE) and kind not in options.leave:
            proposed[start] = Decision(
                start, end, written_like(form, modern), Status.NORMALISED, True, confidence, kind
            )
    return sorted(proposed.values())


def _is_optional(written: str, known: Lookups) -> bool:
    """Whether the word does as well without its brackets: child(ren), or colo(u)r, which has only one letter more."""
    bare = fold(_BRACKETS.sub("", written))
    if written.startswith("(") or written.endswith(")"):
        return known.is_word(bare)
    return len(bare) >= _SHORTEST_WITH_OPTION and len(written) - len(bare) == len("(u)")


def _is_nasal(written: str, decision: Decision) -> bool:
    """Whether the tilde was read as m or n. Any other reading was learned for this word."""
    after = len(written.rpartition("~")[2])
    return decision.modern.lower()[: -after or None].endswith(("m", "n"))


def _spellings(key: str, language: Language) -> Iterator[tuple[str, float]]:
    """Ways of writing a word in full, each with its weight."""
    if "~" in key:
        before = key.partition("~")[0][-1:]
        doubled = (before,) if before in ("m", "n") and not key.endswith("~") else ()
        nasals = ("n", "m") if before in language.vowels else ()
        for rank, letters in enumerate(doubled + language.suspensions + nasals):
            yield key.replace("~", letters), max(_RANK_DISCOUNT**rank, 0.1) if key.endswith("~") else 1
    else:
        for rank in range(max(map(len, OLD_LETTERS.values()))):
            yield key.translate({ord(old): new[rank % len(new)] for old, new in OLD_LETTERS.items()}), 1


def _written_out(keys: list[str], language: Language, known: Lookups) -> dict[str, tuple[str, float]]:
    """The likeliest modern word for each, and its share of the likelihood, from 0 to 100."""
    tried = [(key, spelling, weight) for key in keys for spelling, weight in _spellings(key, language)]
    scores: dict[str, dict[str, float]] = {}
    for (key, spelling, weight), readings in zip(
        tried, known.readings([one[1] for one in tried]) if tried else (), strict=True
    ):
        for modern, probability in readings[:2]:
            if known.is_word(modern) and probability >= _LEAST_LIKELY:
                nearness = _EDIT_DISCOUNT ** Levenshtein.distance(spelling, modern)
                found = scores.setdefault(key, {})
                found[modern] = max(
                    found.get(modern, 0), weight * probability * nearness * (1 + known.frequency(modern))
                )
    best = {key: max(found, key=found.__getitem__) for key, found in scores.items()}
    return {
        key: (modern, 100 * scores[key][modern] / (sum(scores[key].values()) + 1e-3)) for key, modern in best.items()
    }
