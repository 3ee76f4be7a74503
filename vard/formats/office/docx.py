"""Word files. Names are matched without their namespaces, which are all that sets Strict OOXML apart."""

import posixpath
import zipfile
from dataclasses import dataclass
from typing import TypeAlias

from lxml import etree

from vard.formats.office.archives import read_archive, xml_part
from vard.formats.office.styled import LEAST_RAISE, LINE_END, NOTE_MARK_STYLES, Run, Style, StyledText
from vard.formats.office.symbol_fonts import field_symbol, in_unicode
from vard.formats.protocols import Decoded

Element: TypeAlias = etree._Element
Properties: TypeAlias = dict[str, str | bool]

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "\u2011", "softHyphen": "\u00ad"}
_SWITCHES = ("strike", "dstrike", "vanish")
_OFF = ("0", "false", "off")


def unpack_docx(data: bytes, name: str, limit: int) -> Decoded:
    text = read_docx(data, name, limit)
    return Decoded(text.plain(), notices=text.notices())


def read_docx(data: bytes, name: str, largest: int) -> StyledText:
    refusal = "this is an archive, a spreadsheet or a damaged Word file; save it as .txt, .csv or .docx"
    return read_archive(data, name, largest, _read, refusal)


def _read(archive: zipfile.ZipFile) -> StyledText:
    members = {member.lower(): member for member in archive.namelist()}

    def part(path: str) -> Element:
        return xml_part(archive, members[path])

    def links(path: str) -> dict[str, str]:
        """The parts that a part refers to, by kind."""
        folder, file = posixpath.split(path)
        listing = posixpath.join(folder, "_rels", f"{file}.rels")
        return {
            posixpath.basename(link.get("Type", "")): posixpath.normpath(
                posixpath.join("/", folder, link.get("Target", "").lower())
            ).lstrip("/")
            for link in (part(listing) if listing in members else ())
        }

    main = links("")["officeDocument"]
    document, linked = part(main), links(main)
    if _name(document) != "document":
        raise ValueError("not a word processor's file")
    text, walk = StyledText(), _Walk(_Styles(part(linked["styles"]) if linked.get("styles") in members else None))
    text.body = walk.runs(document)
    for kind, notes in (("footnote", text.footnotes), ("endnote", text.endnotes)):
        for note in part(linked[f"{kind}s"]).iterfind(f"{{*}}{kind}") if f"{kind}s" in linked else ():
            if _value(note, "type") in ("", "normal") and (kind, _value(note, "id")) not in walk.dead_notes:
                notes.append(walk.runs(note))
    if "aFChunk" in linked:
        text.unread.append("it holds another file, which was not read; open it in Word and save it again")
    return text


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def _value(element: Element | None, attribute: str = "val") -> str:
    return "" if element is None else element.get(element.tag[: element.tag.find("}") + 1] + attribute, "")


def _properties(formatting: Element | None) -> Properties:
    """What one `rPr` element sets."""
    found: Properties = {}
    for child in () if formatting is None else formatting:
        name = _name(child)
        if name in _SWITCHES:
            found[name] = _value(child) not in _OFF
        elif name == "vertAlign":
            found[name] = _value(child) == "superscript"
        elif name == "position":
            found[name] = _half_points(_value(child)) >= LEAST_RAISE
        elif name == "rFonts" and (font := _value(child, "asciiTheme") or _value(child, "ascii")):
            found["font"] = font
        elif name == "rStyle":
            found[name] = _value(child)
    return found


def _half_points(size: str) -> float:
    try:
        return float(size.removesuffix("pt")) * (2 if size.endswith("pt") else 1)
    except ValueError:
        return 0


class _Styles:
    def __init__(self, part: Element | None) -> None:
        styles = [] if part is None else part.findall("{*}style")
        self._defined = {_value(style, "styleId"): style for style in styles}
        self._defaults = _properties(None if part is None else part.find("{*}docDefaults/{*}rPrDefault/{*}rPr"))
        self._resolved: dict[str, Properties] = {}
        usual = (
            one for one in styles if _value(one, "type") == "paragraph" and _value(one, "default") not in ("", *_OFF)
        )
        self._usual = _value(next(usual, None), "styleId")

    def of_run(self, run: Element, paragraph_style: str, deleted: bool) -> Style:
        direct = _properties(run.find("{*}rPr"))
        outer, inner = self._named(paragraph_style or self._usual), self._named(str(direct.get("rStyle", "")))
        # A switch that both styles turn on is off (ECMA-376, 17.7.3).
        toggled: Properties = {name: False for name in ("strike", "vanish") if outer.get(name) and inner.get(name)}
        has = (self._defaults | outer | inner | toggled | direct).get
        raised = bool(has("vertAlign") or has("position"))
        struck = bool(has("strike") or has("dstrike"))
        return Style(raised, raised and "mark" in inner, struck, bool(has("vanish")), deleted, str(has("font", "")))

    def _named(self, name: str) -> Properties:
        if name not in self._resolved:
            self._resolved[name] = {}  # ends a circle of styles based on one another
            if (style := self._defined.get(name)) is not None:
                own = _properties(style.find("{*}rPr"))
                if _value(style.find("{*}name")).lower() in NOTE_MARK_STYLES:
                    own["mark"] = True
                self._resolved[name] = self._named(_value(style.find("{*}basedOn"))) | own
        return self._resolved[name]


