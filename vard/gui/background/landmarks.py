"""The headings and the page or folio numbers by which a reader finds a place in a long text."""

import re
from typing import NamedTuple

import numpy as np

from vard.formats.xml.source import XmlSource
from vard.formats.xml.syntax import MARKUP, attributes, unescape
from vard.text.document import Document
from vard.text.regions import Role, Span, merged

_LONGEST_TITLE = 120  # characters
_PART = 2000  # words, in a text that has no headings
# As transcribers type them: [f. 12r], {fol. 3 verso}, [p. xiv], <P 12> and [12v].
_TYPED_PAGE = re.compile(
    r"[\[{<]\s*(?:(?P<unit>folio|fol|fo|f|page|pg|p|sig)(?:\.\s*|\s+|(?=\d))"
    r"(?P<number>(?:[a-z]{0,3}\d{1,5}|[ivxlc]{1,8})\s?(?:recto|verso|[rvab])?)|(?P<leaf>\d{1,4}[rv]))\.?\s*[\]}>]",
    re.IGNORECASE,
)
_UNITS = {"f": "f.", "p": "p.", "s": "sig."}


class Landmark(NamedTuple):
    offset: int
    title: str


def headings(document: Document) -> list[Landmark]:
    """They cover the whole text. One that marks no headings is cut into equal parts, named by their first words."""
    text, starts = document.text, document.words.starts
    spans = merged(Span(start, end) for start, end, role in document.regions if role is Role.HEADING)
    spans = spans or [Span(start, len(text)) for start in starts[::_PART].tolist()]
    if len(starts) and starts[0] < spans[0].start:
        spans.insert(0, Span(int(starts[0]), spans[0].start))
    return [Landmark(start, " ".join(text[start : min(end, start + _LONGEST_TITLE)].split())) for start, end in spans]


def pages(document: Document) -> list[Landmark]:
    marked = _marked_pages(document.source) if isinstance(document.source, XmlSource) else []
    return marked or list(map(_typed_page, _TYPED_PAGE.finditer(document.text)))


def _typed_page(found: re.Match[str]) -> Landmark:
    unit, number = _UNITS[(found["unit"] or "f")[0].lower()], found["number"] or found["leaf"]
    return Landmark(found.start(), f"{unit} {number.strip()}")


def _marked_pages(source: XmlSource) -> list[Landmark]:
    places, titles = list[int](), list[str]()
    for opening in re.finditer(r"(?s)<!--.*?-->|<(?:\w+:)?(pb|milestone)[\s/>]", source.text, re.IGNORECASE):
        if opening[1] and (tag := MARKUP.match(source.text, opening.start())):
            found = {name.lower(): unescape(value).strip() for name, value in attributes(tag[3]).items()}
            unit = found.get("unit", "page" if opening[1].lower() == "pb" else "").lower()
            if unit in ("page", "folio", "fol", "leaf"):
                places.append(tag.start())
                titles.append(_page_title(found, unit, len(places)))
    offsets = source.layout.read_between(np.array(places, np.int64), np.array(places, np.int64))[0]
    return sorted(map(Landmark, offsets.tolist(), titles), key=lambda page: page.offset)


def _page_title(found: dict[str, str], unit: str, count: int) -> str:
    """A page that bears no number is known by its image, or else by its place among the pages."""
    if number := found.get("n"):
        is_leaf = unit != "page" or re.fullmatch(r"\d+[rv]", number)
        return f"{'f.' if is_leaf else 'p.'} {number}" if re.fullmatch(r"(?i)\d+[rvab]?|[ivxlc]+", number) else number
    image = re.fullmatch(r"tcp:\d+:(\d+)", found.get("facs", ""))
    return f"image {image[1]}" if image else f"page [{count}]"
