"""PAGE XML, as Transkribus, eScriptorium and OCR-D write it. A region, its lines and words repeat one text."""

import re
from collections.abc import Iterator
from itertools import pairwise

from vard.formats.office.styled import Style
from vard.formats.respelling import Respelling
from vard.formats.trees import Element, Sheet, TreeFormat, as_xml, namespace_of, parse_xml

# Transkribus keeps order and tags in an attribute: readingOrder {index:2;} textStyle {offset:4; length:1; …}
_INDEX = re.compile(r"readingOrder\s*\{\s*index:\s*(\d{1,9})")
_TAG = re.compile(r"\{([^{}]*?\boffset:\s*)(\d{1,9})(;\s*length:\s*)(\d{1,9})([^{}]*)\}")
_SWITCH = re.compile(r"\b(superscript|strikethrough):\s*true")


def _transcribe(root: Element) -> Sheet:
    sheet, ns = Sheet(), namespace_of(root)
    for page in root.iter(f"{ns}Page"):
        for region in _regions(page, ns):
            lines = _in_order(list(region.iterchildren(f"{ns}TextLine")))
            texts = [(line, text) for line in lines if (text := _line_text(line, ns)).strip()]
            if not texts and next(region.iterdescendants(f"{ns}TextRegion"), None) is None:
                texts = [(region, text)] if (text := _own_text(region, ns)).strip() else []
            for element, text in texts:
                start = _add_line(sheet, element, text)
                sheet.places.append((element, start, sheet.length, False))
                sheet.end_line()
            sheet.end_block()
        sheet.end_page()
    return sheet


def _regions(page: Element, ns: str) -> list[Element]:
    """Those that hold text: first as the reading order lists them, and then any that it leaves out."""

    def within(element: Element) -> Iterator[Element]:
        yield element
        for child in _in_order(list(element.iterchildren(*kinds))):
            yield from within(child)

    kinds = {one.tag for one in page.iter(f"{ns}*") if one.tag.endswith(("Region", "TableCell"))} or {f"{ns}TextRegion"}
    regions = list(within(page))[1:]
    named = {region.get("id"): region for region in regions}
    listed = [named[name] for order in page.iterchildren(f"{ns}ReadingOrder") for name in _refs(order) if name in named]
    own_place = set(listed)
    ordered = [one for region in listed for one in within(region) if one is region or one not in own_place]
    return list(dict.fromkeys(ordered + regions))


def _refs(group: Element) -> Iterator[str]:
    for member in _in_order(list(group.iterchildren("*"))):
        if name := member.get("regionRef"):
            yield name
        yield from _refs(member)


def _in_order(elements: list[Element]) -> list[Element]:
    """By their numbers, if all have one."""
    if len(elements) < 2:
        return elements
    numbers = [one.get("index") or ((found := _INDEX.search(one.get("custom", ""))) and found[1]) for one in elements]
    numbered = [
        (int(number), one) for number, one in zip(numbers, elements, strict=True) if number and number.isdecimal()
    ]
    return (
        [one for _, one in sorted(numbered, key=lambda pair: pair[0])] if len(numbered) == len(elements) else elements
    )


def _holder(element: Element, ns: str) -> Element | None:
    """Of several readings, the first is the one that counts."""
    readings = _in_order(list(element.iterchildren(f"{ns}TextEquiv")))
    return next(readings[0].iterchildren(f"{ns}Unicode"), None) if readings else None


def _own_text(element: Element, ns: str) -> str:
    holder = _holder(element, ns)
    return "" if holder is None else holder.text or ""


def _line_text(line: Element, ns: str) -> str:
    if (text := _own_text(line, ns)).strip():
        return text
    return " ".join(filter(None, (_own_text(word, ns).strip() for word in line.iterchildren(f"{ns}Word"))))


def _add_line(sheet: Sheet, line: Element, text: str) -> int:
    custom = line.get("custom", "")
    if "true" not in custom:
        return sheet.add(text)
    tags = [(int(tag[2]), int(tag[2]) + int(tag[4]), _SWITCH.findall(tag[0])) for tag in _TAG.finditer(custom)]
    cuts = sorted({0, len(text), *(min(edge, len(text)) for *edges, _ in tags for edge in edges)})
    for start, end in pairwise(cuts):
        switches = [switch for first, last, found in tags if first <= start < last for switch in found]
        sheet.add(text[start:end], Style(raised="superscript" in switches, struck="strikethrough" in switches))
    return sheet.length - len(text)


def _respell(sheet: Sheet, respelling: Respelling) -> None:
    changed = [place for place in sheet.places if respelling.text(*place[1:3]) != respelling.old[place[1] : place[2]]]
    for element, start, end, _ in changed:
        _respell_with_parts(element, start, end, respelling, (0, len(respelling.new)))
    ns = namespace_of(changed[0][0]) if changed else ""
    holders = dict.fromkeys(region for place in changed for region in place[0].iterancestors())
    for region in sorted(holders, key=lambda one: -len(list(one.iterancestors()))):
        if (old := _own_text(region, ns)).strip():
            parts = _in_order(list(region.iterchildren(f"{ns}TextLine", f"{ns}TextRegion")))
            _set_text(region, ("\r\n" if "\r" in old else "\n").join(_line_text(part, ns) for part in parts))


def _respell_with_parts(
    element: Element, start: int, end: int, respelling: Respelling, within: tuple[int, int]
) -> None:
    """A line with its words, or a word with its glyphs."""
    ns = namespace_of(element)
    first, last = (min(max(edge, within[0]), within[1]) for edge in respelling.span(start, end))
    if respelling.new[first:last] == respelling.old[start:end]:
        return
    parts = list(element.iterchildren(f"{ns}Word", f"{ns}Glyph"))
    spans = respelling.parts(start, end, [_own_text(part, ns).strip() for part in parts])
    for part, span in zip(parts, spans, strict=True):
        if span:
            _respell_with_parts(part, *span, respelling, (first, last))
    if _own_text(element, ns).strip():
        _set_text(element, respelling.new[first:last])

    def moved_tag(tag: re.Match[str]) -> str:
        edges = (min(start + int(tag[2]) + length, end) for length in (0, int(tag[4])))
        opens, closes = (min(max(respelling.moved(edge), first), last) - first for edge in edges)
        return f"{{{tag[1]}{opens}{tag[3]}{closes - opens}{tag[5]}}}"

    if custom := element.get("custom"):
        element.set("custom", _TAG.sub(moved_tag, custom))


def _set_text(element: Element, text: str) -> None:
    ns = namespace_of(element)
    if (holder := _holder(element, ns)) is not None:
        holder.text = text
        for plain in holder.itersiblings(f"{ns}PlainText", preceding=True):
            plain.text = plain.text and text


PAGE = TreeFormat("PAGE", parse_xml, _transcribe, _respell, as_xml)
