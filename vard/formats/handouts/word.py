"""A handout as a Word file, with named styles, footnotes and comments."""

import io
import zipfile
from collections.abc import Iterable
from copy import deepcopy
from datetime import datetime
from typing import Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import XmlPart
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Mm, Pt, RGBColor
from docx.text.paragraph import Paragraph

from vard.formats.handouts.model import (
    BOLD,
    COLUMNS,
    ITALIC,
    RAISED,
    UNDERLINED,
    Block,
    BlockKind,
    Handout,
    Note,
    Run,
    Spelling,
    in_spelling,
    note_paragraphs,
)

_FONT = "Times New Roman"  # which every word processor has, or has a match for
_NO_DATE = datetime(1980, 1, 1)  # the earliest that a zip archive can hold
# The name of each kind's style, and in points its left indent and that of its first line.
_STYLES = {
    BlockKind.PARAGRAPH: ("Body Text", 0, 0),
    BlockKind.VERSE: ("Verse", 30, -18),
    BlockKind.LINE: ("Line", 0, 0),
    BlockKind.SPEAKER: ("Speaker", 0, 0),
    BlockKind.STAGE: ("Stage Direction", 36, 0),
    BlockKind.QUOTATION: ("Quotation", 18, 0),
}
_HEADING_SIZES = (16, 14, 13, 12)
_RULES = "".join(
    f'<w:footnote w:type="{name}" w:id="{number}"><w:p><w:r><w:{name}/></w:r></w:p></w:footnote>'
    for number, name in ((-1, "separator"), (0, "continuationSeparator"))
)


def write_word(handout: Handout) -> bytes:
    file = _File(handout)
    if handout.parallel:
        file.add_table(handout.blocks)
    for block in (*(() if handout.parallel else handout.printed()), *handout.closing()):
        file.add_block(block)
    return file.saved()


def _element(name: str, **values: object) -> Any:
    return OxmlElement(f"w:{name}", {qn(f"w:{key}"): str(value) for key, value in values.items()})


