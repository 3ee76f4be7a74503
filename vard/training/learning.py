"""Turning a document's decisions into a lesson."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise
from pathlib import Path

import numpy as np

from vard.engine import capitals, signs
from vard.engine.fscore.scoring import OUTCOMES, Method
from vard.engine.keys import rewritten
from vard.profile.knowledge import Knowledge
from vard.profile.lessons import Lesson, LessonRecord, Rows, word_evidence
from vard.profile.tables import Basis, Table
from vard.text.decisions import Scope, Status
from vard.text.document import Document
from vard.text.labelled import UNCONFIRMED, LabelledText
from vard.text.spelling import fold
from vard.text.words import Separator
from vard.wording import printable

Pair = tuple[str, str]
SCORED_PAIRS = 300  # a source's cumulative scores are estimated from about so many of its distinct pairs
_SHORT_LIST = 300  # words; a longer list was not chosen word by word
_RARE_GRADE, _BEST_GRADE = 3, 4


@dataclass(frozen=True)
class Switches:
    """VARD 2's four ways in which training changes the dictionary."""

    add_non_variants: bool = True
    remove_marked_variants: bool = False
    add_normalisations: bool = True
    remove_originals: bool = False


def source_of(fingerprint: str, path: Path | None, confirmed: int = 0, name: str = "pasted text") -> LessonRecord:
    place = hashlib.sha256(bytes(path.resolve())).hexdigest()[:16] if path else ""
    name = printable(path.name) if path else name
    return LessonRecord(fingerprint, name, place, date.today().isoformat(), confirmed, 0)


def document_source(document: Document, confirmed: int = 0) -> LessonRecord:
    return source_of(document.fingerprint, document.path, confirmed)


def lesson_from(
    document: Document,
    knowledge: Knowledge,
    switches: Switches | None = None,
    *,
    reviewed: bool | None = False,
    scored_pairs: int = SCORED_PAIRS,
) -> Lesson:
    """What the document's manual decisions and reviewed passages teach. The profile is not changed.

    `reviewed` says whether a person has read all of it; with None, that is as when this file was last learned.
    """
    source = document_source(document)
    earlier = knowledge.profile.lesson(source.id)
    if reviewed is None:
        reviewed = earlier is not None and earlier.read_through and earlier.source.place == source.place
    text, chosen = _teachable(document, reviewed)
    marked = [
        fold(document.original(decision))
        for decision in document.decisions.values()
        if decision.status is Status.VARIANT and decision.scope is not Scope.INSTANCE
    ]
    lesson = lesson_of(text, source, knowledge, switches or Switches(), marked, scored_pairs, earlier)
    by_sign = signs.confirmed(document, reviewed=reviewed)
    if knowledge.profile.base:
        lesson.rows[Table.EVIDENCE] = _evidence(lesson, _as_looked_up(chosen, knowledge))
    lesson.rows[Table.VARIANTS] += by_sign.items()
    if cases := _capitals(document, text, knowledge):
        lesson.rows[Table.CAPITALS] = cases
    changed = lesson.source.changed + sum(count for pair, count in by_sign.items() if pair[0] != pair[1])
    source = replace(lesson.source, confirmed=lesson.source.confirmed + by_sign.total(), changed=changed)
    return replace(lesson, source=source, read_through=reviewed)


def _capitals(document: Document, text: LabelledText, knowledge: Knowledge) -> Rows:
    """Unless the language says, a blank profile learns capitals from the texts that show it to need them."""
    setting = knowledge.profile.settings.language.capitals
    if setting == "copied" or (knowledge.profile.base and not setting):
        return []
    if not setting and all(decision.modern.islower() for decision in document.decisions.values()):
        return []
    rows = capitals.confirmed(document, text)
    return list(rows.items()) if setting or capitals.are_supplied(rows) else []


