"""The edits that turn a variant into its modern form (DICER, thesis 4.4), and the rules that they suggest."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from vard.engine.fscore.rules import Position, Rule


class Edit(NamedTuple):
    rule: Rule
    offset: int  # in the variant
    before: str
    after: str


def edits(variant: str, modern: str) -> list[Edit]:
    """Neighbouring edits are merged, and a doubling or singling of a letter is an edit of its own."""
    return [_placed(variant, *stretch) for stretch in edited_stretches(variant, modern)]


def edited_stretches(variant: str, modern: str) -> list[tuple[int, int, str]]:
    """Each edit's start and end in the variant, and the letters that go there."""
    runs: list[tuple[int, int, str]] = []
    for step in Levenshtein.opcodes(variant, modern):
        if step.tag != "equal":
            start, _, new = runs.pop() if runs and runs[-1][1] == step.src_start else (step.src_start, 0, "")
            runs.append((start, step.src_end, new + modern[step.dest_start : step.dest_end]))
    return [part for run in runs for part in _split_doublings(variant, *run)]


def _split_doublings(variant: str, start: int, end: int, new: str) -> list[tuple[int, int, str]]:
    old, before, after = variant[start:end], variant[start - 1 : start], variant[end : end + 1]
    if before and len(new) > len(old) and new[0] == before:
        parts = [(start - 1, start, before * 2), (start, end, new[1:])]
    elif before and len(old) > len(new) and old[0] == before:
        parts = [(start - 1, start + 1, before), (start + 1, end, new)]
    elif after and len(new) > len(old) and new[-1] == after:
        parts = [(start, end, new[:-1]), (end, end + 1, after * 2)]
    elif after and len(old) > len(new) and old[-1] == after:
        parts = [(start, end - 1, new), (end - 1, end + 1, after)]
    else:
        parts = [(start, end, new)]
    return [(first, last, letters) for first, last, letters in parts if variant[first:last] != letters]


def _placed(variant: str, start: int, end: int, new: str) -> Edit:
    order = (Position.START, Position.END, Position.MIDDLE, Position.SECOND, Position.PENULTIMATE)  # algorithm 4.4.5
    position = next(position for position in order if position.admits(start, len(variant) - end))
    return Edit(Rule(variant[start:end], new, position), start, variant[start - 1 : start], variant[end : end + 1])


def common_rules(pairs: Iterable[tuple[str, str]], limit: int = 70) -> dict[Rule, int]:
    """The rules that explain most word types. One that is spread over several positions applies anywhere."""
    counts = Counter(edit.rule for pair in pairs if " " not in "".join(pair) for edit in edits(*pair))
    anywhere: Counter[Rule] = Counter()
    for rule, count in counts.items():
        anywhere[rule._replace(position=Position.ANYWHERE)] += count
    chosen: Counter[Rule] = Counter()
    for rule, count in sorted(counts.items()):
        general = rule._replace(position=Position.ANYWHERE)
        commonest = max(counts[rule._replace(position=position)] for position in Position)
        # Letters inserted or deleted anywhere would match most of the dictionary.
        if rule.old and rule.new and commonest < 0.8 * anywhere[general]:
            chosen[general] = anywhere[general]
        elif rule.old or rule.position is not Position.MIDDLE:
            chosen[rule] = count
    return {rule: count for rule, count in chosen.most_common(limit) if count > 1}
