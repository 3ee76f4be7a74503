"""Bringing FreEMnorm's labels to one convention."""

from collections import Counter
from collections.abc import Container, Iterable

import regex

from vard.engine.context.joins import LONGEST_RUN
from vard.text.labelled import JOINED, UNCONFIRMED, LabelledText
from vard.text.words import Separator

_OLD_SPELLING = regex.compile(r"oi(?:t|ent)$|[aeio]u[aeio]|^v[^aeéèêiouyr]|^i[aeou]|[ãẽõũ]|oy$|[ae]ns$|ez$")


def oversights(texts: Iterable[LabelledText], dictionary: Container[str]) -> set[str]:
    """Labels that are no modern word, and either look old or are themselves respelled elsewhere."""
    pairs: Counter[tuple[str, str]] = Counter()
    for text in texts:
        pairs.update(text.pairs())
    respelled = {old for old, modern in pairs if modern in dictionary}
    strangers = {modern for _, modern in pairs if modern.isalpha() and modern not in dictionary}
    return {label for label in strangers if label in respelled or _OLD_SPELLING.search(label)}


def without(text: LabelledText, labels: Container[str]) -> LabelledText:
    """A word with a capital may be a name, and keeps its label. So does a run that was joined."""
    rows = zip(text.forms, text.moderns, [*text.moderns[1:], ""], strict=True)
    return text.relabelled(
        [
            UNCONFIRMED if label in labels and form.islower() and after != JOINED else label
            for form, label, after in rows
        ]
    )


def hyphenated(text: LabelledText, compounds: Container[str]) -> LabelledText:
    """The editors differ on whether *au dessus* gains its hyphen. Here it always does."""
    moderns = list(text.moderns)
    for size in range(LONGEST_RUN, 1, -1):
        for start in range(len(text) - size):
            end = start + size
            compound = "-".join(moderns[start:end])
            if (
                compound in compounds
                and moderns[end] != JOINED
                and max(text.separators[start + 1 : end]) <= Separator.LINE
            ):
                moderns[start:end] = [compound] + [JOINED] * (size - 1)
    return text.relabelled(moderns)
