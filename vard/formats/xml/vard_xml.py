"""Writing decisions in VARD 2's tags, and writing modern words with no tags of ours."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from vard.formats.settings import MarkupSettings, check_tag_name
from vard.formats.xml.declarations import escaped_pointer
from vard.formats.xml.editing import (
    OPEN_WORD,
    Edit,
    around,
    locate,
    own_decisions,
    passage_edits,
    shared_out,
    splice,
)
from vard.formats.xml.source import Dialect, XmlSource
from vard.formats.xml.syntax import attribute, content, quoted, unescape
from vard.formats.xml.tei import Instructions
from vard.formats.xml.untagging import is_language_code
from vard.text.decisions import Decision, Kind, Scope, Status
from vard.text.document import Document
from vard.text.regions import Foreign
from vard.text.spelling import fold


class _Said(NamedTuple):
    """What the tags record of a decision, apart from its forms."""

    status: Status
    auto: bool
    annotator: str
    kind: Kind
    scope: Scope
    style: str = ""


class _Tags:
    def __init__(self, markup: MarkupSettings, dialect: Dialect) -> None:
        self._names, self._dialect = markup.all_tags(), dialect
        for key, name in self._names.items():
            check_tag_name(key, name)

    def _pair(self, key: str, attributes: str) -> tuple[str, str]:
        name = self._dialect.prefix + self._names[key]
        return f"<{name}{attributes}>", f"</{name}>"

    def word(self, original: str, facts: _Said, part: str) -> tuple[str, str]:
        """The tags for a word whose source is `original`."""
        status, auto, annotator, kind, scope, style = facts
        said = attribute(self._names["annotator_id_attribute"], annotator)
        if status is Status.NORMALISED:
            said += f' {self._names["normalised_original_attribute"]}="{quoted(original)}"'
        if status is Status.NORMALISED or auto:
            said += f' {self._names["normalised_auto_attribute"]}="{"true" if auto else "false"}"'
        if status is Status.NORMALISED and kind in (Kind.CORRECTION, Kind.EMENDATION, Kind.STYLE):
            said += attribute("type", kind)
        if scope is not Scope.WORD:
            said += attribute("scope", scope)
        return self._pair(f"{status}_tag", said + attribute("style", style) + attribute("part", part))

    def element(self, original: str, modern: str, facts: _Said, part: str = "") -> str:
        """What takes the place of some source that has no markup in it."""
        status = facts.status
        is_join = status is Status.NORMALISED and not part and not original.isalpha() and _is_phrase(original)
        opening, closing = self.word(_closed_up(original) if is_join else original, facts, part)
        element = opening + (content(modern) if status is Status.NORMALISED else original) + closing
        return self._join(original, element) if is_join else element

    def _join(self, original: str, element: str) -> str:
        value = quoted(original)
        if marker := self._names["join_linebreak_marker"]:
            value = value.replace(marker, f"&#{ord(marker[0])};{marker[1:]}").replace("&#10;", quoted(content(marker)))
        return element.join(self._pair("join_tag", f' {self._names["join_original_attribute"]}="{value}"'))

    def foreign(self, language: str, part: str, _position: int = 0) -> tuple[str, str]:
        said = f' {self._names["foreign_language_attribute"]}="{quoted(content(language))}"' + attribute("part", part)
        looks_like_the_sources = self._dialect.is_p4 or is_language_code(language)
        return self._pair("foreign_tag", said + (' resp="#vard"' if looks_like_the_sources else ""))


def _is_phrase(source: str) -> bool:
    return " " in fold(unescape(source))


def _closed_up(source: str) -> str:
    return "".join(source.replace("&#13;", "").split()) or source


def tagged(document: Document, source: XmlSource, markup: MarkupSettings) -> str:
    layout, xml = source.layout, source.layout.source
    tags = _Tags(markup, Dialect.of(xml))
    element, said = cache(tags.element), cache(_Said)
    edits = passage_edits(document, source, markup, tags.foreign)
    for decision, start, end, unbroken in locate(layout, own_decisions(document, source)):
        _, _, modern, status, auto, _, kind, annotator, _, scope, style = decision
        facts = said(status, auto, annotator, kind, scope, style)
        if unbroken:
            edits.append((start, OPEN_WORD, end, element(xml[start:end], modern, facts)))
            continue
        for piece, share, part in shared_out(decision, layout.text, layout.slices(decision.start, decision.end)):
            start, end = piece.source_start, piece.source_end
            if piece.is_element:  # an attribute cannot hold it, so it stays, after the letters that replace it
                opening, closing = tags.word("", facts, part)
                letters = content(share) if status is Status.NORMALISED else ""
                edits += around(start, end, (opening + letters, closing))
            else:
                edits.append((start, OPEN_WORD, end, element(xml[start:end], share, facts, part)))
    return splice(xml, edits + list(_unread_edits(source, tags)))


def _unread_edits(source: XmlSource, tags: _Tags) -> Iterator[Edit]:
    for said, part in source.unread:
        start, end = said[:2]
        original = source.layout.source[start:end]
        if isinstance(said, Foreign):
            yield from around(start, end, tags.foreign(said.language, part), is_passage=True)
        elif "<" in original:  # which an attribute cannot hold
            yield from around(start, end, Instructions(escaped_pointer).word(said, said.modern, part))
        else:
            facts = _Said(said.status, said.auto, said.annotator, said.kind, said.scope)
            yield start, OPEN_WORD, end, tags.element(original, said.modern, facts, part)


def unmarked(document: Document, source: XmlSource) -> str:
    layout = source.layout

    def needs_writing(change: Decision) -> bool:
        """An editor's `choice` already shows the modern form, but a `w` has it only in an attribute."""
        return change.start in source.tokens or source.editorial.get(change.start) != change

    edits: list[Edit] = []
    for change, start, end, unbroken in locate(layout, list(filter(needs_writing, document.changes()))):
        if unbroken:
            edits.append((start, OPEN_WORD, end, content(change.modern)))
            continue
        for piece, share, _ in shared_out(change, layout.text, layout.slices(change.start, change.end)):
            end = piece.source_start if piece.is_element else piece.source_end
            edits.append((piece.source_start, OPEN_WORD, end, content(share)))
    for said, _ in source.unread:
        has_markup = "<" in layout.source[said.start : said.end]
        if isinstance(said, Decision) and said.status is Status.NORMALISED and not has_markup:
            edits.append((said.start, OPEN_WORD, said.end, content(said.modern)))
    return splice(layout.source, edits)