def _teachable(document: Document, reviewed: bool) -> tuple[LabelledText, Counter[Pair]]:
    """The labels that may teach, and how often each pair was chosen by hand by someone who looked at it."""
    decisions, by_hand = dict(document.decisions), {}
    manual = [decision for decision in document.in_order() if not decision.auto]
    for decision in manual:
        if decision.scope is Scope.INSTANCE:
            decisions[decision.start] = decision._replace(status=Status.VARIANT)  # which leaves it without a label
        elif decision.scope is Scope.UNSEEN:
            decisions[decision.start] = decision._replace(auto=True)
        else:
            by_hand[decision.start] = decision
    text = LabelledText.of(replace(document, decisions=decisions), reviewed=reviewed)
    return text, text.only(np.flatnonzero(document.words.touching(by_hand.values())).tolist()).pairs()


def _as_looked_up(pairs: Counter[Pair], knowledge: Knowledge) -> Counter[Pair]:
    keyed: Counter[Pair] = Counter()
    for (original, modern), count in pairs.items():
        keyed[rewritten(original, knowledge.profile.settings.engine), modern] += count
    return keyed


def _evidence(lesson: Lesson, chosen: Counter[Pair]) -> Rows:
    rows = word_evidence(lesson.rows[Table.WORDS], Basis.USED)
    for (original, modern), count in lesson.rows[Table.VARIANTS]:
        if modern != UNCONFIRMED:
            by_hand = min(chosen[original, modern], count)
            shares = {Basis.CHOSEN: by_hand, Basis.READ: count - by_hand}
            rows += [((original, modern, str(basis)), share) for basis, share in shares.items() if share]
    return rows


def lesson_of(
    text: LabelledText,
    source: LessonRecord,
    knowledge: Knowledge,
    switches: Switches,
    marked: list[str],
    scored_pairs: int,
    earlier: Lesson | None = None,
) -> Lesson:
    """`earlier` is the profile's lesson from the same text, if it has one."""
    pairs = _as_looked_up(text.pairs(), knowledge)
    confirmed = {pair: count for pair, count in pairs.items() if pair[1] != UNCONFIRMED and pair[0]}
    changes = {pair: count for pair, count in confirmed.items() if pair[0] != pair[1]}
    respelled = {original for original, _ in changes}
    undecided = {pair: count for pair, count in pairs.items() if pair[1] == UNCONFIRMED and pair[0] in respelled}

    words: Counter[str] = Counter()
    for (original, modern), count in confirmed.items():
        if switches.add_non_variants if original == modern else switches.add_normalisations:
            words.update(dict.fromkeys(modern.split(" "), count))
    removed = {*(marked if switches.remove_marked_variants else ()), *(respelled if switches.remove_originals else ())}

    outcomes, scores = _method_scores(changes, knowledge, earlier.outcomes if earlier else {}, scored_pairs)
    rows: dict[Table, Rows] = {
        Table.VARIANTS: list((confirmed | undecided | _left_apart(text, respelled)).items()),
        Table.WORDS: [((word,), count) for word, count in words.items()],
        Table.REMOVED_WORDS: [((word,), 1) for word in sorted(removed - words.keys())],
        Table.SCORES: scores,
    }
    source = replace(source, confirmed=sum(confirmed.values()), changed=sum(changes.values()))
    return Lesson(source, rows, text.near_labels(), outcomes=outcomes)


def _left_apart(text: LabelledText, respelled: set[str]) -> Counter[tuple[str, str]]:
    """The other instances of two words that were joined somewhere: *in to* is not always *into*."""
    apart: Counter[tuple[str, str]] = Counter()
    phrases = {tuple(original.split(" ")) for original in respelled if original.count(" ") == 1}
    if phrases:
        keys, joined = text.folded(), {index for run in text.joins() for index in run}
        for index in [index for index, pair in enumerate(pairwise(keys)) if pair in phrases]:
            if text.separators[index + 1] <= Separator.LINE and not joined & {index, index + 1}:
                moderns = text.moderns[index : index + 2]
                label = UNCONFIRMED if UNCONFIRMED in moderns else " ".join(moderns)
                apart[" ".join(keys[index : index + 2]), label] += 1
    return apart


