"""The inflected forms in a Hunspell dictionary whose flags have two letters. Prefixes, which are elisions, are left."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import regex

_NEEDS_AFFIX, _FORBIDDEN = "()", "{}"


class Suffix(NamedTuple):
    stripped: str
    added: str
    condition: "regex.Pattern[str]"


def paradigms(affixes: str, dictionary: str) -> Iterator[list[str]]:
    """The forms of each entry."""
    suffixes: dict[str, list[Suffix]] = defaultdict(list)
    for flag, stripped, added, condition in regex.findall(r"(?m)^SFX (\S+) (\S+) ([^/\s]+)\S* (\S+)", affixes):
        suffixes[flag].append(Suffix(stripped.strip("0"), added.strip("0"), regex.compile(f"(?r){condition}$")))
    for entry in dictionary.splitlines()[1:]:
        word, _, marks = entry.partition("/")
        flags = regex.findall("..", marks)
        if _FORBIDDEN not in flags:
            rules = (rule for flag in flags for rule in suffixes[flag] if word.endswith(rule.stripped))
            forms = [word.removesuffix(rule.stripped) + rule.added for rule in rules if rule.condition.match(word)]
            yield forms if _NEEDS_AFFIX in flags else [word, *forms]
