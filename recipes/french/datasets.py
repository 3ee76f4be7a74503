"""What the French profile learns from."""

import csv
from collections import Counter
from pathlib import Path, PurePosixPath

import regex

from recipes import extraction, pairs
from recipes.bundling import blank_profile
from recipes.datasets import Dataset
from recipes.french.hunspell import paradigms
from recipes.sources import Files
from vard.profile.settings import SETTINGS_FILE
from vard.text.spelling import fold

RECIPE = Path(__file__).parent
_LONGEST_COMPOUND = 4
_PASSAGE = 45_000  # characters of each novel: many writers teach more than a few whole books


def _aligned(files: Files) -> Files:
    """FreEMnorm has a sentence or a line of verse beside its modern form on each row, and a file for each work."""
    words, made = blank_profile(RECIPE).settings.words, {}
    for path, data in files.items():
        lines = regex.sub(r"</?\w[^<>\t\n]*>", "", data.decode()).replace("&amp;", "&").splitlines()
        rows = [row[:2] for line in lines for row in csv.reader([line], delimiter="\t") if len(row) > 1]
        if rows:
            old, modern = ("\n".join(side) for side in zip(*rows, strict=True))
            made[f"{PurePosixPath(path).stem.lower()}.tsv.gz"] = pairs.encoded(pairs.aligned(old, modern, words))
    return made


def _passages(novels: Files) -> Files:
    made = {}
    for path, data in novels.items():
        text = extraction.markup({path: data})
        lines = text[len(text) // 4 :][:_PASSAGE].splitlines(keepends=True)
        made[f"{PurePosixPath(path).stem.lower()}.txt.gz"] = "".join(lines[1:-1]).encode()
    return made


def _word_list(dictionary: Files, novels: Files) -> bytes:
    """Each form with its uses in the novels, those of its whole entry, and a compound's uses without its hyphens."""
    affixes, entries = (data.decode() for data in dictionary.values())
    entry_forms = list(paradigms(affixes, entries))
    apart = {tuple(regex.split("['-]", fold(form))): form for forms in entry_forms for form in forms if "-" in form}
    written: Counter[str] = Counter()
    uses: Counter[str] = Counter()
    uses_apart: Counter[str] = Counter()
    for path, data in novels.items():
        words = regex.findall(r"\p{L}+(?:-\p{L}+)*|[^\s'’]", extraction.markup({path: data}))
        keys = [word.lower() for word in words]
        written.update(words)
        uses.update(keys)
        for size in range(2, _LONGEST_COMPOUND + 1):
            uses_apart.update(filter(None, map(apart.get, zip(*(keys[at:] for at in range(size)), strict=False))))

    def count(form: str) -> int:
        """A name counts only as written, or Été would be as common as été."""
        return (uses if form.islower() else written)[regex.sub(r"^\p{L}'", "", form)]

    of_entry: dict[str, int] = {}
    for forms in entry_forms:
        total = sum(map(count, set(forms)))
        of_entry.update({form: max(total, of_entry.get(form, 0)) for form in forms})
    rows = sorted(of_entry.items())
    return "".join(f"{form}\t{count(form)}\t{total}\t{uses_apart[form]}\n" for form, total in rows).encode()


WORKS = Dataset("french/train", ("freemnorm",), _aligned, RECIPE / SETTINGS_FILE)
MODERN_TEXTS = Dataset("french/modern-text", ("eltec-fra",), _passages)
WORDS = Dataset("french/words.tsv.gz", ("grammalecte", "eltec-fra"), _word_list)
DATASETS = [WORKS, MODERN_TEXTS, WORDS]
