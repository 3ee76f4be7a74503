"""From a document's words to the keys that the rankers look up, by way of the user's overrides."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import regex

from vard.caching import memoised
from vard.engine.settings import EngineSettings
from vard.errors import VardError
from vard.numerics.arrays import Indices, Mask
from vard.text.patterns import compile_pattern, time_limit
from vard.text.spelling import BROKEN, fold
from vard.text.words import Words, numbered


class Keyed(NamedTuple):
    words: Words
    keys: list[str]
    key_of: Indices
    exempt: Mask  # for each word
    forced: Mask  # for each key, whether the user says that it is always a variant


def matches_whole(pattern: str, word: str) -> bool:
    with time_limit(pattern, len(word)) as seconds:
        return _compiled(pattern).fullmatch(word, timeout=seconds) is not None


@lru_cache(maxsize=1000)
def _compiled(pattern: str) -> "regex.Pattern[str]":
    return compile_pattern(pattern, regex.IGNORECASE)


def rewritten(key: str, settings: EngineSettings) -> str:
    for rewrite in settings.rewrites:
        with time_limit(rewrite.pattern, len(key)) as seconds:
            try:
                key = _compiled(rewrite.pattern).sub(rewrite.replacement, key, timeout=seconds) or key
            except (regex.error, IndexError) as error:
                raise VardError(f"the replacement {rewrite.replacement} cannot be used: {error}") from None
    return key


class KeyMaker:
    def __init__(self, settings: EngineSettings, is_modern: Callable[[str], bool]) -> None:
        self._settings, self._is_modern = settings, is_modern
        self._look_up = memoised(self._describe, 120_000)
        self._overrides = memoised(self._match, 120_000)

    def _describe(self, form: str) -> tuple[str, bool, bool]:
        key = fold(form)
        if not form.isalpha() and not self._is_modern(key):
            # A hyphen at a line's end may belong to the word, as in well-known.
            hyphenated = fold(BROKEN.sub("-", form))
            if min(map(len, hyphenated.split("-"))) > 2 and self._is_modern(hyphenated):
                key = hyphenated
        key = rewritten(key, self._settings)
        return key, *self._overrides(key)

    def _match(self, key: str) -> tuple[bool, bool]:
        never = any(matches_whole(pattern, key) for pattern in self._settings.never_variant)
        return never or not key, any(matches_whole(pattern, key) for pattern in self._settings.always_variant)

    def __call__(self, words: Words) -> Keyed:
        described = list(map(self._look_up, words.forms))
        keys, key_of_form = numbered([key for key, _, _ in described])
        never = np.array([row[1] for row in described], np.bool_)
        forced = np.zeros(len(keys), np.bool_)
        forced[key_of_form] = [row[2] for row in described]
        return Keyed(words, keys, key_of_form[words.types], never[words.types] | words.protected, forced)
