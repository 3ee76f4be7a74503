"""The elements of an XML source, and the one that is open at each place."""

from typing import NamedTuple

import numpy as np

from vard.formats.settings import MarkupSettings, names
from vard.formats.xml.elements import Break, TagSet
from vard.formats.xml.selectors import selects
from vard.formats.xml.source import Dialect
from vard.formats.xml.syntax import MARKUP, attributes
from vard.numerics.arrays import Indices

_LINES = names("l line")  # blocks that a sentence may run over
_UNITS = names("s cell td th label")  # as well as the other blocks


class Node(NamedTuple):
    name: str
    parent: int
    start: int
    language: str | None  # the nearest that is stated; empty for a `foreign` that states none
    is_editorial: bool
    in_sentence: bool  # of the source's own


class Tree:
    """Node 0 stands for the file. Units are numbered in order, and one goes on after a note that interrupts it."""

    def __init__(self, xml: str, markup: MarkupSettings) -> None:
        tag_set = TagSet(markup, is_tei=Dialect.of(xml).is_tei)
        self.nodes, self.ends = [Node("", 0, 0, None, False, False)], [len(xml)]
        marks, interrupted = [0, 0, 0], list[int]()  # after each tag: its end, the open node and the unit
        current = unit = last_unit = 0
        for tag in MARKUP.finditer(xml):
            closes, name, inside, empty = tag.groups()
            if not name or empty:
                continue
            element, node = tag_set[name], self.nodes[current]
            if closes:
                self.ends[current], current = tag.end(), node.parent
            else:
                found = attributes(inside) if "lang" in inside else {}
                language = found.get("xml:lang", found.get("lang", "" if element.name == "foreign" else node.language))
                is_editorial = node.is_editorial or bool(element.editorial and selects(element.editorial, tag))
                in_sentence = node.in_sentence or element.name == "s"
                self.nodes.append(Node(element.name, current, tag.start(), language, is_editorial, in_sentence))
                self.ends.append(len(xml))
                current = len(self.nodes) - 1
            if element.jumps and closes:
                unit = interrupted.pop()
            elif (
                element.jumps or element.name in _UNITS or (element.edge >= Break.BLOCK and element.name not in _LINES)
            ):
                interrupted += [unit] * element.jumps
                unit = last_unit = last_unit + 1
            marks += (tag.end(), current, unit)
        self._positions, self._open, self._units = np.array(marks, np.int64).reshape(-1, 3).T

    def parents(self, positions: Indices) -> Indices:
        return self._open[self._positions.searchsorted(positions, "right") - 1]

    def units(self, positions: Indices) -> Indices:
        return self._units[self._positions.searchsorted(positions, "right") - 1]
