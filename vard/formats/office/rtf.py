"""Rich Text Format, version 1.9.1."""

import codecs
import re
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from vard.errors import VardError
from vard.formats.office.styled import LEAST_RAISE, LINE_END, NOTE_MARK_STYLES, Run, Style, StyledText
from vard.formats.office.symbol_fonts import field_symbol, is_symbol_font
from vard.formats.protocols import Decoded
from vard.formats.settings import names

_DEEPEST_NESTING = 1000
# A control word and its number, a byte in hexadecimal, a control symbol, a brace, or text.
_TOKEN = re.compile(rb"\\([a-zA-Z]+)(-?[0-9]{1,10})? ?|\\'([0-9a-fA-F]{2})|\\(.)|([{}])|([^\\{}\r\n\0]+)", re.DOTALL)
_CHARACTERS = {
    **dict.fromkeys(names("line page column"), "\n"),
    **dict(zip(names("tab emdash endash bullet lquote rquote ldblquote rdblquote"), "\t—–•‘’“”", strict=True)),
    **dict(zip(names("emspace enspace qmspace zwj zwnj"), "\u2003\u2002\u2005\u200d\u200c", strict=True)),
    **dict(zip("~-_\t", "\u00a0\u00ad\u2011\t", strict=True)),
}
_PARAGRAPH_ENDS = {"par", "sect", "cell", "nestcell", "\n", "\r"}
_SWITCHES = {"strike": "struck", "striked": "struck", "v": "hidden", "deleted": "deleted", "mvf": "deleted"}
_SKIPPED = set(
    names(
        "colortbl info pict nonshppict header headerl headerr headerf footer footerl footerr footerf annotation "
        "listtext pntext pntxta pntxtb xe tc tcn sp shprslt nonesttables ftnsep ftnsepc ftncn aftnsep aftnsepc aftncn "
        "objdata listtable listoverridetable revtbl filetbl mmathPict NeXTGraphic generator"
    )
)
# A group that starts with \* may be passed over, but these hold text.
_STARRED_AND_READ = set(names("footnote fldinst shpinst do ud cs moMath moMathPara"))
_DOCUMENT_CHARSETS = {"mac": "mac-roman", "pc": "cp437", "pca": "cp850"}
_FONT_CHARSETS = {
    0: 1252, 77: 10000, 78: 10001, 85: 10006, 86: 10081, 88: 10029, 89: 10007, 128: 932, 129: 949, 130: 1361, 134: 936,
    136: 950, 161: 1253, 162: 1254, 163: 1258, 177: 1255, 178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250,
    254: 437, 255: 850, 256: 10000,
}  # fmt: skip
_MAC_PAGES = {
    10000: "mac-roman",
    10001: "shift-jis",
    10006: "mac-greek",
    10007: "mac-cyrillic",
    10029: "mac-latin2",
    10081: "mac-turkish",
}


class _Place(Enum):
    """What a group's text is. RTF calls this its destination."""

    TEXT = auto()
    FONTS = auto()
    STYLES = auto()
    INSTRUCTION = auto()
    OLD_COPY = auto()  # of text that follows in Unicode
    SKIPPED = auto()


@dataclass
class _Font:
    name: str = ""
    codec: str = ""


@dataclass(slots=True)
class _Group:
    runs: list[Run]
    place: _Place = _Place.TEXT
    style: Style = field(default_factory=Style)
    font: int | None = None
    fallback: int = 1  # how many characters stand in for each \u
    defines: tuple[str, int] | None = None  # the style whose entry this is
    is_initial: bool = False  # whether the paragraph is a dropped capital


def unpack_rtf(data: bytes, name: str, limit: int) -> Decoded:
    text = read_rtf(data, name)
    return Decoded(text.plain(), notices=text.notices())


def read_rtf(data: bytes, name: str) -> StyledText:
    try:
        return _Reader().read(data)
    except (ValueError, LookupError) as error:
        raise VardError(f"{name}: this RTF file cannot be read ({error}); save it again, or as .docx") from None


