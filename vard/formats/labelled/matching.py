"""Pairing the words of two versions of a text, which may omit, add, reword and reorder passages.

As in patience diff, phrases that each version has only once are anchors, and the stretches between them are matched in
the same way in their turn. What is left is short, and is paired by likeness, with dynamic programming.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import Indel

_PASSAGE_GAP = 60  # the most words between two anchors of one passage
_PASSAGE_ANCHORS = 3  # fewer may be a stock phrase
_LONGEST_STRETCH = 5000  # a longer jump between anchors is a move to another part of the text
_DEEPEST_NESTING = 4
_WINDOW = 12  # the words of each version that are paired by likeness at a time
_LEAST_LIKENESS = 0.5
_LEAST_LIKENESS_OF_JOIN = 0.75
_NEIGHBOUR_BONUS = 0.1  # of two equal pairings, the unbroken one is likelier
_SHAPES = ((1, 1), (2, 1), (1, 2), (3, 1), (1, 3), (4, 1))

_Place = tuple[int, int]  # the index of a word in the old version, and of one in the new


class Match(NamedTuple):
    old: range
    new: range


def match_words(old: list[str], new: list[str]) -> list[Match]:
    """Matches in the order of `old`, none of whose words is matched twice."""
    anchors = _in_passages(_anchors(old, new, 3))
    matches: list[Match] = []
    left = top = 0
    for right, bottom in [*anchors, (len(old), len(new))]:
        if 0 <= bottom - top <= _LONGEST_STRETCH or not anchors:
            matches += _between(old, new, range(left, right), range(top, bottom))
        else:
            across, reach = range(left, right), right - left + _WINDOW
            matches += _from_both_ends(
                old, new, across, range(top, min(top + reach, len(new))), range(max(bottom - reach, 0), bottom)
            )
        matches.append(_one(right, bottom))
        left, top = right + 1, bottom + 1
    return matches[:-1]


def _one(here: int, there: int) -> Match:
    return Match(range(here, here + 1), range(there, there + 1))


def _anchors(old: list[str], new: list[str], length: int) -> list[_Place]:
    """Where a phrase begins that each version has exactly once."""

    def unique(words: list[str]) -> dict[tuple[str, ...], int]:
        phrases = list(zip(*(words[start:] for start in range(length)), strict=False))
        counts = Counter(phrases)
        return {phrase: at for at, phrase in enumerate(phrases) if counts[phrase] == 1}

    in_new = unique(new)
    return [(at, in_new[phrase]) for phrase, at in unique(old).items() if phrase in in_new]


def _in_passages(anchors: list[_Place]) -> list[_Place]:
    """The anchors that have others near them in both versions. Where two passages overlap, the fuller is kept."""
    passages: list[list[_Place]] = []
    unfinished: list[list[_Place]] = []
    for here, there in anchors:
        unfinished = [passage for passage in unfinished if here - passage[-1][0] <= _PASSAGE_GAP]
        near = [passage for passage in unfinished if 0 < there - passage[-1][1] <= _PASSAGE_GAP]
        if near:
            max(near, key=len).append((here, there))
        else:
            passages.append([(here, there)])
            unfinished.append(passages[-1])
    kept: list[_Place] = []
    taken: defaultdict[int, bool] = defaultdict(bool)
    for passage in sorted(passages, key=len, reverse=True):
        free = [place for place in passage if not taken[place[0]]]
        if len(free) >= _PASSAGE_ANCHORS:
            kept += free
            taken.update(dict.fromkeys(range(free[0][0], free[-1][0] + 1), True))
    return sorted(kept)


def _rising(places: list[_Place]) -> list[_Place]:
    """The longest increasing subsequence."""
    tails: list[int] = []
    lengths = []
    for _, there in places:
        length = bisect_left(tails, there)
        tails[length : length + 1] = [there]
        lengths.append(length)
    chain: list[_Place] = []
    for place, length in zip(reversed(places), reversed(lengths), strict=True):
        if length == len(tails) - 1 - len(chain):
            chain.append(place)
    return chain[::-1]


def _between(old: list[str], new: list[str], across: range, down: range, depth: int = 0) -> Iterator[Match]:
    """The matches of two stretches that begin and end together."""
    while across and down and old[across[0]] == new[down[0]]:
        yield _one(across[0], down[0])
        across, down = across[1:], down[1:]
    if not (across and down):
        return
    if max(len(across), len(down)) <= _WINDOW:
        yield from _likeliest(old, new, across, down)
        return
    here, there = old[across.start : across.stop], new[down.start : down.stop]
    anchors = _rising(_anchors(here, there, 2)) if depth < _DEEPEST_NESTING else []
    if not anchors:
        yield from _from_both_ends(old, new, across, down, down)
        return
    for (left, top), (right, bottom) in pairwise([(0, 0), *anchors, (len(across), len(down))]):
        yield from _between(old, new, across[left:right], down[top:bottom], depth + 1)


def _from_both_ends(old: list[str], new: list[str], across: range, head: range, tail: range) -> list[Match]:
    """The matches of a stretch that begins as `head` begins and ends as `tail` ends, with anything between."""
    first = list(_followed(old, new, across, head))
    if first:
        across = range(first[-1].old.stop, across.stop)
        tail = range(first[-1].new.stop, tail.stop) if head == tail else tail
    last = [Match(here[::-1], there[::-1]) for here, there in _followed(old, new, across[::-1], tail[::-1])]
    return first + last[::-1]


def _followed(old: list[str], new: list[str], across: range, down: range) -> Iterator[Match]:
    """Matches from the start of two stretches, which may run backwards, until the versions part."""
    while across and down:
        if old[across[0]] == new[down[0]]:
            here, there = across[:1], down[:1]
        elif matches := _likeliest(old, new, across[:_WINDOW], down[:_WINDOW]):
            here, there = matches[0]
            is_close = max(across.index(here[0]), down.index(there[0])) <= 1
            if not is_close and 2 * len(matches) < _WINDOW:
                return
        else:
            return
        yield Match(here, there)
        across, down = across[across.index(here[-1]) + 1 :], down[down.index(there[-1]) + 1 :]


def _joined(words: list[str], places: range) -> str:
    return "".join([words[place] for place in places[:: places.step]])


def _likeness_of_part(old: list[str], new: list[str], here: range, there: range) -> float:
    """How alike a join or split would be without its first or last word. A word that adds nothing is no part of it."""
    parts = [(here[1:], there), (here[:-1], there), (here, there[1:]), (here, there[:-1])]
    return max(Indel.normalized_similarity(_joined(old, one), _joined(new, other)) for one, other in parts)


def _likeliest(old: list[str], new: list[str], across: range, down: range) -> Sequence[Match]:
    """The best way to pair the words of two short stretches, leaving out any that have no likeness."""

    olds = [
        [_joined(old, across[i : i + size]) for size in range(min(4, len(across) - i) + 1)] for i in range(len(across))
    ]
    news = [[_joined(new, down[j : j + size]) for size in range(min(3, len(down) - j) + 1)] for j in range(len(down))]
    # For the rest of both stretches from each place: the best score, its matches, and whether they begin at once.
    best: dict[_Place, tuple[float, tuple[Match, ...], bool]] = {(len(across), len(down)): (0.0, (), True)}
    nothing: tuple[float, tuple[Match, ...], bool] = (0.0, (), False)
    for i in reversed(range(len(across))):
        for j in reversed(range(len(down))):
            skip_old, skip_new = best.get((i + 1, j), nothing), best.get((i, j + 1), nothing)
            choice = (*(skip_old if skip_old[0] >= skip_new[0] else skip_new)[:2], False)
            for taken, given in _SHAPES:
                if taken >= len(olds[i]) or given >= len(news[j]):
                    continue
                likeness = Indel.normalized_similarity(olds[i][taken], news[j][given])
                if likeness < (_LEAST_LIKENESS if taken == given else _LEAST_LIKENESS_OF_JOIN):
                    continue
                here, there = across[i : i + taken], down[j : j + given]
                if taken != given and likeness <= _likeness_of_part(old, new, here, there):
                    continue
                score, rest, is_unbroken = best.get((i + taken, j + given), nothing)
                score += likeness**2 + _NEIGHBOUR_BONUS * (is_unbroken + (i == j == 0))
                if score > choice[0]:
                    choice = (score, (Match(here, there), *rest), True)
            best[i, j] = choice
    return best[0, 0][1]
