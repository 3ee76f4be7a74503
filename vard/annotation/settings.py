"""What annotation must be told about a language. A profile gives it in `annotation/settings.toml`."""

from dataclasses import dataclass, field
from functools import cached_property

import regex

from vard.text.language import Rewrites
from vard.text.patterns import compile_pattern


@dataclass(frozen=True)
class AnnotationSettings:
    """Words and patterns are in lower case and modern spelling."""

    contractions: Rewrites = ()  # the first pattern that matches a whole token gives its words, with spaces between
    abbreviations: frozenset[str] = frozenset()
    doubtful_abbreviations: frozenset[str] = frozenset()  # that are words too, and count before a numeral or name
    whole_tokens: tuple[str, ...] = ()  # that hold a sign, and would otherwise be cut at it
    stand_ins: dict[str, str] = field(default_factory=dict)  # abbreviations, and the words that they are tagged like
    letter_words: frozenset[str] = frozenset()  # single letters that are words as well as initials
    numeral: str = r"(?=.)m{0,4}(?:c[md]|d?c{0,4})(?:x[cl]|l?x{0,4})(?:i[xv]|v?i{0,4}j?)"
    foreign_words: dict[str, frozenset[str]] = field(default_factory=dict)  # by language; the first is the likeliest
    foreign_tags: dict[str, str] = field(default_factory=dict)  # the XPOS of each language, and under "und" the rest

    @cached_property
    def _any_contraction(self) -> regex.Pattern[str]:
        return compile_pattern("|".join(f"(?:{pattern})" for pattern, _ in self.contractions) or "(?!)")

    def words_of(self, form: str) -> list[str]:
        """The words of a token. The first keeps its capital."""
        if not self._any_contraction.fullmatch(key := form.lower()):
            return [form]
        matches = ((compile_pattern(pattern).fullmatch(key), words) for pattern, words in self.contractions)
        first, *rest = next(found.expand(words) for found, words in matches if found).split() or [key]
        if key.startswith(first):
            return [form[: len(first)], *rest]
        return [first.capitalize() if form.lstrip("'")[:1].isupper() else first, *rest]
