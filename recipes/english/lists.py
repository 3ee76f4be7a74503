"""The short lists in `lists/`, written for this project and model-labelled."""

from functools import cache
from pathlib import Path

import regex

from vard.text.spelling import fold

ABBREVIATIONS, FORENAMES, PLACES = "**/abbreviations.txt", "kinds/christian-names.txt", "**/places.txt"


def listed_lines(name: str) -> list[str]:
    """The name may have wildcards."""
    paths = sorted((Path(__file__).parent / "lists").glob(name))
    lines = [line for path in paths for line in path.read_text(encoding="utf-8").splitlines()]
    return [line for line in lines if line and not line.startswith("#")]


def listed_words(name: str) -> list[str]:
    return [word for line in listed_lines(name) for word in line.split()]


def listed_spellings(name: str) -> dict[str, list[str]]:
    """From lines of the form `modern: spelling spelling`."""
    spellings: dict[str, list[str]] = {}
    for modern, forms in (line.split(": ") for line in listed_lines(name)):
        spellings[modern] = list(dict.fromkeys(spellings.get(modern, []) + forms.split()))
    return spellings


@cache
def spellings_in(*names: str) -> dict[str, list[str]]:
    """Those of some lists together, folded."""
    spellings: dict[str, list[str]] = {}
    for modern, forms in (entry for name in names for entry in listed_spellings(name).items()):
        known = [*spellings.get(fold(modern), []), *map(fold, forms)]
        if others := [form for form in dict.fromkeys(known) if form != fold(modern)]:
            spellings[fold(modern)] = others
    return spellings


def shortened_names() -> list[tuple[str, str]]:
    """Each with the name that it stands for."""
    listed = spellings_in(FORENAMES, PLACES)
    return [(form, name) for name, forms in listed.items() for form in forms if _is_short_for(form, name)]


def _is_short_for(form: str, name: str) -> bool:
    """Such as Robt, Geo and Jno, but not Jon or Robart."""
    lost = len(name) - len(form)
    return (
        lost > 2
        or (lost > 0 and bool(regex.search("[^aeiouy]{2}[^aeiouyh]$|^[^aeiouy]+.?$", form)))
        or (lost == 2 and len(form) < 6)
    )
