"""Running text with the modern forms that a person has confirmed."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from vard.text.decisions import Kind, Status
from vard.text.document import Document
from vard.text.spelling import fold
from vard.text.words import Separator, Words

UNCONFIRMED = "?"
JOINED = "+"  # the word is part of the one before, whose label holds the whole modern form


@dataclass(frozen=True)
class LabelledText:
    """Parallel lists with an entry for each word."""

    positions: list[int]  # offsets in the source's reading text
    forms: list[str]
    moderns: list[str]  # folded, or UNCONFIRMED or JOINED
    separators: bytes  # the Separator before each word
    opens_line: bytes

    def __post_init__(self) -> None:
        if (
            len({len(self.positions), len(self.forms), len(self.moderns), len(self.separators), len(self.opens_line)})
            > 1
        ):
            raise ValueError("its lists differ in length")

    @classmethod
    def of(cls, document: Document, *, reviewed: bool = False) -> "LabelledText":
        """Manual decisions count everywhere; automatic ones and untouched words only where reviewed."""
        words = document.words
        confirmed = (words.touching(document.reviewed) | reviewed) & ~words.protected
        confirmed &= ~words.touching(document.foreign)
        keys = np.array([fold(form) for form in words.forms], object)
        moderns = np.where(confirmed, keys[words.types], UNCONFIRMED).tolist()
        decisions = list(document.decisions.values())
        firsts = words.ends.searchsorted([decision.start for decision in decisions], "right").tolist()
        lasts = words.starts.searchsorted([decision.end for decision in decisions]).tolist()
        labels = {modern: fold(modern) for modern in {decision.modern for decision in decisions}}
        for decision, first, last in zip(decisions, firsts, lasts, strict=True):
            if first == last or (decision.auto and not confirmed[first]):
                continue
            label = labels[decision.modern]
            whole = words.starts[first] >= decision.start and words.ends[last - 1] <= decision.end
            if (
                decision.status is Status.VARIANT
                or decision.kind is Kind.EMENDATION
                or words.protected[first]
                or not (whole and label)
            ):
                moderns[first:last] = [UNCONFIRMED] * (last - first)
            elif decision.status is Status.NORMALISED:
                moderns[first:last] = [label] + [JOINED] * (last - first - 1)
            else:
                moderns[first:last] = keys[words.types[first:last]]
        forms = np.array(words.forms, object)[words.types].tolist()
        return cls(words.starts.tolist(), forms, moderns, words.separators[:-1].tobytes(), words.opens_line.tobytes())

    def __len__(self) -> int:
        return len(self.forms)

    def __getitem__(self, part: slice) -> "LabelledText":
        return LabelledText(
            self.positions[part], self.forms[part], self.moderns[part], self.separators[part], self.opens_line[part]
        )

    def near_labels(self, reach: int = 2) -> "LabelledText":
        """Without the unconfirmed stretches, so that a shared profile does not carry whole texts."""
        if UNCONFIRMED not in self.moderns:
            return self
        labelled = np.array(self.moderns, object) != UNCONFIRMED
        kept = np.flatnonzero(np.convolve(labelled, np.ones(2 * reach + 1))[reach:-reach]).tolist()
        separators = np.frombuffer(self.separators, np.uint8)[kept]
        separators[np.diff(kept, prepend=-1) > 1] = Separator.PARAGRAPH
        return replace(self.only(kept), separators=separators.tobytes())

    def only(self, indices: list[int]) -> "LabelledText":
        return LabelledText(
            [self.positions[index] for index in indices],
            [self.forms[index] for index in indices],
            [self.moderns[index] for index in indices],
            bytes(self.separators[index] for index in indices),
            bytes(self.opens_line[index] for index in indices),
        )

    def relabelled(self, moderns: list[str]) -> "LabelledText":
        return replace(self, moderns=moderns)

    def folded(self) -> list[str]:
        folded = {form: fold(form) for form in set(self.forms)}
        return [folded[form] for form in self.forms]

    def joins(self) -> Iterator[range]:
        """The indices of each run of words that became one."""
        marks = np.flatnonzero(np.array(self.moderns, object) == JOINED)
        for run in np.split(marks, np.flatnonzero(np.diff(marks) > 1) + 1):
            if len(run) and run[0]:
                yield range(int(run[0]) - 1, int(run[-1]) + 1)

    def pairs(self) -> Counter[tuple[str, str]]:
        """How often each folded original was given each label. A joined run is one original, with spaces."""
        keys = self.folded()
        for run in self.joins():
            keys[run.start] = " ".join(keys[run.start : run.stop])
        counts = Counter(zip(keys, self.moderns, strict=True))
        return Counter({pair: count for pair, count in counts.items() if pair[1] != JOINED})

    def words(self) -> Words:
        starts = np.array(self.positions, np.int64)
        words = Words.build(starts, starts + 1, self.forms, [""] * (len(self) + 1))
        words.separators[1:] = np.frombuffer((self.separators + bytes([Separator.PARAGRAPH]))[1:], np.uint8)
        words.opens_line[:] = np.frombuffer(self.opens_line, np.bool_)
        return words
