"""OpenDocument text, as LibreOffice saves it."""

import re
import zipfile

from lxml import etree

from vard.errors import VardError
from vard.formats.office.archives import read_archive, xml_part
from vard.formats.office.styled import LINE_END, NOTE_MARK_STYLES, Run, Style, StyledText
from vard.formats.protocols import Decoded

Element = etree._Element

_OFFICE, _TEXT, _STYLE, _DRAW, _SVG = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "text", "style", "drawing", "svg-compatible")
)
_PARAGRAPHS = (f"{_TEXT}p", f"{_TEXT}h")
_CHARACTERS = {f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n", f"{_TEXT}s": " "}
_UNREAD = {f"{_OFFICE}{name}" for name in ("annotation", "forms", "binary-data", "event-listeners")}
_UNREAD |= {f"{_TEXT}{name}" for name in ("number", "ruby-text", "script", "tracked-changes", "index-title-template")}
_UNREAD |= {f"{_SVG}title", f"{_SVG}desc", f"{_DRAW}object"}
_WHITE = re.compile(r"[ \t\r\n]{2,}|[\t\r\n]")
_RAISE = re.compile(r"super|([0-9]{1,4})(?:\.[0-9]*)?%")
_LEAST_RAISE = 15  # percent of the font's height
_MOST_SPACES = 200


def unpack_odt(data: bytes, name: str, limit: int) -> Decoded:
    refusal = "this OpenDocument file is damaged or has a password; open it in LibreOffice and save it again"
    text = read_archive(data, name, limit, _read, refusal)
    if text is None:
        raise VardError(f"{name}: this is an OpenDocument spreadsheet or drawing; save it as .odt, .xlsx or .csv")
    return Decoded(text.plain(), notices=text.notices())


def _read(archive: zipfile.ZipFile) -> StyledText | None:
    content = xml_part(archive, "content.xml")
    body = content.find(f"{_OFFICE}body/{_OFFICE}text")
    if body is None:
        return None
    shared = xml_part(archive, "styles.xml").findall(f"{_OFFICE}styles") if "styles.xml" in archive.namelist() else []
    walk = _Walk([*shared, *content.findall(f"{_OFFICE}automatic-styles")], body)
    walk.blocks(body, Style(), walk.text.body)
    return walk.text


class _Walk:
    def __init__(self, styles: list[Element], body: Element) -> None:
        self.text = StyledText()
        self._defined = {
            (style.get(f"{_STYLE}family"), style.get(f"{_STYLE}name")): style for group in styles for style in group
        }
        self._resolved: dict[tuple[str, str | None, Style], Style] = {}
        self._boxes: list[tuple[Element, Style]] = []
        # A tracked deletion is usually kept apart from the text, but may be left in it between two marks.
        changes = body.iterfind(f"{_TEXT}tracked-changes/{_TEXT}changed-region/{_TEXT}deletion/..")
        self._deletions = {
            change.get(f"{_TEXT}id"): "".join(map(_words, change.iter(*_PARAGRAPHS))) for change in changes
        }
        self._deleting: set[str | None] = set()

    def _style(self, family: str, name: str | None, outer: Style) -> Style:
        key = family, name, outer
        if key not in self._resolved:
            self._resolved[key] = style = outer  # ends a circle of styles based on one another
            if (defined := self._defined.get((family, name))) is not None:
                style = self._style(family, defined.get(f"{_STYLE}parent-style-name"), outer)
                if str(name).replace("_20_", " ").lower() in NOTE_MARK_STYLES:
                    style = style._replace(note_mark=True)
                for properties in defined.iterfind(f"{_STYLE}text-properties"):
                    style = _with(properties, style)
            self._resolved[key] = style
        return self._resolved[key]

    def blocks(self, parent: Element, style: Style, runs: list[Run]) -> None:
        for element in parent.iterchildren("*"):
            if element.tag in _PARAGRAPHS:
                outer, self._boxes = self._boxes, []
                self._inline(element, self._style("paragraph", element.get(f"{_TEXT}style-name"), style), runs)
                if style.is_read and not self._deleting:
                    runs.append(LINE_END)
                boxes, self._boxes = self._boxes, outer
                for box, setting in boxes:
                    self.blocks(box, Style(deleted=not setting.is_read), runs)
            elif element.tag not in _UNREAD and not self._follow_change(element, runs):
                is_hidden = element.get(f"{_TEXT}display") == "none"
                self.blocks(element, style._replace(hidden=True) if is_hidden else style, runs)

    def _inline(self, parent: Element, style: Style, runs: list[Run]) -> None:
        self._add(_WHITE.sub(" ", parent.text or ""), style, runs)
        for element in parent:
            tag = element.tag
            if tag in _CHARACTERS:
                self._add(_CHARACTERS[tag] * min(int(element.get(f"{_TEXT}c", 1)), _MOST_SPACES), style, runs)
            elif not isinstance(tag, str) or tag in _UNREAD or self._follow_change(element, runs):
                pass
            elif tag == f"{_TEXT}note":
                self._note(element, style)
            elif tag.startswith(_DRAW):
                self._boxes.append((element, style))
            else:
                inner = self._style("text", element.get(f"{_TEXT}style-name"), style)
                self._inline(element, inner._replace(hidden=True) if tag == f"{_TEXT}hidden-text" else inner, runs)
            self._add(_WHITE.sub(" ", element.tail or ""), style, runs)

    def _note(self, note: Element, style: Style) -> None:
        if style.is_read and not self._deleting:
            notes = self.text.endnotes if note.get(f"{_TEXT}note-class") == "endnote" else self.text.footnotes
            notes.append([])
            for body in note.iterfind(f"{_TEXT}note-body"):
                self.blocks(body, Style(), notes[-1])

    def _follow_change(self, mark: Element, runs: list[Run]) -> bool:
        change = mark.get(f"{_TEXT}change-id")
        if change is None or change not in self._deletions:
            return False
        if mark.tag == f"{_TEXT}change-start":
            self._deleting.add(change)
        else:
            self._deleting.discard(change)
            runs.append(Run(self._deletions[change], Style(deleted=True)))
        return True

    def _add(self, text: str, style: Style, runs: list[Run]) -> None:
        if text:
            runs.append(Run(text, style._replace(deleted=True) if self._deleting else style))


def _words(paragraph: Element) -> str:
    return "".join(map(str, paragraph.itertext()))


def _with(properties: Element, style: Style) -> Style:
    if (position := properties.get(f"{_STYLE}text-position")) is not None:
        found = _RAISE.match(position)
        style = style._replace(raised=found is not None and int(found[1] or 100) >= _LEAST_RAISE)
    if line := properties.get(f"{_STYLE}text-line-through-style") or properties.get(f"{_STYLE}text-line-through-type"):
        style = style._replace(struck=line != "none")
    if display := properties.get(f"{_TEXT}display"):
        style = style._replace(hidden=display == "none")
    return style._replace(font=properties.get(f"{_STYLE}font-name", style.font).rstrip("0123456789"))
