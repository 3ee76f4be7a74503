"""What the elements of TEI, and of XML like it, mean to a reader."""

import re
from collections.abc import Collection
from enum import IntEnum
from typing import NamedTuple

from vard.formats.settings import MarkupSettings, names
from vard.formats.xml.selectors import Selector, selector
from vard.formats.xml.syntax import MARKUP, local_name
from vard.text.regions import Role


class Break(IntEnum):
    """How far apart the text on either side of a tag is. The strongest of several wins."""

    NONE = 0
    EDGE = 1  # the end of a word, which needs a space only between letters
    SPACE = 2
    LINE = 3  # of the page; a word may be joined across it
    BLOCK = 4
    PARAGRAPH = 5


_PARAGRAPHS = names(
    "p ab div div0 div1 div2 div3 div4 div5 div6 div7 head lg sp list table text body front back group opener closer "
    "trailer argument epigraph postscript titlePage titlePart floatingText castList u "
    "h1 h2 h3 h4 h5 h6 blockquote para paragraph chapter section letter"
)
_BLOCKS = names(
    "l item speaker row byline dateline salute signed docTitle docImprint docAuthor docEdition imprimatur castItem "
    "addrLine line li tr stage note fw figure"
)
_SPACED = names("cell td th label space")
# TEI allows no `choice` within these. The first hold letters of a word, and the others an editor's data.
LETTERS_ONLY = names("am c ex g m")
TEI_DATA = names(
    "att binaryobject collection depth dim f geo gi height ident institution interp locus measuregrp msname postbox "
    "postcode repository series string tag val width"
)
MILESTONES = {"lb": Break.LINE, "br": Break.LINE, "pb": Break.SPACE, "cb": Break.SPACE, "milestone": Break.SPACE}

_ROLES = dict.fromkeys(names("hi emph i em b strong"), Role.EMPHASIS)
_ROLES |= dict.fromkeys(names("head titlepart h1 h2 h3 h4 h5 h6"), Role.HEADING)
_ROLES["sup"] = Role.SUPERSCRIPT
_RAISED = re.compile(r"(?i)(?<![a-z])sup(?:er(?:script)?)?(?![a-z])")
_NOT_A_LANGUAGE = ("", "unk", "und", "mul")
_READINGS = ("corr", "expan", "ex", "lem", "orig", "sic", "abbr")
_LETTERS_LOST = re.compile(r"(\d{1,3}) *(?:letter|char)")


class Element(NamedTuple):
    name: str  # without its prefix, in lower case
    edge: Break
    role: Role | None
    jumps: bool
    skipped: tuple[Selector, ...]  # those of the settings that may fit it
    editorial: tuple[Selector, ...]


class TagSet(dict[str, Element]):
    """Each tag name met so far, and what it means under some settings."""

    def __init__(self, markup: MarkupSettings, *, is_tei: bool) -> None:
        self._edges = {name.lower(): Break.PARAGRAPH for name in _PARAGRAPHS}
        self._edges |= {name.lower(): Break.BLOCK for name in _BLOCKS} | dict.fromkeys(_SPACED, Break.SPACE)
        self._edges |= {name.lower(): Break.NONE for name in markup.soft}
        self._jump = set(map(str.lower, markup.jump))
        self._skipped, self._editorial = list(map(selector, markup.skipped)), list(map(selector, markup.editorial))
        if is_tei:
            self._skipped += map(selector, TEI_DATA)
            self._edges["u"] = Break.PARAGRAPH  # an utterance, and not HTML's underlining

    def __missing__(self, tag: str) -> Element:
        name = local_name(tag)
        edge = self._edges.get(name, MILESTONES.get(name, Break.EDGE))
        skipped, editorial = (
            tuple(one for one in listed if one.name in (name, "")) for listed in (self._skipped, self._editorial)
        )
        self[tag] = Element(name, edge, _ROLES.get(name), name in self._jump, skipped, editorial)
        return self[tag]


def is_foreign(language: str, own: Collection[str]) -> bool:
    """`own` has the codes of the text's own language, in lower case."""
    code = language.strip().lower()
    return not any(one in own or one in _NOT_A_LANGUAGE for one in (code, code.partition("-")[0]))


def is_raised(found: dict[str, str]) -> bool:
    style = found.get("rend") or found.get("rendition") or found.get("style")
    return style is not None and _RAISED.search(style) is not None


def gap_text(found: dict[str, str]) -> str:
    """A dot for each letter lost, or three for anything longer."""
    lost = _LETTERS_LOST.match(f"{found.get('extent') or found.get('quantity', '')} {found.get('unit', '')}")
    return "•" * min(max(int(lost[1]), 1), 10) if lost else "•••"


class Child(NamedTuple):
    name: str
    start: int
    content_start: int
    content_end: int


def children(source: str, content_start: int) -> list[Child]:
    """The child elements of the element whose content starts here."""
    found: list[Child] = []
    depth = 0
    for tag in MARKUP.finditer(source, content_start):
        if tag[1]:
            depth -= 1
            if depth < 0:
                break
            if depth == 0:
                found[-1] = found[-1]._replace(content_end=tag.start())
        elif tag[2]:
            if depth == 0:
                found.append(Child(local_name(tag[2]), tag.start(), tag.end(), tag.end()))
            depth += not tag[4]
    return found


def alternatives(options: list[Child]) -> tuple[Child | None, Child | None]:
    """Of the children of a `choice` or `app`: the one that is read, and the editor's modern form of it."""
    regular = next((child for child in options if child.name == "reg"), None)
    others = [child for child in options if child.name != "reg"]
    if not others:
        return regular, None
    return min(others, key=lambda child: (*_READINGS, child.name).index(child.name)), regular
