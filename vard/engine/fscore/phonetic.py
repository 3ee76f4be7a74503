"""Phonetic codes (thesis 4.2.1): eleven rewrites, then Soundex."""

import unicodedata

import jellyfish
import regex

_ANYWHERE = (("DG", "G"), ("GH", "H"), ("GN", "N"), ("KN", "N"), ("PH", "F"), ("MB", "M"), ("TCH", "CH"))
_NOT_A_TO_Z = regex.compile("[^A-Z]+")


def phonetic_code(word: str) -> str:
    """Empty for a word with no Latin letters."""
    # Other characters go first, so that the rules for initial letters see past an apostrophe.
    letters = _NOT_A_TO_Z.sub("", unicodedata.normalize("NFD", word).upper())
    for old, new in _ANYWHERE:
        letters = letters.replace(old, new)
    if letters.startswith(("PS", "H")):
        letters = letters[1:]
    if letters.startswith(("E", "I", "O", "U")):
        letters = "A" + letters[1:]
    return jellyfish.soundex(letters)