@dataclass
class _Field:
    instruction: str = ""
    shows: bool = False  # whether its result has begun


class _Walk:
    def __init__(self, styles: _Styles) -> None:
        self.dead_notes: set[tuple[str, str]] = set()  # those whose marks are not read
        self._styles = styles
        self._runs: list[Run] = []
        self._boxes: list[tuple[Element, bool]] = []
        self._fields: list[_Field] = []
        self._mark_follows = False

    def runs(self, part: Element) -> list[Run]:
        self._runs, self._fields = [], []
        self._children(part, "", Style())
        return self._runs

    def _children(self, parent: Element, paragraph_style: str, style: Style) -> None:
        for element in parent:
            name = _name(element)
            if name == "r":
                self._children(element, paragraph_style, self._styles.of_run(element, paragraph_style, style.deleted))
            elif name == "p":
                self._paragraph(element, style.deleted)
            elif name == "txbxContent":
                self._boxes.append((element, not style.is_read))
            elif name in ("del", "moveFrom") or (name == "tr" and element.find("{*}trPr/{*}del") is not None):
                self._children(element, paragraph_style, style._replace(deleted=True))
            elif name == "AlternateContent":  # the same thing, for newer and for older programs
                self._children(next(iter(element), element), paragraph_style, style)
            elif name == "fldSimple" and (sign := field_symbol(_value(element, "instr"), "")):
                self._add(sign, style)
            elif name.endswith("Pr") or name == "rt" or (name == "sdt" and _is_prompt(element)):
                continue
            elif len(element) and name != "fldChar":
                self._children(element, paragraph_style, style)
            else:
                self._leaf(name, element, style)

    def _paragraph(self, paragraph: Element, deleted: bool) -> None:
        settings = {_name(child): child for child in paragraph.iterfind("{*}pPr/*")}
        self._children(paragraph, _value(settings.get("pStyle")), Style(deleted=deleted))
        is_merged = any(_name(child) in ("del", "moveFrom") for child in settings.get("rPr", ()))
        is_initial = _value(settings.get("framePr"), "dropCap") in ("drop", "margin")
        boxes, self._boxes = self._boxes, []
        if boxes or not (deleted or is_merged or is_initial):
            self._runs.append(LINE_END)
        for box, is_dead in boxes:
            self._children(box, "", Style(deleted=is_dead))

    def _leaf(self, name: str, element: Element, style: Style) -> None:
        if name in ("t", "delText"):
            self._add((element.text or "").replace("\n", " "), style)
        elif name in _CHARACTERS:
            self._add(_CHARACTERS[name], style)
        elif name in ("sym", "symEx"):
            sign = chr(int(_value(element, "char") or "FFFD", 16))
            self._add(in_unicode(sign, _value(element, "font")), style._replace(font=""))
        elif name in ("footnoteReference", "endnoteReference"):
            self._mark_follows = _value(element, "customMarkFollows") not in ("", *_OFF)
            if not style.is_read:
                self.dead_notes.add((name.removesuffix("Reference"), _value(element, "id")))
        elif name == "instrText" and self._fields:
            self._fields[-1].instruction += element.text or ""
        elif name == "fldChar":
            self._field(_value(element, "fldCharType"), style)

    def _field(self, step: str, style: Style) -> None:
        if step == "begin":
            self._fields.append(_Field())
        elif self._fields and step == "separate":
            self._fields[-1].shows = not field_symbol(self._fields[-1].instruction, "")
        elif self._fields:
            self._add(field_symbol(self._fields.pop().instruction, style.font), style._replace(font=""))

    def _add(self, text: str, style: Style) -> None:
        if text and all(field.shows for field in self._fields):
            self._runs.append(Run(text, style._replace(note_mark=True) if self._mark_follows else style))
            self._mark_follows = False


def _is_prompt(control: Element) -> bool:
    """Whether a content control holds only its "Click here to enter text"."""
    return control.find("{*}sdtPr/{*}showingPlcHdr") is not None
