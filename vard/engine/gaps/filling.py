"""From the evidence for completions to candidates and corrections."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from vard.engine.analysis import Analysis
from vard.engine.gaps.evidence import NO_LETTER, Reader, Surroundings
from vard.engine.gaps.stock import Stock
from vard.numerics.arrays import Indices, Mask
from vard.numerics.network import load_network
from vard.text.decisions import Decision, Kind, Status
from vard.text.spelling import ILLEGIBLE, illegible_letters, written_like
from vard.text.words import Separator

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
WEIGHTS_VERSION = 1
LEAST_CONFIDENCE = 75  # a wrong word is worse than a visible gap
_MOST_LETTERS_LOST = 2  # three dots also stand for a gap of unknown extent
_WORDS_AT_ONCE = 10_000  # bounds the memory that a badly damaged text takes


def completions(stock: Stock, analysis: Analysis, damaged: Indices, read: Reader) -> list[list[tuple[str, float]]]:
    """For the words at these indices, their modern forms with probabilities, best first."""
    network = load_network(WEIGHTS_FILE, WEIGHTS_VERSION)
    surroundings, found = Surroundings(stock, analysis, read), []
    for start in range(0, len(damaged), _WORDS_AT_ONCE):
        sizes, moderns, features = surroundings.evidence(damaged[start : start + _WORDS_AT_ONCE])
        chances = network.probabilities(features, sizes[sizes > 0]).tolist() if moderns else []
        rows = zip(moderns, chances, strict=True)
        for size in sizes.tolist():
            own = [next(rows) for _ in range(size)]
            found.append(sorted((row for row in own if row[0] != NO_LETTER), key=lambda row: -row[1]))
    return found


def corrections(
    stock: Stock, analysis: Analysis, available: Mask, read: Reader, threshold: float, finish: Callable[[str], str]
) -> list[Decision]:
    """The completions that are sure enough to be made automatically."""
    words, decisions = analysis.words, []
    fillable = [0 < illegible_letters(key) <= _MOST_LETTERS_LOST for key in analysis.keys]
    damaged = np.flatnonzero(np.array(fillable, np.bool_)[analysis.key_of] & available & ~analysis.foreign)
    if not len(damaged):
        return []
    forms = set(words.forms)
    for index, found in zip(damaged.tolist(), completions(stock, analysis, damaged, read), strict=True):
        if found and (confidence := 100 * found[0][1]) >= max(threshold, LEAST_CONFIDENCE):
            modern = written_like(words.form(index), finish(found[0][0]))
            capitalised = modern[:1].upper() + modern[1:]
            is_name = capitalised in forms and modern not in forms and len(modern) > 3
            opens_sentence = words.separators[index] in (Separator.STOP, Separator.QUESTION, Separator.PARAGRAPH)
            if words.form(index)[0] in ILLEGIBLE and (is_name or opens_sentence):
                modern = capitalised
            start, end = int(words.starts[index]), int(words.ends[index])
            decisions.append(Decision(start, end, modern, Status.NORMALISED, True, confidence, Kind.CORRECTION))
    return decisions
