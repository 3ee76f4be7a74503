"""Sources that are parsed as a tree, read as formatted text, and written back with modern words in the tree."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, TypeAlias

from lxml import etree

from vard.errors import VardError
from vard.formats.office.styled import Run, Style, StyledText
from vard.formats.plain.text import plain_document
from vard.formats.protocols import Decoded
from vard.formats.respelling import Respelling
from vard.formats.settings import MarkupSettings
from vard.formats.xml.untagging import untag
from vard.formats.xml.wellformed import declared_as_utf8, parsed
from vard.formats.xml.wrapper import PAGE_BREAK, BrokenText, ReadingText, holds_plain_text
from vard.text.document import Document
from vard.text.tokeniser import WordSettings

Element: TypeAlias = etree._Element
PLAIN = Style()

HYPHENS = "-‐‑¬⸗=\u00ad"


# An element, where its text lies among the runs, and whether that is the text which follows it.
Place: TypeAlias = tuple[Element, int, int, bool]


class Sheet:
    """The text of a tree in reading order, and the places that it came from."""

    def __init__(self) -> None:
        self.places: list[Place] = []
        self.length = 0
        self._texts: list[str] = []
        self._styles = [(0, PLAIN)]  # each with the first of the texts that it holds for
        self._due = ""  # the break before the next text

    def add(self, text: str, style: Style = PLAIN) -> int:
        """Returns where the text starts."""
        if self._due:
            due, self._due = self._due, ""
            if due == "\n\n" and text[:1].islower() and self._texts[-1].endswith(tuple(HYPHENS)):
                due = "\n"  # a word that goes on in the next column
            self.add(due)
        if style is not self._styles[-1][1]:
            self._styles.append((len(self._texts), style))
        self._texts.append(text)
        start, self.length = self.length, self.length + len(text)
        return start

    @property
    def runs(self) -> list[Run]:
        stretches = pairwise([*self._styles, (len(self._texts), PLAIN)])
        return [Run("".join(self._texts[first:stop]), style) for (first, style), (stop, _) in stretches]

    def end_line(self) -> None:
        self._end("\n")

    def end_block(self) -> None:
        self._end("\n\n")

    def end_page(self) -> None:
        self._end(f"\n{PAGE_BREAK}\n")

    def _end(self, separator: str) -> None:
        if self._texts and len(separator) > len(self._due):
            self._due = separator

    def styled(self) -> StyledText:
        text = StyledText()
        text.body = self.runs
        return text


@dataclass(frozen=True)
class TreeFormat:
    name: str  # for messages
    parse: Callable[[str, str], Element]  # from the text and the file's name
    transcribe: Callable[[Element], Sheet]
    respell: Callable[[Sheet, Respelling], None]
    serialise: Callable[[Element, str], str]  # given the text that was parsed
    has_pages: bool = True

    def read(self, decoded: Decoded, name: str, words: WordSettings, markup: MarkupSettings) -> Document | None:
        """None if the file has our tags in it, and so is to be read as the XML or text that they were put into."""
        text = decoded.text
        if is_tagged(text, markup):
            return None
        try:
            styled = self.transcribe(self.parse(text, name)).styled()
        except RecursionError:
            raise VardError(f"{name}: elements are nested too deeply") from None
        document = plain_document(styled.plain(), words, markup)
        document.source = (PageSource if self.has_pages else TreeSource)(document.text, text, self)
        document.notices += styled.notices()
        if not document.text.strip() and self.has_pages:
            document.notices.append(f"this {self.name} file has no text: its page is blank, or not yet transcribed")
        return document

    def restore(self, decoded: Decoded, name: str, markup: MarkupSettings) -> bytes | None:
        """A file with none of our tags is its own source."""
        return None if is_tagged(decoded.text, markup) else declared_as_utf8(decoded.text).encode(errors="replace")


@dataclass(frozen=True, eq=False)
class TreeSource(ReadingText):
    """The tree is parsed again for writing, since it cannot be sent to another process."""

    markup: str
    format: TreeFormat

    @property
    def has_markup(self) -> bool:
        return True


class PageSource(TreeSource, BrokenText):
    """One whose lines and pages are those of the original."""


def write_tree(document: Document, source: TreeSource) -> bytes:
    root = source.format.parse(source.markup, str(document.path))
    sheet = source.format.transcribe(root)
    source.format.respell(sheet, Respelling(sheet.runs, document))
    return source.format.serialise(root, source.markup).encode(errors="replace")


def is_tagged(text: str, markup: MarkupSettings) -> bool:
    tags = markup.all_tags()
    names = "|".join(tags[f"{name}_tag"] for name in ("normalised", "notvariant", "variant", "foreign", "join"))
    has_sign = "vard" in text or re.search(f"<(?:{names})", text) is not None  # far quicker than untagging
    return has_sign and (holds_plain_text(text) or bool(untag(text, markup).marks))


def parse_xml(text: str, name: str) -> Element:
    return parsed(declared_as_utf8(text.lstrip()), name)


def parse_html(text: str, name: str) -> Element:
    options: dict[str, Any] = {"huge_tree": True, "default_doctype": False, "collect_ids": False}
    parser = etree.HTMLParser(encoding="utf-8", **options)
    root = etree.fromstring(text.replace("\0", "").encode(errors="replace") or b" ", parser)
    # The parser gives up without raising, and the rest of the text would be lost.
    if fatal := [error for error in parser.error_log if error.level_name == "FATAL"]:
        raise VardError(f"{name}: line {fatal[0].line}: this HTML is damaged or nested too deeply ({fatal[0].message})")
    return etree.Element("html") if root is None else root


def as_xml(root: Element, source: str) -> str:
    text = '<?xml version="1.0" encoding="UTF-8"?>\n' + etree.tostring(root.getroottree(), encoding="unicode") + "\n"
    return text.replace("\n", "\r\n") if "\r\n" in source else text


def respell_places(sheet: Sheet, respelling: Respelling) -> None:
    """For a format that has each stretch of its text once."""
    last = 0
    for element, start, end, is_tail in sheet.places:
        first = max(respelling.edge(start), last)
        last = max(respelling.edge(end), first)
        if (new := respelling.new[first:last]) != respelling.old[start:end]:
            setattr(element, "tail" if is_tail else "text", new)


def namespace_of(root: Element) -> str:
    """In braces, as it stands before a name."""
    return root.tag[: root.tag.find("}") + 1]
