"""Refusing a rule that no word could ever match."""

import string

import regex

from vard.errors import VardError
from vard.text.patterns import compile_pattern
from vard.text.spelling import fold

_IN_WORDS = regex.compile(r"[\p{L}\p{M}\d'^~=•●&-]")
_BEYOND_SEARCH = regex.compile(r"\(\?[^:]|\\[pPuUxNXB0-7]|\[:")  # looking around, and letters given by code or class
_MOST_BEGINNINGS, _LONGEST, _SECONDS = 200, 30, 0.05


def check_word(typed: str) -> None:
    if typed and not regex.fullmatch(f"{_IN_WORDS.pattern}+", fold(typed)):
        raise VardError(f"“{typed}” can never match: give one word, without spaces or punctuation")


def check_pattern(pattern: str) -> None:
    """Spells out words letter by letter for as long as they could still match. If in doubt, it allows the pattern."""
    compiled = compile_pattern(pattern, regex.IGNORECASE)
    if not pattern or _BEYOND_SEARCH.search(pattern):
        return
    letters = {*string.ascii_lowercase, *"0'-é", *_IN_WORDS.findall(pattern.lower())}
    beginnings = [""]
    while beginnings:
        longer = [beginning + letter for beginning in beginnings for letter in letters]
        try:
            found = [match for word in longer if (match := compiled.fullmatch(word, partial=True, timeout=_SECONDS))]
        except TimeoutError:
            return
        beginnings = [match.string for match in found]
        if len(found) > _MOST_BEGINNINGS or any(not match.partial or match.end() > _LONGEST for match in found):
            return
    raise VardError(f"“{pattern}” can never match: it is tried on one word at a time, without spaces or punctuation")