def _method_scores(
    changes: Mapping[tuple[str, str], int], knowledge: Knowledge, earlier: Mapping[str, list[list[float]]], limit: int
) -> tuple[dict[str, list[list[float]]], Rows]:
    """How the methods did on these changes before learning them (thesis 4.2.3)."""
    if not (changes and limit):
        return {}, []
    pairs = sorted(changes)
    counts = np.array([changes[pair] for pair in pairs], np.float64)
    if len(pairs) > limit:
        # Evenly spaced instances, so that a pair is scored in proportion to how common it is.
        step = counts.sum() / limit
        counts = np.diff(np.floor(np.cumsum(counts) / step + 0.5), prepend=0) * step
    outcomes, totals = {}, np.zeros((len(Method), len(OUTCOMES)))
    for pair, count in zip(pairs, counts, strict=True):
        if count:
            name = "\t".join(pair)
            outcomes[name] = earlier.get(name) or knowledge.fscore_ranker.outcomes(*pair).tolist()
            totals += count * np.array(outcomes[name])
    names = [(str(method), outcome) for method in Method for outcome in OUTCOMES]
    return outcomes, list(zip(names, totals.ravel().round(6).tolist(), strict=True))


def learn(
    document: Document, knowledge: Knowledge, switches: Switches | None = None, scored_pairs: int = SCORED_PAIRS
) -> Lesson:
    """Teach the profile this document as it now stands, in place of what it taught before."""
    lesson = lesson_from(document, knowledge, switches, reviewed=None, scored_pairs=scored_pairs)
    if not lesson.is_empty:
        knowledge.profile.teach(lesson)
    elif knowledge.profile.replaced_by(lesson.source):
        knowledge.profile.teach(lesson)  # displaces this file's old lesson, but keeps one from a fuller copy
        knowledge.profile.forget(lesson.source.id)
    return lesson


def _list_record(words: Iterable[str], path: Path, kind: str = "") -> LessonRecord:
    distinct = sorted(words)
    return source_of(hashlib.sha256((kind + "\n".join(distinct)).encode()).hexdigest()[:16], path, len(distinct))


def word_list_lesson(words: Mapping[str, int], path: Path, *, has_base: bool) -> Lesson:
    folded: Counter[str] = Counter()
    for word, frequency in words.items():
        folded[fold(word)] += max(frequency, 1)
    rows: Rows = [((word,), count) for word, count in folded.items() if word]
    evidence = word_evidence(rows, Basis.NAMED if len(rows) <= _SHORT_LIST else Basis.LISTED) if has_base else []
    return Lesson(_list_record(filter(None, folded), path), {Table.WORDS: rows, Table.EVIDENCE: evidence})


def foreign_list_lesson(words: Iterable[str], path: Path) -> Lesson:
    folded = sorted(set(filter(None, map(fold, words))))
    return Lesson(_list_record(folded, path, "foreign"), {}, foreign_words=folded)


def rare_list_lesson(words: Mapping[str, int], path: Path) -> Lesson:
    """An entry with a capital is a name. Its number is its grade, if the list has any but 1."""
    is_graded = any(grade > 1 for grade in words.values())
    grades: tuple[dict[str, int], dict[str, int]] = {}, {}
    for word, grade in words.items():
        grades[word[:1].isupper()][fold(word)] = min(grade, _BEST_GRADE) if is_graded else _RARE_GRADE
    return Lesson(_list_record(words, path, "rare"), {}, rare_words=grades[0], names=grades[1])


def modern_text_lesson(document: Document, *, has_base: bool) -> Lesson:
    """Modern running text teaches context, and the words that it uses more than once."""
    text = LabelledText.of(document, reviewed=True)
    counts = Counter(modern for modern in text.moderns if modern != UNCONFIRMED)
    rows: Rows = [((word,), count) for word, count in counts.items() if count > 1]
    evidence = word_evidence(rows, Basis.QUOTED) if has_base else []
    return Lesson(document_source(document, counts.total()), {Table.WORDS: rows, Table.EVIDENCE: evidence}, text, True)
