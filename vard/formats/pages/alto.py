"""ALTO, versions 1 to 4. A line's text is in the attributes of its strings."""

from itertools import pairwise

from vard.formats.office.styled import Style
from vard.formats.respelling import Respelling
from vard.formats.trees import HYPHENS, PLAIN, Element, Sheet, TreeFormat, as_xml, namespace_of, parse_xml


def _transcribe(root: Element) -> Sheet:
    sheet, ns = Sheet(), namespace_of(root)
    order = [name for one in root.iterfind(f"{ns}ReadingOrder//{ns}ElementRef") for name in one.get("REF", "").split()]
    for page in root.iter(f"{ns}Page"):
        block = None
        for line in _lines(page, ns, order):
            if line.getparent() is not block:
                block = line.getparent()
                sheet.end_block()
            _add_line(sheet, line, ns)
        sheet.end_page()
    return sheet


def _lines(page: Element, ns: str, order: list[str]) -> list[Element]:
    """As the reading order lists them, and the rest by block, with each block followed by the one that it names."""
    blocks = list(page.iter(f"{ns}TextBlock"))
    followers = {block.get("IDNEXT") for block in blocks} - {None}
    if not (order or followers):
        return [line for block in blocks for line in block.iterchildren(f"{ns}TextLine")]
    named = {one.get("ID"): one for one in page.iter(f"{ns}ComposedBlock", f"{ns}TextBlock", f"{ns}TextLine")}
    named.pop(None, None)
    chained = dict.fromkeys(named[name] for name in order if name in named)
    for first in [block for block in blocks if block.get("ID") not in followers] + blocks:
        block: Element | None = first
        while block is not None and block not in chained:
            chained[block] = None
            block = named.get(block.get("IDNEXT"))
    return list(dict.fromkeys(line for one in chained for line in one.iter(f"{ns}TextLine")))


def _add_line(sheet: Sheet, line: Element, ns: str) -> None:
    strings = list(line.iterchildren(f"{ns}String"))
    contents = [string.get("CONTENT", "") for string in strings]
    text = " ".join(filter(None, contents))
    if not text.strip():
        return
    styles = "".join([string.get("STYLE", "") for string in strings])
    is_styled = "superscript" in styles or "strikethrough" in styles
    start = _add_styled(sheet, strings, ns) if is_styled else sheet.add(text)
    is_broken = line[-1].tag == f"{ns}HYP" or strings[-1].get("SUBS_TYPE") == "HypPart1"
    if is_broken and text[-1] not in HYPHENS:
        sheet.add("¬" if contents[-1].isupper() and len(contents[-1]) > 1 else "-")
    sheet.places.append((line, start, sheet.length, False))
    sheet.end_line()


def _add_styled(sheet: Sheet, strings: list[Element], ns: str) -> int:
    """Raised letters go on with the word before them, unless a space is recorded."""
    start = sheet.add("")
    for string in strings:
        said, before = string.get("STYLE", ""), string.getprevious()
        style = Style(raised="superscript" in said, struck="strikethrough" in said)
        if before is not None and (before.tag == f"{ns}SP" or not style.raised):
            sheet.add(" ", PLAIN)
        sheet.add(string.get("CONTENT", ""), style)
    return start


def _respell(sheet: Sheet, respelling: Respelling) -> None:
    strings: list[Element] = []
    changed: set[Element] = set()
    for line, start, end, _ in sheet.places:
        own = list(line.iterchildren(f"{namespace_of(line)}String"))
        contents = [string.get("CONTENT", "") for string in own]
        for string, old, span in zip(own, contents, respelling.parts(start, end, contents), strict=True):
            if span and (new := respelling.text(*span)) != old:
                string.set("CONTENT", new)
                string.attrib.pop("CC", "")  # it has a digit for each letter
                changed.add(string)
        strings += own
    for first, second in pairwise(strings):
        if (first.get("SUBS_TYPE"), second.get("SUBS_TYPE")) == ("HypPart1", "HypPart2") and {first, second} & changed:
            whole = first.get("CONTENT", "").rstrip(HYPHENS) + second.get("CONTENT", "")
            for part in (first, second):
                if part.get("SUBS_CONTENT"):
                    part.set("SUBS_CONTENT", whole)


ALTO = TreeFormat("ALTO", parse_xml, _transcribe, _respell, as_xml)