class _File:
    """python-docx has no footnotes, and its own ways to add a paragraph or a row search all those before it."""

    def __init__(self, handout: Handout) -> None:
        self._parallel = handout.parallel
        self._document: Any = docx.Document()
        self._footnotes = parse_xml(f"<w:footnotes {nsdecls('w')}>{_RULES}</w:footnotes>")
        self._footnote_count = 0
        self._set_page(handout)
        self._set_styles(handout.language)
        self._style_ids = {style.name: style.style_id for style in self._document.styles}
        self._end = self._document.element.body.sectPr

    def _set_page(self, handout: Handout) -> None:
        about, section = self._document.core_properties, self._document.sections[0]
        about.title, about.author, about.comments = handout.title, "", ""
        about.created = about.modified = _NO_DATE
        section.page_width, section.page_height = Mm(210), Mm(297)
        section.left_margin = section.right_margin = Mm(18 if handout.parallel else 30)
        footer = section.footer.paragraphs[0]
        footer.alignment, number = WD_ALIGN_PARAGRAPH.CENTER, _element("fldSimple", instr="PAGE")
        number.append(footer.add_run("1").element)
        footer._p.append(number)
        for setting in self._document.settings.element.xpath("//w:compatSetting[@w:name='compatibilityMode']"):
            setting.set(qn("w:val"), "15")  # or Word opens it as an old file
        links = self._document.part.package.rels
        for key in [key for key, link in links.items() if link.reltype == RELATIONSHIP_TYPE.THUMBNAIL]:
            del links[key]

    def _set_styles(self, language: str) -> None:
        styles = self._document.styles

        def style(name: str, before: int, size: float | None = None) -> Any:
            if name not in styles:
                styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH, builtin=name.islower()).base_style = styles["Normal"]
            found = styles[name]
            found.element.get_or_add_rPr()._remove_rFonts()
            found.font.size = Pt(size) if size else None
            found.paragraph_format.space_before, found.paragraph_format.space_after = Pt(before), Pt(0)
            return found

        normal = style("Normal", 0, 11 if self._parallel else 12)
        normal.font.name, normal.paragraph_format.widow_control = _FONT, True
        if language != "und":
            styles.element.xpath("w:docDefaults//w:lang")[0].set(qn("w:val"), language)
        for name, left, first in _STYLES.values():
            shape = style(name, 8).paragraph_format
            shape.left_indent, shape.first_line_indent = Pt(left), Pt(first)
        styles["Stage Direction"].font.italic = styles["Speaker"].font.small_caps = True
        styles["Speaker"].paragraph_format.keep_with_next = True
        for level, size in enumerate(_HEADING_SIZES, 1):
            font = style(f"Heading {level}", 18, size).font
            font.color.rgb, font.italic = RGBColor(0, 0, 0), False
        style("footnote text", 2, 10).paragraph_format.line_spacing = 1
        styles.add_style("footnote reference", WD_STYLE_TYPE.CHARACTER, builtin=True).font.superscript = True

    def add_block(self, block: Block) -> None:
        self._end.addprevious(self._block(block, Spelling.MODERN))

    def add_table(self, blocks: Iterable[Block]) -> None:
        table = self._document.add_table(rows=2, cols=2)
        table.autofit = False
        (margins := _element("tblCellMar")).extend(_element(side, w=180, type="dxa") for side in ("left", "right"))
        table._tbl.tblPr.find(qn("w:tblLook")).addprevious(margins)
        heads, pattern = table.rows
        heads._tr.get_or_add_trPr().append(_element("tblHeader"))
        for cell, name in zip(heads.cells, COLUMNS.values(), strict=True):
            cell.paragraphs[0].add_run(name).bold = True
        table._tbl.remove(pattern._tr)
        for block in blocks:
            table._tbl.append(row := deepcopy(pattern._tr))
            for cell, spelling in zip(row.tc_lst, COLUMNS, strict=True):
                cell.replace(cell[-1], self._block(block, spelling))
        self._end.addprevious(_element("p"))  # a file may not end with a table

    def _block(self, block: Block, spelling: Spelling) -> Any:
        style = f"Heading {block.level}" if block.kind is BlockKind.HEADING else _STYLES[block.kind][0]
        paragraph = self._paragraph(style)
        if block.is_close:
            paragraph.paragraph_format.space_before = Pt(0)
        self._fill(paragraph, in_spelling(block.content, spelling))
        return paragraph._p

    def _paragraph(self, style: str) -> Paragraph:
        element = _element("p")
        element.style = self._style_ids[style]
        return Paragraph(element, self._document)

    def _fill(self, paragraph: Paragraph, content: Iterable[Run | Note]) -> None:
        last_word: list[Any] = []
        content = list(content)
        for one, after in zip(content, [*content[1:], None], strict=False):
            if isinstance(one, Run):
                # A comment needs a run of its own to cover.
                cut = one.text.rstrip().rfind(" ") + 1 if isinstance(after, Note) else 0
                last_word = [_add_run(paragraph, text, one.look) for text in (one.text[:cut], one.text[cut:]) if text]
            elif one.is_query:
                text = "\n".join("".join(run.text for run in runs) for runs in note_paragraphs(one, parallel=False))
                comment = self._document.add_comment(last_word[-1:] or paragraph.add_run(), text, one.author, None)
                comment._comment_elm.date = None
            else:
                self._add_footnote(paragraph, one)

    def _add_footnote(self, paragraph: Paragraph, note: Note) -> None:
        self._footnote_count += 1
        self._add_mark(paragraph, _element("footnoteReference", id=self._footnote_count))
        self._footnotes.append(footnote := _element("footnote", id=self._footnote_count))
        for place, runs in enumerate(note_paragraphs(note, parallel=self._parallel)):
            inner = self._paragraph("footnote text")
            if not place:
                self._add_mark(inner, _element("footnoteRef"))
                inner.add_run(" ")
            self._fill(inner, runs)
            footnote.append(inner._p)

    def _add_mark(self, paragraph: Paragraph, mark: Any) -> None:
        run = paragraph.add_run().element
        run.style = self._style_ids["footnote reference"]
        run.append(mark)

    def saved(self) -> bytes:
        """The same bytes whenever it is made."""
        main, dated, undated = self._document.part, io.BytesIO(), io.BytesIO()
        if self._footnote_count:
            part = XmlPart(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, self._footnotes, main.package)
            main.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
            rules = _element("footnotePr")
            rules.extend(_element("footnote", id=number) for number in (-1, 0))
            self._document.settings.element.find(qn("w:compat")).addprevious(rules)
        self._document.save(dated)
        with zipfile.ZipFile(dated) as source, zipfile.ZipFile(undated, "w") as copy:
            for name in source.namelist():
                copy.writestr(zipfile.ZipInfo(name), source.read(name), zipfile.ZIP_DEFLATED)
        return undated.getvalue()


def _add_run(paragraph: Paragraph, text: str, look: int) -> Any:
    if text.isprintable():  # far quicker than letting python-docx look for tabs and line feeds
        (run := paragraph.add_run()).element.add_t(text)
    else:
        run = paragraph.add_run(text)
    for flag, name in ((ITALIC, "italic"), (BOLD, "bold"), (UNDERLINED, "underline"), (RAISED, "superscript")):
        if look & flag:
            setattr(run.font, name, True)
    return run
