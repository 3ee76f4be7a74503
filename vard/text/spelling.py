"""From a word as written to its look-up key, and from a modern key back to a word as written."""

import unicodedata
from functools import lru_cache

import regex
from rapidfuzz.distance import Levenshtein

APOSTROPHES = "'’‘ʼ"
ILLEGIBLE = "•●"  # each stands for one letter
MARK = "\u034f"  # the invisible grapheme joiner; in a word's form it stands for a transcriber's mark: p(ar)ishe
LINE_END_HYPHEN = r"[-‐‑¬=\u00ad][ \t]*(?:\r\n?|\n)[ \t]*"
BROKEN = regex.compile(LINE_END_HYPHEN)

_OLD_GLYPHS = str.maketrans({"ꝛ": "r", MARK: ""} | {one: unicodedata.normalize("NFKC", one) for one in "ſﬀﬁﬂﬃﬄﬅﬆ"})
_PUNCTUATION = str.maketrans(dict.fromkeys(APOSTROPHES, "'") | dict.fromkeys("‐‑", "-") | dict.fromkeys("\u00ad[]", ""))
_RAISED_LETTERS = regex.compile(r"[\p{Lm}ªº&&\p{Decomposition_Type=Super}]+", regex.V1)
_RAISED_MARKS = regex.compile(r"(?<=[\p{L}\p{M}])(?:=(\p{L}+)=|\^(\p{L}+)\^)")
_PART = regex.compile(r"([- ])")


def spelt(form: str) -> str:
    """The form with differences of encoding removed, and raised letters written as *y^e*."""
    if form.isascii() and form.isalpha():
        return form
    form = _RAISED_MARKS.sub(r"^\1\2", BROKEN.sub("", form).translate(_PUNCTUATION))
    form = _RAISED_LETTERS.sub(lambda raised: "^" + unicodedata.normalize("NFKC", raised[0]), form)
    return unicodedata.normalize("NFC", " ".join(form.translate(_OLD_GLYPHS).split()))


def fold(form: str) -> str:
    """The key under which a word is looked up: `fold("Bleſſing’s") == "blessing's"`."""
    return spelt(form).lower()


def illegible_letters(form: str) -> int:
    return sum(map(form.count, ILLEGIBLE))


def needs_respelling(form: str) -> bool:
    """Whether a word differs from its key in more than encoding: it has a long s, or is broken over a line."""
    return form != form.translate(_OLD_GLYPHS) or BROKEN.search(form) is not None


@lru_cache(maxsize=10_000)
def written_like(form: str, modern: str) -> str:
    """A modern key in the letter case and apostrophes of the original, part by part."""
    original = spelt(form)
    old_parts, new_parts = _PART.split(original), _PART.split(modern)
    if 0 < original.strip("'").count("'") == modern.count("'") == original.count("'"):
        cased = "'".join(map(written_like, original.split("'"), modern.split("'")))
    elif len(old_parts) == len(new_parts):
        cased = "".join(map(_cased_like, old_parts, new_parts))
    elif original.isupper() or len(old_parts) < len(new_parts):
        cased = _cased_like(original, modern)
    else:
        cased = _cased_like(old_parts[0], modern)
    return cased.replace("'", "’") if "’" in form else cased


def _cased_like(original: str, modern: str) -> str:
    letters = [letter for letter in original if letter.isupper() or letter.islower()]
    capitals = sum(letter.isupper() for letter in letters)
    if not capitals:
        return modern
    if capitals == len(letters) > 1:
        return modern.upper()
    # A second capital after a large initial (HAue) or in a printer's W (VVhen) is typography, not case.
    if all(letter.isupper() for letter in letters[:capitals]):
        first = next((index for index, letter in enumerate(modern) if letter.isalpha()), 0)
        return modern[:first] + modern[first:].capitalize()
    result = list(modern)
    for edit in Levenshtein.opcodes(original.lower(), modern):
        for old, new in zip(
            original[edit.src_start : edit.src_end], range(edit.dest_start, edit.dest_end), strict=False
        ):
            if old.isupper():
                result[new] = modern[new].upper()
    return "".join(result)
