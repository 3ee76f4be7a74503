"""XML as characters. We edit a source as a string, so that whatever we do not touch stays as its author typed it."""

import re

TEI_NAMESPACE = "http://www.tei-c.org/ns/1.0"

INSIDE_TAG = r"""(?:[^<>"'/]++|"[^"<]*+"|'[^'<]*+'|/(?!>))*+"""
COMMENT = r"<!--.*?-->"
INSTRUCTION = r"<\?.*?\?>"
CDATA = r"<!\[CDATA\[.*?\]\]>"
_QUOTED = r""""[^"]*+"|'[^']*+'"""
DOCTYPE = rf"""<!DOCTYPE(?:[^\[>"']++|{_QUOTED})*+(?:\[(?>{COMMENT}|{INSTRUCTION}|{_QUOTED}|[^\]"'])*+\]\s*)?>"""
REFERENCE = r"&#?[\w.:-]+;"
FORBIDDEN = "[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]"  # characters that XML cannot hold

# A tag's groups are: the slash of an end tag, the name, the attributes, the slash of an empty tag.
MARKUP = re.compile(rf"<(/?)([^\s<>/!?]++)({INSIDE_TAG})(/?)>|{COMMENT}|{INSTRUCTION}|{DOCTYPE}", re.DOTALL)
PREDEFINED = {"&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&apos;": "'"}

_ATTRIBUTE = re.compile(r"""(?<![^\s"'])([^\s="']++)\s*=\s*(?:"([^"]*)"|'([^']*)')""")
_REFERENCE = re.compile(REFERENCE)
_NUMERIC = re.compile(r"&#(?:0*([0-9]{1,7})|x0*([0-9a-fA-F]{1,6}));")
_FORBIDDEN = re.compile(FORBIDDEN)
_ROOT = re.compile(rf"(?>\s+|{COMMENT}|{INSTRUCTION}|{DOCTYPE})*+<([^\s<>/!?]++)({INSIDE_TAG})/?>", re.DOTALL)


def escape(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace("\r", "&#13;")


def content(text: str) -> str:
    """Text that a person typed, as element content."""
    return text if text.isalpha() else _FORBIDDEN.sub("\ufffd", escape(text))


def quoted(source: str) -> str:
    """Element content as an attribute value. Its references stay as they are."""
    if source.isalpha():
        return source
    # The source's own references are respelt, so that `unquoted` can tell them from those added here.
    source = source.replace("&#10;", "&#xA;").replace("&#9;", "&#x9;")
    return source.replace('"', "&quot;").replace("\n", "&#10;").replace("\t", "&#9;")


def unquoted(value: str) -> str:
    return value.replace("&quot;", '"').replace("&#10;", "\n").replace("&#9;", "\t")


def attribute(name: str, value: str) -> str:
    """An attribute with its leading space, or nothing if there is no value."""
    return f' {name}="{quoted(content(value))}"' if value else ""


def attributes(inside_tag: str) -> dict[str, str]:
    """The values are still escaped."""
    return {name: double or single for name, double, single in _ATTRIBUTE.findall(inside_tag)}


def character(reference: str) -> str | None:
    """What a numeric or predefined reference stands for."""
    if number := _NUMERIC.fullmatch(reference):
        code = int(number[1]) if number[1] else int(number[2], 16)
        return chr(code) if code <= 0x10FFFF else None
    return PREDEFINED.get(reference)


def unescape(source: str) -> str:
    return _REFERENCE.sub(lambda found: character(found[0]) or found[0], source) if "&" in source else source


def without_markup(source: str) -> str:
    return MARKUP.sub("", source) if "<" in source else source


def local_name(name: str) -> str:
    return name.rpartition(":")[2].lower()


def root_tag(source: str) -> tuple[str, dict[str, str]]:
    """The name and attributes of the tag that a text opens with; the name is empty if there is none."""
    found = _ROOT.match(source)
    return (found[1], attributes(found[2])) if found else ("", {})
