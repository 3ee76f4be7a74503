"""Taking out the `s`, `w` and `pc` that annotation added, and keeping what they said."""

import re
from dataclasses import dataclass, field

from vard.formats.xml.syntax import attributes

STAMP = "vard:"
NAMES = ("s", "w", "pc")
_ADDED = re.compile(r"""\s(?:lemma|pos|msd|xml:lang|n)\s*=\s*(?:"[^"]*"|'[^']*')""")
_STAMPED = re.compile(rb"""\sn=["']vard:\w+-\w+-""")


def holds_annotation(data: bytes) -> bool:
    return _STAMPED.search(data) is not None


@dataclass(slots=True)
class TokenTag:
    """`start` and `end` count chunks until the untagger has finished, and then the characters of the source."""

    start: int
    end: int
    found: dict[str, str]
    opens_sentence: bool | None  # None outside our own `s`
    is_added: bool  # only its attributes are ours


@dataclass
class TokenTags:
    tags: list[TokenTag] = field(default_factory=list)
    _open: list[tuple[str, TokenTag | None]] = field(default_factory=list)
    _opens_sentence: bool | None = None

    def take(self, name: str, closes: str, inside: str, empty: str, chunks: list[str]) -> bool:
        """Look at the tag in the last chunk. Says whether it was ours, and so has gone."""
        if closes:
            if not self._open or self._open[-1][0] != name or not (tag := self._open.pop()[1]):
                return False
            tag.end = len(chunks)
            self._opens_sentence = None if name == "s" else self._opens_sentence
        else:
            tag = self._opened(name, inside, chunks)
            self._open += [] if empty else [(name, tag)]
            if not tag:
                return False
        if not tag.is_added:
            chunks[-1] = ""
        return not tag.is_added

    def _opened(self, name: str, inside: str, chunks: list[str]) -> TokenTag | None:
        found = attributes(inside) if STAMP in inside else {}
        if not found.get("n", "").startswith(STAMP):
            self._opens_sentence = self._opens_sentence and False
            return None
        tag = TokenTag(len(chunks) - 1, len(chunks), found, self._opens_sentence, found["n"].endswith(" added"))
        if name == "s":
            self._opens_sentence = found.get("part", "I") in ("I", "N")
            return tag
        self.tags.append(tag)
        self._opens_sentence = self._opens_sentence and False
        if tag.is_added:
            chunks[-1] = _ADDED.sub("", chunks[-1])
        return tag
