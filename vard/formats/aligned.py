"""An old-spelling text beside its modern edition."""

import re
import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from rapidfuzz.distance import Indel

from vard.errors import VardError
from vard.formats.marks import kind_of_change
from vard.formats.reading import read
from vard.formats.settings import MarkupSettings
from vard.text.decisions import Decision
from vard.text.document import Document
from vard.text.regions import Span
from vard.text.spelling import fold, written_like
from vard.text.tokeniser import WordSettings
from vard.text.words import Gap

_LEAST_LIKENESS = 0.7  # of two skeletons; "hath" and "has" fall below it
_LEAST_LIKENESS_OF_JOIN = 0.8
_LONGEST_UNANCHORED = 5000
_LONGEST_DIFFERENCE = 12
_SHORTEST_RUN = 3  # fewer matching words in a row may be chance
_ALIKE = str.maketrans("vjyzk", "uiisc", "'-^~")
_SHAPES = ((1, 1), (2, 1), (1, 2), (3, 1), (1, 3))


class _Match(NamedTuple):
    old: range
    new: range


def read_aligned(old: Path, modern: Path, words: WordSettings, markup: MarkupSettings) -> Document:
    """The old text, with a decision wherever the edition spells a word otherwise.

    Words that the edition lacks or rewords are left outside `reviewed`, and counted in `notices`.
    """
    document, edition = read(old, words, markup), read(modern, words, markup)
    old_keys, new_keys = _keys(document), _keys(edition)
    skeletons = [_skeleton(key) for key in old_keys], [_skeleton(key) for key in new_keys]
    found = _with_differences(_same_words(*skeletons), *skeletons)
    starts, ends = document.words.starts.tolist(), document.words.ends.tolist()
    protected, gaps = document.words.protected.tolist(), document.words.gaps.tolist()
    decisions: list[Decision] = []
    reviewed: list[Span] = []
    matched, previous = 0, -1
    for here, there in _in_runs(found, min(_SHORTEST_RUN, len(old_keys))):
        if any(protected[here.start : here.stop]) or any(gap > Gap.LINE for gap in gaps[here.start + 1 : here.stop]):
            continue
        start, end = starts[here[0]], ends[here[-1]]
        original, key = document.text[start:end], " ".join(new_keys[there.start : there.stop])
        if key != " ".join(old_keys[here.start : here.stop]):
            decisions.append(Decision(start, end, written_like(original, key), kind=kind_of_change(original, key)))
        reviewed.append(Span(reviewed.pop().start if here.start == previous else start, end))
        matched, previous = matched + len(here), here.stop
    if 10 * matched <= min(len(old_keys), len(new_keys)):
        raise VardError(f"{old}: hardly any of its words match {modern}; are they the same work?")
    document.decisions, document.reviewed = {decision.start: decision for decision in decisions}, reviewed
    if doubtful := len(old_keys) - matched:
        document.notices.append(f"{doubtful} of {len(old_keys)} words had no sure match in {modern.name}: left out")
    document.path = old
    return document


def _keys(document: Document) -> list[str]:
    folded = [fold(form) for form in document.words.forms]
    return [folded[number] for number in document.words.types.tolist()]


@lru_cache(maxsize=100_000)
def _skeleton(key: str) -> str:
    """What is left of a word without the commonest differences of spelling."""
    key = re.sub(r"^y(?=\^)", "th", key).replace("vv", "w").replace("'d", "ed").replace("þ", "th")
    key = re.sub(r"[\u0303\u0304]", "n", unicodedata.normalize("NFD", key)).translate(_ALIKE)
    return re.sub(r"(?<=..)e$", "", re.sub(r"(.)\1+", r"\1", key))


def _same_words(old: list[str], new: list[str]) -> Iterator[_Match]:
    for (left, top), (right, bottom) in pairwise([(0, 0), *_anchors(old, new), (len(old), len(new))]):
        if min(right - left, bottom - top) > _LONGEST_UNANCHORED:
            continue
        for block in Indel.opcodes(old[left:right], new[top:bottom]).as_matching_blocks():
            here, there = block.a + left, block.b + top
            yield from (
                _Match(range(here + n, here + n + 1), range(there + n, there + n + 1)) for n in range(block.size)
            )


def _anchors(old: list[str], new: list[str]) -> list[tuple[int, int]]:
    """The longest rising chain of places where both texts have the same three words, which each has only once."""
    in_old, in_new = _unique_phrases(old), _unique_phrases(new)
    places = [(at, in_new[phrase]) for phrase, at in in_old.items() if phrase in in_new]
    tails: list[int] = []
    lengths = []
    for _, there in places:
        length = bisect_left(tails, there)
        tails[length : length + 1] = [there]
        lengths.append(length)
    chain: list[tuple[int, int]] = []
    for place, length in zip(reversed(places), reversed(lengths), strict=True):
        if length == len(tails) - 1 - len(chain):
            chain.append(place)
    return chain[::-1]


def _unique_phrases(keys: list[str]) -> dict[tuple[str, str, str], int]:
    phrases = list(zip(keys, keys[1:], keys[2:], strict=False))
    counts = Counter(phrases)
    return {phrase: at for at, phrase in enumerate(phrases) if counts[phrase] == 1}


def _with_differences(same: Iterator[_Match], old: list[str], new: list[str]) -> Iterator[_Match]:
    """The matches, and between them those words that are alike but not the same."""
    left = top = 0
    for match in (*same, _Match(range(len(old), len(old)), range(len(new), len(new)))):
        across, down = match.old.start - left, match.new.start - top
        if 0 < across <= _LONGEST_DIFFERENCE and 0 < down <= _LONGEST_DIFFERENCE:
            yield from _likeliest(old, new, range(left, left + across), range(top, top + down))
        if match.old:
            yield match
        left, top = match.old.stop, match.new.stop


def _likeliest(old: list[str], new: list[str], across: range, down: range) -> Sequence[_Match]:
    """The best way to pair the words of two short stretches, leaving out any that have no likeness."""
    best: dict[tuple[int, int], tuple[float, tuple[_Match, ...]]] = {}
    nothing: tuple[float, tuple[_Match, ...]] = (0.0, ())
    for i in reversed(across):
        for j in reversed(down):
            options = [best.get((i + 1, j), nothing), best.get((i, j + 1), nothing)]
            for taken, given in _SHAPES:
                if i + taken > across.stop or j + given > down.stop:
                    continue
                likeness = Indel.normalized_similarity("".join(old[i : i + taken]), "".join(new[j : j + given]))
                if likeness >= (_LEAST_LIKENESS if taken == given else _LEAST_LIKENESS_OF_JOIN):
                    score, rest = best.get((i + taken, j + given), nothing)
                    options.append((score + likeness, (_Match(range(i, i + taken), range(j, j + given)), *rest)))
            best[i, j] = max(options, key=lambda option: option[0])
    return best[across.start, down.start][1]


def _in_runs(matches: Iterator[_Match], shortest: int) -> Iterator[_Match]:
    """The matches that have enough neighbours on both sides of the alignment."""
    run: list[_Match] = []
    for match in matches:
        if run and max(match.old.start - run[-1].old.stop, match.new.start - run[-1].new.stop) > 1:
            yield from run if len(run) >= shortest else ()
            run = []
        run.append(match)
    yield from run if len(run) >= shortest else ()
