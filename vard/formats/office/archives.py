"""The zip archives in which word processors keep their XML."""

import io
import zipfile
import zlib
from collections.abc import Callable
from typing import TypeVar

from lxml import etree

from vard.errors import VardError

Read = TypeVar("Read")

_DAMAGE = (zipfile.BadZipFile, zlib.error, etree.LxmlError, KeyError, ValueError, EOFError, RuntimeError, OverflowError)


def read_archive(data: bytes, name: str, largest: int, read: Callable[[zipfile.ZipFile], Read], refusal: str) -> Read:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        if sum(member.file_size for member in archive.infolist()) <= largest:
            return read(archive)
    except _DAMAGE:
        raise VardError(f"{name}: {refusal}") from None
    raise VardError(f"{name}: unpacks to more than the limit of {largest // 1_000_000} MB")


def xml_part(archive: zipfile.ZipFile, member: str) -> etree._Element:
    with archive.open(member) as file:
        return etree.parse(file, etree.XMLParser(resolve_entities=False)).getroot()
