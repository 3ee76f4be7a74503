"""Regular expressions that come from users."""

from collections.abc import Iterator
from contextlib import contextmanager

import regex

from vard.errors import VardError


def compile_pattern(pattern: str, flags: int = 0) -> "regex.Pattern[str]":
    try:
        return regex.compile(pattern, flags)
    except (regex.error, RecursionError) as error:
        raise VardError(f"the pattern {pattern} is not a regular expression: {error}") from None


@contextmanager
def time_limit(pattern: str, characters: int) -> Iterator[float]:
    """The seconds that a pattern may take on so much text, and a clear refusal if it takes longer."""
    try:
        yield 2 + characters / 200_000
    except TimeoutError:
        raise VardError(f"the pattern {pattern} takes too long on this text; simplify it") from None
