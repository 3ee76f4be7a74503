"""Setting a list of tokens as running text."""

from collections.abc import Sequence

import numpy as np

from vard.numerics.arrays import Indices

_NO_SPACE_BEFORE = set(",.;:?!)]")


def running_text(tokens: Sequence[str], order: Indices, line_end: str) -> tuple[str, Indices, Indices]:
    """The text of `tokens[i] for i in order`, and where each starts and ends. An empty token ends a line."""
    lengths = np.array([len(token) for token in tokens], np.int64)[order]
    clings = np.array([token in _NO_SPACE_BEFORE for token in tokens], np.bool_)[order]
    opens = np.array([token.endswith(("(", "[")) for token in tokens], np.bool_)[order]
    blank = lengths == 0
    after_blank = np.append(True, blank[:-1])[: len(order)]
    spaced = ~(blank | clings | after_blank | np.roll(opens, 1))
    ends_line = blank & ~after_blank
    # Each token is followed by its spaced form, and the line end comes last.
    forms = np.array([*(form for token in tokens for form in (token, f" {token}")), line_end], object)
    text = "".join(forms[np.where(ends_line, len(forms) - 1, 2 * order + spaced)].tolist())
    ends = np.cumsum(lengths + spaced + ends_line * len(line_end))
    return text, ends - lengths, ends


def is_word(token: str) -> bool:
    """Whether a token holds a letter or digit, and so is not punctuation."""
    return token.isalpha() or any(map(str.isalnum, token))


def split_lines(text: str) -> list[str]:
    """Unlike `str.splitlines`, this does not take a form feed or U+2028 for the end of a line."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return lines if lines[-1] else lines[:-1]
