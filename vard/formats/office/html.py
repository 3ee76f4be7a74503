"""HTML, as browsers and word processors save it."""

import re
from functools import lru_cache

from lxml import etree

from vard.formats.office.styled import Style
from vard.formats.protocols import Decoded, suffix_of
from vard.formats.settings import MarkupSettings, names
from vard.formats.trees import PLAIN, Element, Sheet, TreeFormat, parse_html, respell_places
from vard.formats.xml.syntax import root_tag
from vard.text.document import Document
from vard.text.tokeniser import WordSettings

HTML_SUFFIXES = (".html", ".htm")

_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
_OPENING = re.compile(r"(?is)\s*(?:<\?xml[^>]*>\s*)?(?>\s*<!--.*?-->)*+\s*<(?:!DOCTYPE\s+)?html[\s>]")
_UNREAD = frozenset(names("head title script style template noscript svg math select textarea button iframe rt rp nav"))
_BLOCKS = frozenset(
    names(
        "p div h1 h2 h3 h4 h5 h6 blockquote pre table ul ol dl hr section article aside header footer main figure "
        "figcaption address center form fieldset details"
    )
)
_LINES = frozenset(names("br li dt dd tr td th caption summary"))
_STRUCK = ("s", "strike", "del")
# LibreOffice's, Word's and pandoc's names, and those of the Digital Publishing ARIA module.
_NOTE_MARK = re.compile(
    r"(?i)(?:foot|end)note(?:_20_|[-_ ])?(?:anc|sym|ref|back|number)|noteref|backlink|^#_(?:ftn|edn)|^#fn"
)
_FURNITURE = re.compile(r"(?i)mso-element:\s*(?:comment|header|footer)|msocom(?:anchor|txt|off)|mso-list:\s*ignore")
_RULE = re.compile(r"(?<![^{}])([^{}]*+)\{([^{}]*+)\}")
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->|@media\s+print[^{]{0,99}\{(?:[^{}]++\{[^{}]*+\})*+", re.DOTALL)
_SETTING = re.compile(r"(?i)(?<![\w-])(vertical-align|text-decoration(?:-line)?|display|visibility)\s*:\s*([^;]*)")
_KEEPS_SPACES = re.compile(r"(?i)white-space\s*:\s*pre")
_WHITE = re.compile(r"[ \t\r\n\f]{2,}|[\t\r\n\f]")
_CHARSET = re.compile(r"(?i)(charset\s*=\s*)[\w.-]+")


def may_be_html(text: str) -> bool:
    return _OPENING.match(text, 0, 5000) is not None


def read_html(decoded: Decoded, name: str, words: WordSettings, markup: MarkupSettings) -> Document | None:
    """A file named as XML is left to that reader, unless LibreOffice made it, whose formatting is in a style sheet."""
    suffix, opening = suffix_of(name), decoded.text[:3000]
    is_xml = suffix in (".xml", ".tei") or (suffix == ".xhtml" and "LibreOffice" not in opening)
    is_tei = root_tag(decoded.text)[0].lower().startswith("tei")
    if is_xml or is_tei or (suffix == ".txt" and "<!doctype" not in opening.lower()):
        return None
    return HTML.read(decoded, name, words, markup)


@lru_cache(maxsize=1000)
def style_of(name: str, css: str, outer: Style) -> Style:
    raised, struck, hidden = outer.raised or name == "sup", outer.struck or name in _STRUCK, outer.hidden
    for setting, value in _SETTING.findall(css.lower()):
        if setting == "vertical-align":
            raised = outer.raised or "super" in value or (raised and "baseline" not in value)
        elif setting.startswith("text-decoration"):
            struck = outer.struck or "line-through" in value or (struck and "none" not in value)
        else:
            hidden = outer.hidden or value.startswith(("none", "hidden"))
    return outer._replace(raised=raised, struck=struck, hidden=hidden)


def _style_sheet(root: Element) -> dict[str, str]:
    """The declarations for each selector. Only `name`, `.class` and `name.class` are ever looked up."""
    rules: dict[str, list[str]] = {}
    for sheet in root.iter("style"):
        for rule in _RULE.finditer(_COMMENT.sub("", sheet.text or "")):
            for selector in rule[1].rpartition(";")[2].split(","):
                rules.setdefault(selector.strip(), []).append(f";{rule[2]}")
    return {selector: "".join(declarations) for selector, declarations in rules.items()}


def _transcribe(root: Element) -> Sheet:
    sheet, rules = Sheet(), _style_sheet(root)
    settings = [(PLAIN, False)]  # for each open element, its style and whether it keeps its white space
    is_spaced = True  # the text so far ends in white space

    def add(element: Element, text: str | None, is_tail: bool) -> None:
        nonlocal is_spaced
        style, keeps_spaces = settings[-1]
        if text and not keeps_spaces:
            text = _WHITE.sub(" ", text)
            text = text.removeprefix(" ") if is_spaced else text
        if text:
            start = sheet.add(text, style)
            sheet.places.append((element, start, sheet.length, is_tail))
            is_spaced = text[-1] in " \n" if style.is_read else is_spaced

    walk = etree.iterwalk(root, ("start", "end", "comment", "pi"))
    for event, element in walk:
        name = element.tag
        if (name in _BLOCKS or name in _LINES) and settings[-1][0].is_read:
            (sheet.end_block if name in _BLOCKS else sheet.end_line)()
            is_spaced = True
        if event == "start":
            settings.append(_setting(element, rules, *settings[-1]))
            if name in _UNREAD or (element.attrib and _is_furniture(element)):
                walk.skip_subtree()
            else:
                add(element, element.text, False)
        else:
            if event == "end":
                settings.pop()
            add(element, element.tail, True)
    return sheet


def _setting(element: Element, rules: dict[str, str], outer: Style, keeps_spaces: bool) -> tuple[Style, bool]:
    name = element.tag
    css = rules.get(name, "")
    if attributes := element.attrib:
        classes = attributes.get("class", "")
        css += "".join(rules.get(f".{one}", "") + rules.get(f"{name}.{one}", "") for one in classes.split())
        css += f";{attributes.get('style', '')}" + ";display:none" * ("hidden" in attributes)
        if name in ("a", "span", "sup") and any(
            _NOTE_MARK.search(attributes.get(key, "")) for key in ("class", "role", "href")
        ):
            outer = outer._replace(note_mark=True)
    return style_of(name, css, outer), keeps_spaces or name == "pre" or bool(css and _KEEPS_SPACES.search(css))


def _is_furniture(element: Element) -> bool:
    """A word processor's page header or footer, comment or list number."""
    if (element.tag, element.get("title")) in (("div", "header"), ("div", "footer"), ("span", "annotation")):
        return True
    return _FURNITURE.search(f"{element.get('style', '')} {element.get('class', '')}") is not None


def as_html(root: Element, source: str) -> str:
    """In UTF-8, and saying so."""
    metas = [meta for meta in root.iter("meta") if meta.get("charset") or _CHARSET.search(meta.get("content", ""))]
    for meta in metas:
        key = "charset" if meta.get("charset") else "content"
        meta.set(key, "utf-8" if key == "charset" else _CHARSET.sub(r"\1utf-8", meta.get(key, "")))
    if not metas:
        if (head := root.find("head")) is None:
            root.insert(0, head := etree.Element("head"))
        head.insert(0, etree.Element("meta", charset="utf-8"))
    if source.lstrip().startswith("<?xml") and root.get("xmlns"):
        return f"{_DECLARATION}<!DOCTYPE html>\n{etree.tostring(root, encoding='unicode')}\n"
    return etree.tostring(root.getroottree(), encoding="unicode", method="html") + "\n"


HTML = TreeFormat("HTML", parse_html, _transcribe, respell_places, as_html, has_pages=False)
