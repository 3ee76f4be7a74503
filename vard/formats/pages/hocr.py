"""hOCR: HTML whose classes say which elements are pages, lines and words."""

import re

from lxml import etree

from vard.formats.office.html import as_html, style_of
from vard.formats.office.styled import Style
from vard.formats.trees import PLAIN, Element, Sheet, TreeFormat, as_xml, parse_html, parse_xml, respell_places
from vard.formats.xml.syntax import root_tag
from vard.formats.xml.wellformed import MalformedXmlError

_SIGN = re.compile(r"""<\w+\s[^<>]*?\bclass\s*=\s*["']?ocrx?_(?:page|carea|par|line|word)\b""")
_LINES = ("ocr_line", "ocrx_line", "ocr_header", "ocr_footer", "ocr_caption", "ocr_textfloat")
_ALTERNATIVES = ("lstm_choices", "timestep", "symbol", "choice")  # the ids of Tesseract's other guesses
_INDENTATION = re.compile(r"\A\s*\n\s*|(?<!\s)[ \t]*\n\s*\Z")
_WHITE = re.compile(r"[ \t\r\n]+")


def is_hocr(text: str) -> bool:
    return text[:200].lstrip().startswith("<") and "ocr" in text[:20_000] and bool(_SIGN.search(text, 0, 20_000))


def _parse(text: str, name: str) -> Element:
    """The specification allows both XHTML and HTML."""
    try:
        root = parse_xml(text, name)
    except MalformedXmlError:
        if text.lstrip().startswith("<?xml") and "</html>" not in text[-1000:].lower():
            raise  # cut short
        return parse_html(text, name)
    return root if next(root.iter(etree.Entity), None) is None else parse_html(text, name)


def _serialise(root: Element, source: str) -> str:
    is_html = isinstance(root.getroottree().parser, etree.HTMLParser) or "xmlns" not in root_tag(source)[1]
    return as_html(root, source) if is_html else as_xml(root, source)


class _Walk:
    def __init__(self) -> None:
        self.sheet = Sheet()
        self._spaced = False  # a space is due, if the line goes on
        self._begun = False  # the line has text

    def children(self, parent: Element, style: Style, *, in_word: bool) -> None:
        sheet = self.sheet
        if parent.text:
            self._add(parent, parent.text, style, in_word, False)
        for element in parent:
            kind = element.get("class") or ""
            if kind == "ocrx_word" and not len(element) and (word := (element.text or "").strip()):  # nearly all
                end = sheet.add(f" {word}" if self._begun else word, style) + self._begun + len(word)
                sheet.places.append((element, end - len(word), end, False))
                self._spaced = self._begun = True
            elif isinstance(element.tag, str):
                self._element(element, kind.split(), style, in_word)
            if (tail := element.tail) and not (self._spaced and tail.isspace()):
                self._add(element, tail, style, in_word, True)

    def _element(self, element: Element, kinds: list[str], style: Style, in_word: bool) -> None:
        name = element.tag.rpartition("}")[2]
        is_guess = ("alt" in kinds and name == "del") or (in_word and element.get("id", "").startswith(_ALTERNATIVES))
        if name in ("head", "script", "style") or is_guess:
            return
        is_word = "ocrx_word" in kinds
        self._spaced |= is_word
        self.children(element, style_of(name, element.get("style", ""), style), in_word=in_word or is_word)
        self._spaced |= is_word
        if "ocr_page" in kinds:
            self.sheet.end_page()
        elif name == "br" or any(kind in _LINES for kind in kinds):
            self.sheet.end_line()
        elif name in ("p", "div") and not (is_word or in_word):
            self.sheet.end_block()
        else:
            return
        self._begun = False

    def _add(self, element: Element, text: str, style: Style, in_word: bool, is_tail: bool) -> None:
        if not text or text.isspace():
            self._spaced |= not in_word
            return
        if self._spaced and self._begun:
            self.sheet.add(" ")
        if not text.isalpha():
            text = _WHITE.sub(" ", _INDENTATION.sub("", text) if in_word else text)
            text = text.lstrip(" ") if self._spaced or not self._begun else text
        start = self.sheet.add(text, style)
        self.sheet.places.append((element, start, start + len(text), is_tail))
        self._spaced, self._begun = False, True


def _transcribe(root: Element) -> Sheet:
    walk = _Walk()
    walk.children(root, PLAIN, in_word=False)
    return walk.sheet


HOCR = TreeFormat("hOCR", _parse, _transcribe, respell_places, _serialise)
