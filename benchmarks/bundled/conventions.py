"""Bringing the editions' labels to one convention: present-day British spelling, with the old grammar kept."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache

import regex

from benchmarks.bundled.lists import listed_spellings
from benchmarks.bundled.scowl import WordList
from vard.text.labelled import JOINED, UNCONFIRMED, LabelledText

_GRAMMAR = ("s", "es", "d", "ed", "ly", "eth", "th", "est", "st", "ing", "en", "n")
_LOST_APOSTROPHE = regex.compile(r"^[io] | (?:t|s|ll|d)$")


class Conventions:
    def __init__(self, words: WordList, texts: Iterable[LabelledText]) -> None:
        self._listed, self._rare = words.weights, words.rare
        self._preferred = words.british | {
            form: modern.lower() for modern, forms in listed_spellings("conventions.txt").items() for form in forms
        }
        self.spelling, self._label = cache(self._spelling), cache(self._relabel)
        # What one edition leaves in old spelling, the others may agree in changing.
        changed: dict[str, Counter[str]] = defaultdict(Counter)
        kept: Counter[str] = Counter()
        for text in texts:
            for original, modern in text.pairs():
                if original == modern:
                    kept[original] += 1
                elif modern in self._listed:
                    changed[original][modern] += 1
        for original, moderns in changed.items():
            modern, editions = max(sorted(moderns.items()), key=lambda item: item[1])
            if (
                original not in self._listed
                and editions >= kept[original] + (original in self._rare)
                and len(original) > 3
            ):
                self._preferred.setdefault(original, modern)

    def _spelling(self, word: str) -> str:
        """One modern form in our convention."""
        word = word.replace("æ", "ae").replace("œ", "oe")
        if word in self._preferred:
            return self.spelling(self._preferred[word])
        if word in self._listed:
            return word
        if " " in word or "-" in word:
            return regex.sub(r"[^ -]+", lambda part: self.spelling(part[0]), word)
        if word.endswith("'s"):
            return self.spelling(word[:-2]) + "'s"
        options = [word[:-1]] if word.endswith("ick") else []
        for elided, full in (("'d", "ed"), ("'t", "ed"), ("'st", "est")):
            if word.endswith(elided):
                stem = word.removesuffix(elided)
                stems = [stem + stem[-1:], regex.sub(r"y$", "i", stem), stem, stem.removesuffix("e")]
                options += [stem + "st"] * (full == "est") + [
                    self._preferred.get(option + full, option + full)
                    for option in stems[::-1]
                    if full != "ed" or elided == "'d"
                ]
        options += (
            [word[1:].replace("'", "e", 1).join([word[:1], ""]), word.replace("'", "")]
            if "'" in word[1:-2] or word.endswith("'n")
            else []
        )
        fallback = word[:-2] + "ed" if word.endswith("'d") and len(word) > 6 else word
        return next((option for option in options if option in self._listed), fallback)

    def _relabel(self, original: str, modern: str) -> str:
        if modern in (JOINED, UNCONFIRMED):
            return modern
        if "'" in original and _LOST_APOSTROPHE.search(modern):
            return original if original in self._listed else UNCONFIRMED
        if " " in modern and _LOST_APOSTROPHE.search(modern):
            return UNCONFIRMED
        modern = self.spelling(modern)
        if regex.search(r"is(e|ing)", original) and modern.replace("iz", "is") in self._listed:
            modern = modern.replace("iz", "is")
        # Editors add and drop hyphens to taste. We only close up what the dictionary writes solid.
        if "-" in modern and "-" not in original and modern.replace("-", "") in self._listed:
            modern = modern.replace("-", "")
        elif "-" in original and original.count("-") == modern.count(" "):
            modern = modern.replace(" ", "-")
        if not any(letter.isalpha() for letter in modern) or (
            original in self._listed and self._differ_in_grammar(original, modern)
        ):
            return UNCONFIRMED
        return modern

    def _differ_in_grammar(self, original: str, modern: str) -> bool:
        """Such as *tented* against *tent*: another wording, and no respelling."""
        short, long = sorted((original, modern), key=len)
        return (
            len(short) > 3 and self._listed[original] > 3 and long.startswith(short) and long[len(short) :] in _GRAMMAR
        )

    def applied(self, text: LabelledText) -> LabelledText:
        keys = text.keys()
        moderns = list(map(self._label, keys, text.moderns))
        for run in text.joins():
            joined = self._label(" ".join(keys[run.start : run.stop]), text.moderns[run.start])
            moderns[run.start] = joined
            if joined.removesuffix("'s") not in self._listed:
                parts = regex.split("[- ]", joined)
                moderns[run.start : run.stop] = parts if len(parts) == len(run) else [UNCONFIRMED] * len(run)
        return text.relabelled(moderns)
