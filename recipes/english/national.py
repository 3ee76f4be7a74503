"""The table of British and American spellings that a house style uses, from VarCon."""

import re
from collections.abc import Iterator
from pathlib import Path

from recipes.datasets import Dataset
from vard.files import resource, write_atomically
from vard.formats.tables.cells import tsv_table
from vard.profile.style import SPELLINGS_FILE

VARCON = Dataset("english/varcon.txt", ("varcon",), lambda files: next(iter(files.values())))
FILE = resource("early-modern-english") / SPELLINGS_FILE
_RAREST_LEVEL = 60  # beyond it lie forms such as *et* and *ern*, which in an old text mean something else
_OTHER_WORDS = {"amidst", "amongst", "arse", "arses", "whilst"}  # to replace these would be to reword
_COUNTRIES = {"american": "A", "british": "B"}


def _entries(text: str) -> Iterator[dict[str, list[str]]]:
    """For each sense of each word, its spellings with their tags, such as {"color": ["A"], "colour": ["B", "C"]}."""
    level = 0
    for line in text.splitlines():
        if heading := re.match(r"# .*\(level (\d+)\)", line):
            level = int(heading[1])
        elif "| (-)" in line:  # a rare sense
            continue
        elif (
            ": " in (entry := re.split(r" (?:[|#]|--)", line)[0])
            and level <= _RAREST_LEVEL
            and not line.startswith("#")
        ):
            spellings = {word: tags.split() for tags, _, word in (part.rpartition(": ") for part in entry.split(" / "))}
            if all(word.isalpha() and word.islower() for word in spellings):
                yield spellings


def spellings(text: str) -> set[tuple[str, str, str]]:
    """A form is left where any of its senses is so spelt in that country, as *check* and *story* are in Britain."""
    entries, rows = list(_entries(text)), set()
    for country, tag in _COUNTRIES.items():
        at_home = {word for entry in entries for word, tags in entry.items() if tag in tags or f"{tag}." in tags}
        abroad = "B" if tag == "A" else "A"
        for entry in entries:
            preferred = next((word for word, tags in entry.items() if tag in tags), "")
            used_abroad = {word for word, tags in entry.items() if {abroad, f"{abroad}.", f"{abroad}v"} & set(tags)}
            for word in used_abroad - at_home - _OTHER_WORDS if preferred else ():
                rows.add((country, word, preferred))
                if word.endswith("ed") and preferred.endswith("ed"):
                    rows |= {(country, word[:-2] + old, preferred[:-2] + old) for old in ("eth", "est", "edst")}
    return rows


def write_spellings(data: Path, _profile: Path, path: Path) -> None:
    rows = {row[:2]: row for row in sorted(spellings((data / VARCON.path).read_text(encoding="latin-1")))}
    write_atomically(path, tsv_table(("spelling", "form", "preferred"), rows.values()))
