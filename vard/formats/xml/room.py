"""Where TEI allows an element of ours."""

from bisect import bisect_right
from functools import cached_property

from vard.formats.settings import names
from vard.formats.xml.elements import LETTERS_ONLY
from vard.formats.xml.source import Dialect
from vard.formats.xml.syntax import MARKUP, local_name

_NO_WORDS = {
    *LETTERS_ONLY,
    *names("pc subst app rdggrp text body front back group div div1 div2 div3 div4 div5 div6 div7 lg sp spgrp"),
    *names("list listbibl table row figure cit address argument epigraph postscript titlepage doctitle castlist"),
    *names("castgroup floatingtext surface"),
}
_NO_PASSAGES = {*_NO_WORDS, "w", "choice", "line", "zone"}


class Room:
    def __init__(self, source: str) -> None:
        self._source, self._is_tei = source, Dialect.of(source).is_tei

    def for_word(self, position: int) -> bool:
        return not self._is_tei or self._parent(position) not in _NO_WORDS

    def for_passage(self, position: int) -> bool:
        return not self._is_tei or self._parent(position) not in _NO_PASSAGES

    def _parent(self, position: int) -> str:
        positions, parents = self._parents
        return parents[bisect_right(positions, position) - 1]

    @cached_property
    def _parents(self) -> tuple[list[int], list[str]]:
        """Where each start or end tag ends, and the element that is open from there on."""
        positions, parents, opened = [0], [""], [""]
        for tag in MARKUP.finditer(self._source):
            closes, name, _, empty = tag.groups()
            if closes:
                opened.pop()
            elif name and not empty:
                opened.append(local_name(name))
            else:
                continue
            positions.append(tag.end())
            parents.append(opened[-1])
        return positions, parents
