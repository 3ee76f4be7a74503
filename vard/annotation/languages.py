"""Naming the language of a foreign stretch."""

from collections.abc import Sequence

import regex

from vard.annotation.settings import AnnotationSettings

UNKNOWN = "und"
_SCRIPTS = {"grc": regex.compile(r"\p{Greek}"), "he": regex.compile(r"\p{Hebrew}")}


def language_of(forms: Sequence[str], settings: AnnotationSettings) -> str:
    """By its script, or else by which language's common words it has most of."""
    keys = [form.lower() for form in forms]
    for code, script in _SCRIPTS.items():
        if 2 * sum(bool(script.match(key)) for key in keys) > len(keys):
            return code
    lists = settings.foreign_words
    return max(lists, key=lambda code: sum(key in lists[code] for key in keys), default=UNKNOWN)


def has_foreign_script(form: str, settings: AnnotationSettings) -> bool:
    """Only a profile that tags a language as foreign takes its script for foreign."""
    return not form.isascii() and any(code in settings.foreign_tags and _SCRIPTS[code].match(form) for code in _SCRIPTS)