def _codec(page: int) -> str:
    return _MAC_PAGES.get(page, f"cp{page}")


class _Reader:
    def __init__(self) -> None:
        self._text = StyledText()
        self._group = _Group(self._text.body)
        self._outer: list[_Group] = []
        self._fonts: dict[int | None, _Font] = {}
        self._styles: dict[tuple[str, int], _Group] = {}
        self._codec, self._usual_font = "cp1252", 0
        self._bytes = bytearray()  # a character may take several, so they are decoded together
        self._surrogate = ""
        self._to_skip = 0
        self._is_starred = self._has_numbered_mark = False
        self._boxes: list[list[Run]] = []

    def read(self, data: bytes) -> StyledText:
        at = 0
        while token := _TOKEN.search(data, at):
            word, number, byte, symbol, brace, text = token.groups()
            at = token.end()
            if brace:
                self._brace(brace)
            elif word == b"bin":
                at += max(int(number or 0), 0)
            elif self._group.place is _Place.SKIPPED:
                continue
            elif self._to_skip:
                self._bytes += (text or b"")[self._to_skip :]
                self._to_skip = max(self._to_skip - len(text or b"?"), 0)
            elif text or byte or symbol in (b"\\", b"{", b"}"):
                self._bytes += text or symbol or bytes([int(byte, 16)])
            else:
                self._flush()
                self._control((word or symbol).decode("latin-1"), None if number is None else int(number))
        if self._outer:
            raise ValueError("it is cut short")
        self._flush()
        if self._boxes:
            self._end_paragraph()
        return self._text

    def _brace(self, brace: bytes) -> None:
        self._flush()
        self._to_skip, self._is_starred = 0, False
        if brace == b"{":
            if len(self._outer) > _DEEPEST_NESTING:
                raise ValueError(f"groups are nested more than {_DEEPEST_NESTING} deep")
            self._outer.append(self._group)
            self._group = replace(self._group)
        elif self._outer:
            closed, self._group = self._group, self._outer.pop()
            if closed.place is _Place.INSTRUCTION and self._group.place is _Place.TEXT:
                sign = field_symbol("".join(run.text for run in closed.runs), self._font().name)
                self._group.runs.append(Run(sign, self._group.style))
                if sign:
                    self._group.place = _Place.SKIPPED  # the field's result, if it has one, is the same sign

    def _font(self) -> _Font:
        return self._fonts.get(self._usual_font if self._group.font is None else self._group.font) or _Font()

    def _flush(self) -> None:
        if self._bytes:
            font = self._font()
            is_raw = self._group.place is not _Place.TEXT or is_symbol_font(font.name)
            self._add(codecs.decode(self._bytes, "latin-1" if is_raw else font.codec or self._codec, "replace"))
            self._bytes.clear()

    def _add(self, text: str) -> None:
        group = self._group
        if group.place in (_Place.TEXT, _Place.INSTRUCTION):
            group.runs.append(Run(text, group.style._replace(font=self._font().name)))
            self._has_numbered_mark = False
        elif group.place is _Place.FONTS:
            font = self._fonts.setdefault(group.font, _Font())
            font.name = font.name or text.partition(";")[0].strip()
        elif group.place is _Place.STYLES and group.defines:
            is_mark = text.partition(";")[0].strip().lower() in NOTE_MARK_STYLES
            self._styles[group.defines] = replace(group, style=group.style._replace(note_mark=is_mark))

    def _control(self, word: str, number: int | None) -> None:
        group = self._group
        is_starred, self._is_starred = self._is_starred, word == "*"
        is_equation_setting = word[0] == "m" and word.endswith("Pr")
        if word in _SKIPPED or is_equation_setting or (is_starred and word not in _STARRED_AND_READ):
            group.place = _Place.SKIPPED
        elif word in _CHARACTERS:
            self._add(_CHARACTERS[word])
        elif word == "u" and number is not None:
            self._unicode(number)
        elif word in _PARAGRAPH_ENDS:
            self._end_paragraph()
        else:
            self._format(word, number)
            self._structure(word, number or 0)

    def _unicode(self, number: int) -> None:
        """A character beyond U+FFFF comes as two surrogates."""
        character = chr(number + 0x10000 if number < 0 else number)
        self._to_skip = self._group.fallback
        if "\ud800" <= character < "\udc00":
            self._surrogate = character
        else:
            whole = (self._surrogate + character).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            self._surrogate = ""
            self._add("\n" if whole in "\u2028\u2029" else whole)

    def _end_paragraph(self) -> None:
        group = self._group
        if group.place is not _Place.TEXT or group.style.deleted or group.is_initial:
            return
        group.runs.append(LINE_END)
        if group.runs is self._text.body:
            for box in filter(None, self._boxes):
                group.runs += box if box[-1] is LINE_END else [*box, LINE_END]
            self._boxes.clear()

    def _format(self, word: str, number: int | None) -> None:
        group, style = self._group, self._group.style
        if word in _SWITCHES:
            group.style = style._replace(**{_SWITCHES[word]: number != 0})  # type: ignore[arg-type]
        elif word in ("super", "sub", "nosupersub"):
            raised = word == "super" and number != 0
            group.style = style._replace(raised=raised, note_mark=style.note_mark and raised)
        elif word == "up" and (number is None or number >= LEAST_RAISE):
            group.style = style._replace(raised=True)
        elif word == "up" and number == 0:
            group.style = style._replace(raised=False)
        elif word == "plain":
            group.style, group.font = Style(), None
        elif word == "f":
            group.font = number
        elif word in ("s", "cs") and group.place is _Place.STYLES:
            group.defines = (word, number or 0)
        elif word == "cs" and (named := self._styles.get((word, number or 0))):
            # A paragraph's style is always written out after it, but some programs only name a character style.
            group.style = style._replace(**{key: True for key, on in named.style._asdict().items() if on})  # type: ignore[arg-type]
            group.font = group.font if named.font is None else named.font

    def _structure(self, word: str, number: int) -> None:
        group = self._group
        match word:
            case "fonttbl":
                group.place = _Place.FONTS
            case "stylesheet":
                group.place = _Place.STYLES
            case "fldinst":
                group.place, group.runs = _Place.INSTRUCTION, []
            case "upr":
                group.place = _Place.OLD_COPY
            case "ud" if group.place is _Place.OLD_COPY:
                places = (one.place for one in reversed(self._outer) if one.place is not _Place.OLD_COPY)
                group.place = next(places, _Place.TEXT)
            case "uc":
                group.fallback = max(number, 0)
            case "deff":
                self._usual_font = number
            case "ansicpg" if number:
                self._codec = _codec(number)
            case "mac" | "pc" | "pca":
                self._codec = _DOCUMENT_CHARSETS[word]
            case "fcharset" if number in _FONT_CHARSETS and (number or self._codec != "mac-roman"):
                self._fonts.setdefault(group.font, _Font()).codec = _codec(_FONT_CHARSETS[number])
            case "cpg" if number:
                self._fonts.setdefault(group.font, _Font()).codec = _codec(number)
            case "pard" | "dropcapli":
                group.is_initial = number > 0
            case "chftn":
                self._has_numbered_mark = True
            case "footnote" | "shptxt" | "dptxbxtext" if group.place is _Place.TEXT:
                self._open_aside(is_note=word == "footnote")
            case "ftnalt" if self._text.footnotes and self._text.footnotes[-1] is group.runs:
                self._text.endnotes.append(self._text.footnotes.pop())

    def _open_aside(self, *, is_note: bool) -> None:
        """A note or a text box, whose text must not interrupt the sentence that it is anchored in."""
        group = self._group
        if not group.style.is_read:
            group.place = _Place.SKIPPED
            return
        if is_note and not self._has_numbered_mark and group.runs and (mark := group.runs[-1]).style.raised:
            group.runs[-1] = Run(mark.text, mark.style._replace(note_mark=True))
        group.runs, group.style, group.is_initial = [], Style(), False
        (self._text.footnotes if is_note else self._boxes).append(group.runs)
