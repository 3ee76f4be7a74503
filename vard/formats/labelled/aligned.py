"""An old-spelling text beside its modern edition."""

import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import regex
from rapidfuzz.distance import Indel

from vard.errors import VardError
from vard.formats.labelled.matching import Match, match_words
from vard.formats.reading import read
from vard.formats.settings import MarkupSettings
from vard.formats.xml.marks import kind_of_change
from vard.text.decisions import Decision
from vard.text.document import Document
from vard.text.language import Habits, Rewrites
from vard.text.regions import Span
from vard.text.spelling import fold, written_like
from vard.text.tokeniser import WordSettings
from vard.text.words import Separator

Pair = tuple[str, str]  # the keys of an old spelling and of the edition's

_SHORTEST_RUN = 3  # fewer matching words in a row may be chance
_LONGEST_BREAK = 1  # in a run


def read_aligned(old: Path, modern: Path, words: WordSettings, markup: MarkupSettings) -> Document:
    """The old text, with a decision wherever the edition spells a word otherwise.

    Words that the edition lacks or rewords are left outside `reviewed`, and counted in `notices`.
    """
    document, edition = read(old, words, markup), read(modern, words, markup)
    matched, count = align(document, edition), len(document.words)
    if 10 * matched <= min(count, len(edition.words)):
        raise VardError(f"{old}: hardly any of its words match {modern}; are they the same work?")
    if matched < count:
        document.notices.append(f"{count - matched} of {count} words had no sure match in {modern.name}: left out")
    return document


def align(document: Document, edition: Document) -> int:
    """Replace the document's decisions and `reviewed` with what the edition shows. Gives the words matched."""
    old, new, habits = _keys(document), _keys(edition), document.language.habits
    skeletons = {key: _skeleton(key, habits) for key in {*old, *new}}
    found = match_words([skeletons[key] for key in old], [skeletons[key] for key in new])
    matches = list(_in_runs(_with_substitutions(found), min(_SHORTEST_RUN, len(old))))
    pairs = [
        (" ".join(old[here.start : here.stop]), " ".join(new[there.start : there.stop])) for here, there in matches
    ]
    respellings = _respellings(Counter(pairs), Counter(new), habits)

    starts, ends = document.words.starts.tolist(), document.words.ends.tolist()
    protected, separators = document.words.protected.tolist(), document.words.separators.tolist()
    new_separators = edition.words.separators.tolist()
    document.decisions, reviewed = {}, list[Span]()
    matched, previous = 0, -1
    for (here, there), (key, modern) in zip(matches, pairs, strict=True):
        inside = separators[here.start + 1 : here.stop] + new_separators[there.start + 1 : there.stop]
        if any(protected[here.start : here.stop]) or any(separator > Separator.LINE for separator in inside):
            continue
        start, end = starts[here[0]], ends[here[-1]]
        if key != modern:
            if (key, modern) not in respellings:
                continue
            original = document.text[start:end]
            kind = kind_of_change(original, modern, document.language)
            document.decisions[start] = Decision(start, end, written_like(original, modern), kind=kind)
        reviewed.append(Span(reviewed.pop().start if here.start == previous else start, end))
        matched, previous = matched + len(here), here.stop
    document.reviewed = reviewed
    return matched


def _keys(document: Document) -> list[str]:
    folded = [fold(form) for form in document.words.forms]
    return [folded[number] for number in document.words.types.tolist()]


def _rewritten(key: str, rewrites: Rewrites) -> str:
    key = unicodedata.normalize("NFD", key.replace("æ", "ae").replace("œ", "oe").replace(" ", ""))
    for pattern, replacement in rewrites:
        key = regex.sub(pattern, replacement, key)
    return regex.sub(r"[\W\p{M}]", "", key)


def _skeleton(key: str, habits: Habits) -> str:
    """Also without accents, signs and doubled letters, which vary in any language."""
    return regex.sub(r"(.)\1+", r"\1", _rewritten(key, habits.letters))


def _with_substitutions(matches: list[Match]) -> Iterator[Match]:
    """A lone word between two matches is paired with the one in its place, however unlike."""
    yield from matches[:1]
    for before, after in pairwise(matches):
        between = Match(range(before.old.stop, after.old.start), range(before.new.stop, after.new.start))
        if len(between.old) == len(between.new) == 1:
            yield between
        yield after


def _in_runs(matches: Iterator[Match], shortest: int) -> Iterator[Match]:
    """The matches that have enough neighbours on both sides of the alignment."""
    run: list[Match] = []
    for match in matches:
        if run and max(match.old.start - run[-1].old.stop, abs(match.new.start - run[-1].new.stop)) > _LONGEST_BREAK:
            yield from run if len(run) >= shortest else ()
            run = []
        run.append(match)
    yield from run if len(run) >= shortest else ()


def _respellings(pairs: Counter[Pair], in_edition: Counter[str], habits: Habits) -> set[Pair]:
    """The pairs that are two spellings of one word, and not the editor's choice of another."""
    uses: Counter[str] = Counter()
    for (old, _), count in pairs.items():
        uses[old] += count

    def is_respelling(old: str, new: str) -> bool:
        count, likeness = pairs[old, new], Indel.normalized_similarity(_skeleton(old, habits), _skeleton(new, habits))
        if likeness == 1 or (old, new) in habits.shorthand:
            return True
        phrase, word = (old, new) if " " in old else (new, old)
        if " " in phrase and "'" not in phrase and habits.contraction and regex.search(habits.contraction, word):
            return False
        sounds_same = _rewritten(old, habits.sounds) == _rewritten(new, habits.sounds)
        if not sounds_same and _differ_in_ending(old, new, habits):
            return False
        if in_edition[old] > count:
            # The edition has the old form as a word too, like "then" or "hart", so the change must be a habit.
            is_habit = count > 2 and (20 * count >= uses[old] or 5 * count >= in_edition[new])
            return sounds_same and likeness >= 0.5 and (is_habit or 5 * count >= uses[old])
        is_usual = count > 1 and 2 * count > uses[old]
        return likeness >= (0.4 if sounds_same else 0.6 if is_usual else 0.75)

    return {pair for pair in pairs if pair[0] != pair[1] and is_respelling(*pair)}


def _differ_in_ending(old: str, new: str, habits: Habits) -> bool:
    def stems(word: str) -> set[tuple[str, str]]:
        """The sound of each stem that the word may have, with the ending that follows it."""
        cuts = [(word.removesuffix(form), ending) for ending in habits.endings for form in ending.split()]
        return {(_rewritten(stem, habits.sounds), ending) for stem, ending in cuts if stem != word} | {
            (_rewritten(word, habits.sounds), "")
        }

    return any(stem == other and ending != others for stem, ending in stems(old) for other, others in stems(new))
