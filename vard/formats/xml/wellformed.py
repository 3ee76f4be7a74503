"""Checking XML, and spelling out the parts of it that could not be edited in place."""

import re
import zlib
from functools import cache
from typing import Any

from lxml import etree

from vard.errors import VardError
from vard.formats.xml.syntax import (
    CDATA,
    COMMENT,
    DOCTYPE,
    INSIDE_TAG,
    INSTRUCTION,
    PREDEFINED,
    REFERENCE,
    escape,
    unescape,
)

LONGEST_EXPANSION = 10_000_000

_DECLARED_ENCODING = re.compile(r"""\A(<\?xml[^>]*\sencoding\s*=\s*["'])(?!(?i:utf-8)["'])[^"']*""")
_IN_CONTENT = re.compile(rf"({REFERENCE})|({CDATA})|{COMMENT}|{INSTRUCTION}|{DOCTYPE}|<{INSIDE_TAG}/?>", re.DOTALL)
_EXPANDED = re.compile(r"<\?vard-entity (\S+) (\d+)\?>(.*?)<\?vard-entity\?>", re.DOTALL)
_PARAMETER_ENTITY = re.compile(r"<!ENTITY\s+%\s+(\S+)")
_PLACE = re.compile(r",? line \d+, column \d+.*", re.DOTALL)


class MalformedXmlError(VardError):
    """The file can still be read as tagged text."""

    def __init__(self, name: str, line: int, column: int, cause: str) -> None:
        super().__init__(name, line, column, cause)
        self.name, self.line, self.column, self.cause = name, line, column, cause

    def __str__(self) -> str:
        return (
            f"{self.name}: line {self.line}, column {self.column}: the XML is not well-formed ({self.cause}); "
            "correct it, or read it as tagged text with --tagged-text"
        )


class _NoExternalFiles(etree.Resolver):
    """Every external DTD and parameter entity is empty.

    They are asked for, since the older libxml2 in lxml's Windows wheels otherwise refuses the entities that they
    might have declared.
    """

    def resolve(self, system_url: str, public_id: str, context: object) -> Any:  # type: ignore[override]
        return self.resolve_string("", context, base_url=None)


def declared_as_utf8(source: str) -> str:
    return _DECLARED_ENCODING.sub(r"\1UTF-8", source, count=1)


def parsed(source: str, name: str) -> etree._Element:
    """The root, or a refusal of XML that is not well-formed."""
    parser = etree.XMLParser(
        resolve_entities=False, load_dtd=True, no_network=True, huge_tree=True, collect_ids=False, encoding="utf-8"
    )
    parser.resolvers.add(_NoExternalFiles())
    fault = None
    try:
        root = etree.fromstring(source.encode(errors="surrogatepass"), parser)
    except etree.XMLSyntaxError as error:
        cause = " ".join(_PLACE.sub("", error.msg or "it is empty").split())
        if "amplification" in cause:
            raise _expands_too_far(name) from None
        if "Excessive depth" in cause:
            raise VardError(f"{name}: line {error.lineno}: elements are nested too deeply") from None
        fault = MalformedXmlError(name, error.lineno or 1, max(error.position[1], 1), cause)
    if fault:
        raise fault  # outside the handler, since Dask pickles an error with its context and lxml's cannot be
    return root


def check(source: str, name: str) -> dict[str, str]:
    """Refuse XML that is not well-formed. Returns the entities that it declares itself, by reference."""
    dtd: Any = parsed(source, name).getroottree().docinfo.internalDTD
    if dtd is None:
        return {}
    # lxml lists parameter entities among the others.
    excluded = {*PREDEFINED, *(f"&{parameter};" for parameter in _PARAMETER_ENTITY.findall(source))}
    declared = {f"&{entity.name};": entity.content for entity in dtd.iterentities() if entity.content is not None}
    return {reference: text for reference, text in declared.items() if reference not in excluded}


def spelt_out(source: str, entities: dict[str, str], name: str) -> str:
    """The same XML without CDATA sections, or entities that stand for more than one character.

    Each such entity is bracketed by processing instructions, from which `serialised` puts it back.
    """
    if not entities and "<![CDATA[" not in source:
        return source
    added = 0

    def spend(text: str) -> str:
        nonlocal added
        added += len(text)
        if added > LONGEST_EXPANSION:
            raise _expands_too_far(name)
        return text

    @cache
    def meaning(reference: str) -> str:
        return _IN_CONTENT.sub(nested, entities[reference])

    def nested(found: re.Match[str]) -> str:
        if found[1] in entities:
            return spend(meaning(found[1]))
        return escape(found[2][9:-3]) if found[2] else found[0]

    def outermost(found: re.Match[str]) -> str:
        if found[1] not in entities:
            return nested(found)
        if len(unescape(entities[found[1]])) == 1:
            return found[0]
        text = nested(found)
        return f"<?vard-entity {found[1]} {_checksum(text)}?>{text}<?vard-entity?>"

    return _IN_CONTENT.sub(outermost, source)


def serialised(source: str, newline: str) -> bytes:
    """The file for a source, with its own line ends and each entity whose text has not been edited."""
    source = _EXPANDED.sub(lambda found: found[1] if found[2] == str(_checksum(found[3])) else found[3], source)
    return source.replace("\n", newline).encode()


def _checksum(text: str) -> int:
    return zlib.crc32(text.encode())


def _expands_too_far(name: str) -> VardError:
    return VardError(f"{name}: its entities expand to too much text; write them out in the file")
