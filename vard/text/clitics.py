"""Written words that hold two, such as *l'estat* and *dit-il*. Each part is learned and ranked as a word of its own."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

import regex

from vard.text.labelled import JOINED, UNCONFIRMED, LabelledText
from vard.text.patterns import compile_pattern, time_limit
from vard.text.spelling import spelt
from vard.text.words import Separator


@lru_cache(maxsize=80_000)
def parts_of(form: str, clitics: str) -> tuple[str, ...]:
    """The form, cut at the end of each match of the pattern."""
    word = spelt(form)
    with time_limit(clitics, len(word)) as seconds:
        matches = compile_pattern(clitics, regex.IGNORECASE).finditer(word, timeout=seconds)
        cuts = sorted({0, len(word), *(match.end() for match in matches)})
    return tuple(word[start:end].strip() for start, end in pairwise(cuts)) if len(cuts) > 2 else (form,)


def put_together(parts: Sequence[str]) -> str:
    """Parts with no apostrophe or hyphen left between them have become two words: *tres-bon* gives *très bon*."""
    spaces = ["" if left.endswith(("'", "-")) or right.startswith("-") else " " for left, right in pairwise(parts)]
    return "".join(part + space for part, space in zip(parts, [*spaces, ""], strict=True))


def cut_text(text: LabelledText, clitics: str) -> LabelledText:
    """With an entry for each part. Parts that cannot be paired with the label's are left unconfirmed."""
    if not clitics:
        return text
    parts = [parts_of(form, clitics) for form in text.forms]
    starts = [index for index, modern in enumerate(text.moderns) if modern != JOINED or not index]
    moderns = [
        label
        for start, end in pairwise([*starts, len(text)])
        for label in _labels(parts[start:end], text.moderns[start], clitics)
    ]
    owners = [(index, number) for index, word in enumerate(parts) for number in range(len(word))]
    return LabelledText(
        [text.positions[index] for index, _ in owners],
        [part for word in parts for part in word],
        moderns,
        bytes(Separator.BOUNDARY if number else text.separators[index] for index, number in owners),
        bytes(not number and text.opens_line[index] for index, number in owners),
    )


def _labels(run: list[tuple[str, ...]], modern: str, clitics: str) -> Iterator[str]:
    """For the parts of one word, or of a run that became one. In a run, each word's first part joins the one before."""
    labels, needed = list(parts_of(modern, clitics)), sum(map(len, run)) - len(run) + 1
    if len(labels) == sum(map(len, run)) and (len(run) == 1 or labels[len(run[0])].startswith("-")):
        yield from labels  # *dites moy* is learned as *dites* and *-moi*
        return
    if needed == 1:
        labels = [modern]
    if len(labels) != needed:
        labels = [word for label in labels for word in label.split()]
    remaining = iter(labels)
    for index, word in enumerate(run):
        for number in range(len(word)):
            yield UNCONFIRMED if len(labels) != needed else JOINED if index and not number else next(remaining)
