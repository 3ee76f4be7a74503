"""Bringing the editions' labels to one convention: present-day British spelling, with the old grammar kept."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import pairwise

import regex
from rapidfuzz.distance import Levenshtein

from recipes.english.lists import listed_lines, listed_spellings
from recipes.english.scowl import WordList
from vard.text.labelled import JOINED, UNCONFIRMED, LabelledText
from vard.text.words import Separator

_GRAMMAR = ("s", "es", "d", "ed", "ly", "eth", "th", "est", "st", "ing", "en", "n")
_PARTED_CONTRACTION = regex.compile(r"^[io]'? | '?(?:t|s|ll|d)$")  # as in "on 't"
_SAME_SOUND = str.maketrans("ckqxzd", "ssssst") | str.maketrans("", "", "aeiouvywhj'- ")
_SAME_LETTER = str.maketrans("jyvw", "iiuu", "'-")
# The title that an initial stands for is no respelling.
_TITLES = {("s", "st"), ("s", "saint"), ("m", "mr"), ("m", "master"), ("k", "king"), ("l", "lord")}
_HABITUAL = 100  # changes in one edition, which are then no slip
_NEGATIVE = regex.compile(r"^(?:[uv]n|i[nmlr]|dis)")
_ELIDED_ARTICLE = regex.compile(r"^([iyeao])'?th'?e?$")


def _consonants(word: str) -> str:
    return regex.sub(r"(.)\1+", r"\1", word.replace("mb", "m").replace("gh", "").translate(_SAME_SOUND))


def bare(word: str) -> str:
    """Without what printers varied freely: u and v, i and y, doubling, and silent e."""
    return regex.sub(r"(.)\1+", r"\1", regex.sub(r"e(?=s?$)", "", word.translate(_SAME_LETTER)))


class Conventions:
    def __init__(self, words: WordList, texts: Iterable[LabelledText]) -> None:
        self._listed, self._names = words.weights, words.names
        self._grades = words.grades
        self._bare_words = {bare(word) for word, weight in words.weights.items() if weight > 1}
        self._preferred = words.british | {
            form: modern.lower() for modern, forms in listed_spellings("conventions.txt").items() for form in forms
        }
        self._solid = {tuple(phrase.split()) for line in listed_lines("solid.txt") for phrase in line.split(", ")}
        groups = [group.split() for line in listed_lines("rewordings.txt") for group in line.split(", ")]
        self._alternatives = {word: group for group in groups for word in group}
        self.spelling, self._label = cache(self._spelling), cache(self._relabel)
        self._editions: Counter[tuple[str, str]] = Counter()
        self._uses: dict[str, Counter[str]] = defaultdict(Counter)
        self._lower_case: set[str] = set()
        for text in texts:
            pairs = text.pairs()
            self._editions.update(pairs.keys())
            for (original, modern), count in pairs.items():
                self._uses[original][modern] += count
            self._lower_case |= {
                modern for form, modern in set(zip(text.forms, text.moderns, strict=True)) if form.islower()
            }
        # What one edition leaves in old spelling, the others may agree in changing.
        for original, moderns in self._uses.items():
            rivals = [modern for modern, _ in moderns.most_common() if modern in self._listed]
            if rivals and original.isalpha() and len(original) > 3 and original not in self._listed:
                agreed = (
                    self._editions[original, rivals[0]] - self._editions[original, original] - (original in words.rare)
                )
                if (
                    agreed >= 0
                    and 4 * moderns[rivals[0]] > moderns[original]
                    and not self._is_other_word(original, rivals[0])
                ):
                    self._preferred.setdefault(original, rivals[0])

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
        if word.endswith("'d"):
            stem = word[:-2]
            stems = (stem.removesuffix("e"), stem, regex.sub("y$", "i", stem), stem + stem[-1:])
            options += [self._preferred.get(option + "ed", option + "ed") for option in stems]
        elif word.endswith("'st"):
            options.append(word.replace("'", ""))
        elif "'" in word[1:-2] or word.endswith("'n"):
            options.append(word[0] + word[1:].replace("'", "e", 1))
        fallback = word[:-2] + "ed" if word.endswith("'d") and len(word) > 6 else word
        return next((option for option in options if option in self._listed), fallback)

    def _relabel(self, original: str, modern: str) -> str:
        if modern in (JOINED, UNCONFIRMED):
            return modern
        if (original, modern) in _TITLES:
            return original
        if modern == original + "'" and original[-1] != "s":
            return original
        if original in self._alternatives.get(modern, ()):
            return original
        if (elided := _ELIDED_ARTICLE.match(original)) and modern.endswith("the"):
            return "o'th'" if elided[1] in "ao" else "i'th'"
        modern = regex.sub("^th? ", lambda elided: {"t ": "to ", "th ": "the "}[elided[0]], modern)
        if _PARTED_CONTRACTION.search(modern):
            return original if "'" in original and original in self._listed else UNCONFIRMED
        if not any(letter.isalpha() for letter in modern) or self._is_other_word(original, modern):
            return UNCONFIRMED
        # A name is respelled on strong evidence only: to a form that the dictionary knows, from one that it does not.
        is_name, is_known = modern not in self._lower_case, modern.removesuffix("'s") in self._listed
        if is_name and (original in self._names or not is_known):
            needs_change = regex.search(r"^[iv]|[aeiou]u[aeiou]|vv|[^a-z]", original) or modern.endswith("'s")
            if bare(original) != bare(modern):
                return UNCONFIRMED if needs_change else original
            if not needs_change and not is_known and " " not in modern:
                return original
        modern = self.spelling(modern)
        modern = min(
            [modern, *self._alternatives.get(modern, ())],
            key=lambda word: Levenshtein.distance(bare(original), bare(word)),
        )
        if self._keeps_old_spelling(modern):
            return UNCONFIRMED
        if regex.search(r"is(e|ing)", original) and modern.replace("iz", "is") in self._listed:
            modern = modern.replace("iz", "is")
        if "iz" in original and (with_z := regex.sub(r"is(?=e|ing)", "iz", modern)) in self._listed:
            modern = with_z
        # Editors add and drop hyphens to taste. We only close up what the dictionary writes solid.
        if "-" in modern and "-" not in original and modern.replace("-", "") in self._listed:
            return modern.replace("-", "")
        if "-" in original and original.count("-") == modern.count(" "):
            return modern.replace(" ", "-")
        return modern

    def _keeps_old_spelling(self, modern: str) -> bool:
        """An edition leaves a form that no dictionary has, though a common word differs only as printers did."""
        is_word = modern in self._listed or self._grades.get(modern, 0) > 1
        return not is_word and modern in self._lower_case and modern.isalpha() and bare(modern) in self._bare_words

    def _is_other_word(self, original: str, modern: str) -> bool:
        """Such as *tented* against *tent*, or *tis* against *is*: another wording, or a slip of the alignment."""
        short, long = sorted((original, modern), key=len)
        if (
            self._listed.get(original, 0) > 3
            and len(short) > 3
            and long.startswith(short)
            and long[len(short) :] in _GRAMMAR
        ):
            return True
        if self._listed.get(original, 0) > 3 and len(short) > 3 and long.removesuffix(short) in ("a", "e", "be", "o'"):
            return True
        if original[:2] in ("un", "vn") and _NEGATIVE.match(modern) and modern[:2] != "un":
            return True
        # Of two words run together, the alignment may have kept one.
        if regex.match(r"(?:[a-z]|th)'[a-z]{2}|tother", original) and modern.isalpha() and modern[0] != original[0]:
            return True
        # One edition alone prefers another word to one that the rest keep, as with hairy for hoary.
        is_habit = self._uses[original][modern] >= _HABITUAL
        is_kept = (
            self._listed.get(original, 0) > 2
            and self._editions[original, original] > 2 * self._editions[original, modern]
        )
        if is_kept and self._editions[original, modern] == 1 and not is_habit and bare(original) != bare(modern):
            return True
        if original.endswith("'" + modern) or (original.startswith(modern + "'") and original[-1] not in "s'"):
            return True
        if (
            self._editions[original, modern] > 1
            or not original.isascii()
            or modern.startswith("th") > original.startswith("th")
        ):
            return False
        short, long = sorted((_consonants(original), _consonants(modern)), key=len)
        return short != long and (long.startswith(short) or long.endswith(short))

    def applied(self, text: LabelledText) -> LabelledText:
        keys = text.folded()
        moderns = list(map(self._label, keys, text.moderns))
        for run in text.joins():
            moderns[run.start] = joined = self._label(" ".join(keys[run.start : run.stop]), text.moderns[run.start])
            if joined.removesuffix("'s") not in self._listed:
                parts = regex.split("[- ]", joined)
                moderns[run.start : run.stop] = parts if len(parts) == len(run) else [UNCONFIRMED] * len(run)
        for index in [index for index, pair in enumerate(pairwise(moderns)) if pair in self._solid]:
            if text.separators[index + 1] <= Separator.LINE and JOINED not in moderns[index : index + 3]:
                moderns[index : index + 2] = moderns[index] + moderns[index + 1], JOINED
        return text.relabelled(moderns)
