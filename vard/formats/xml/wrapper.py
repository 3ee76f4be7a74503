"""The XML that holds a plain text character for character."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from vard.formats.xml.layout import ELEMENT, ENCODED, LITERAL, Layout
from vard.formats.xml.syntax import (
    CDATA,
    FORBIDDEN,
    MARKUP,
    REFERENCE,
    TEI_NAMESPACE,
    character,
    content,
    escape,
    root_tag,
    unescape,
)
from vard.text.decisions import Decision
from vard.text.spelling import BROKEN

PAGE_BREAK = "\f"

_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
_TEI = """<TEI xmlns="{namespace}" type="vard-plain">
<teiHeader>
  <fileDesc>
    <titleStmt>
      <title>{title}</title>
      <respStmt xml:id="vard"><resp>Spelling normalised with</resp><name>vard</name></respStmt>
    </titleStmt>
    <publicationStmt><p>Unpublished</p></publicationStmt>
    <sourceDesc><p>Made from plain text</p></sourceDesc>
  </fileDesc>
</teiHeader>
<text><body xml:space="preserve"><p>{body}</p></body></text>
</TEI>
"""
_FORBIDDEN = re.compile(FORBIDDEN)
_BLANK_LINES = re.compile(r"(?>&#13;\n?|\n)(?:[ \t]*+(?>&#13;\n?|\n))++")
_TITLE = re.compile(r"<title>([^<]*)</title>")
_STAND_IN = re.compile(r'<(?:char|g type="char") n="([0-9]{1,5})"\s*/?>')
_OUR_TAGS = re.compile(rf"</p>{_BLANK_LINES.pattern}<p>|</(?:char|g)>|{_STAND_IN.pattern}")
_PAGES = "pages"
_FORM_FEED = re.compile(r'<(?:char|g type="char") n="12"/>')
_LINE_START = re.compile(r"(?:\A|(?<=\n)|(?<=<p>))(?=[^<\n])")
_PAGE_START = re.compile(r"<pb\s*/>")
_BREAKS = re.compile(r'<(?:pb(?: n="1")?|lb(?: break="no")?)\s*/>')
_INSIGNIFICANT = re.compile(r"\A<\?xml\s[^>]*>|\s+")
_NOT_LITERAL = re.compile(rf"{REFERENCE}|{CDATA}|{MARKUP.pattern}", re.DOTALL)


@dataclass(frozen=True, eq=False)
class ReadingText:
    """A source of which a tagged output holds only the text that was read."""

    text: str

    @property
    def has_markup(self) -> bool:
        return False

    @property
    def editorial(self) -> Mapping[int, Decision]:
        return {}

    def canonical(self) -> str | None:
        return None


class BrokenText(ReadingText):
    """Its lines and pages are those of the original, so the XML around it marks them."""


def as_vard_xml(text: str) -> str:
    body = _FORBIDDEN.sub(lambda found: f'<char n="{ord(found[0])}"/>', escape(text))
    return f'{_DECLARATION}<text type="vard-plain">{body}</text>\n'


def as_tei(text: str, title: str) -> str:
    body = _FORBIDDEN.sub(lambda found: f'<g type="char" n="{ord(found[0])}"/>', escape(text))
    body = _BLANK_LINES.sub(lambda found: found[0] if found.end() == found.endpos else f"</p>{found[0]}<p>", body)
    return _DECLARATION + _TEI.format(namespace=TEI_NAMESPACE, title=content(title), body=body)


def with_breaks(xml: str) -> str:
    """What `as_vard_xml` or `as_tei` made, with an element for the start of each page and line."""
    start, end = _body(xml)
    start += len("<p>") * _is_tei(xml)
    body = _FORM_FEED.sub("<pb/>", xml[start:end])
    if _is_tei(xml):
        within_words = {found.end() for found in BROKEN.finditer(body) if body[found.end() : found.end() + 1].islower()}
        body = _LINE_START.sub(lambda at: '<lb break="no"/>' if at.start() in within_words else "<lb/>", body)
    opening = xml[:start].replace('type="vard-plain"', f'type="vard-plain" subtype="{_PAGES}"', 1)
    return f'{opening}<pb n="1"/>{body}{xml[end:]}'


def has_breaks(source: str) -> bool:
    return root_tag(source)[1].get("subtype") == _PAGES


def holds_plain_text(source: str) -> bool:
    return root_tag(source)[1].get("type") == "vard-plain"


def has_added_markup(source: str) -> bool:
    """Whether a person has put something in the XML around a plain text that writing it afresh would lose."""
    if has_breaks(source):
        source = _BREAKS.sub("", source).replace(f' subtype="{_PAGES}"', "", 1)
    start, end = _body(source)
    other_tags = "".join(tag[0] for tag in MARKUP.finditer(_OUR_TAGS.sub("", source[start:end])))
    bare = as_tei("", title_of(source)) if _is_tei(source) else as_vard_xml("")
    return _INSIGNIFICANT.sub("", source[:start] + other_tags + source[end:]) != _INSIGNIFICANT.sub("", bare)


def title_of(source: str) -> str:
    return unescape(found[1]) if (found := _TITLE.search(source)) else ""


def _is_tei(source: str) -> bool:
    return root_tag(source)[0] == "TEI"


def _body(source: str) -> tuple[int, int]:
    holder = "body" if _is_tei(source) else "text"
    start = source.find(">", source.find(f"<{holder}")) + 1
    return start, max(source.rfind(f"</{holder}"), start)


def plain_layout(source: str) -> Layout:
    """The text that `as_vard_xml` or `as_tei` was given."""
    done, end = _body(source)
    is_paged = has_breaks(source)
    texts: list[str] = []
    pieces: list[int] = []

    def add(text: str, start: int, end: int, sort: int) -> None:
        if text:
            texts.append(text)
            pieces.extend((start, end, sort))

    for found in _NOT_LITERAL.finditer(source, done, end):
        add(source[done : found.start()], done, found.start(), LITERAL)
        if found[0][0] == "&":
            add(character(found[0]) or found[0], *found.span(), ENCODED)
        elif found[0].startswith("<![CDATA["):
            add(found[0][9:-3], found.start() + 9, found.end() - 3, LITERAL)
        elif stand_in := _STAND_IN.match(found[0]):
            add(chr(int(stand_in[1])), *found.span(), ELEMENT)
        elif is_paged and _PAGE_START.match(found[0]):
            add(PAGE_BREAK, *found.span(), ELEMENT)
        done = found.end()
    add(source[done:end], done, end, LITERAL)
    return Layout(source, texts, np.array(pieces, np.int64).reshape(-1, 3))
