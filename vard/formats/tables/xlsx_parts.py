"""The parts of a workbook's archive, and the places of its cells."""

import posixpath
import re
import zipfile
from functools import cache
from typing import TypeAlias

from lxml import etree

Element: TypeAlias = etree._Element


def parsed(data: bytes) -> Element:
    return etree.fromstring(data, etree.XMLParser(resolve_entities=False))


def linked_parts(archive: zipfile.ZipFile, member: str) -> dict[str, tuple[str, str]]:
    """The kind and the name of each part that a part refers to, by the name of the link."""
    members, (folder, file) = {one.lower(): one for one in archive.namelist()}, posixpath.split(member.lower())
    listing = members.get(f"{folder}/_rels/{file}.rels")
    found = {}
    for link in parsed(archive.read(listing)).iterfind("{*}Relationship") if listing else ():
        path = posixpath.normpath(posixpath.join("/", folder, link.get("Target", "").lower())).lstrip("/")
        found[link.get("Id", "")] = posixpath.basename(link.get("Type", "")), members.get(path, path)
    return found


def column_of(cell: Element, previous: int) -> int:
    """From 0. A cell that does not give its place follows the one before."""
    place = cell.get("r")
    return column_index(place.rstrip("0123456789")) if place else previous + 1


@cache
def column_index(letters: str) -> int:
    if not re.fullmatch("[A-Z]{1,3}", letters):
        raise ValueError(f"there is no column {letters}")
    return sum((ord(letter) - 64) * 26**power for power, letter in enumerate(reversed(letters))) - 1


@cache
def column_letters(index: int) -> str:
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(65 + index % 26)
