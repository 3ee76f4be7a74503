"""Telling the page formats from other files."""

from itertools import chain
from pathlib import Path
from zlib import MAX_WBITS, decompressobj, error

from vard.formats.pages.alto import ALTO
from vard.formats.pages.hocr import HOCR, is_hocr
from vard.formats.pages.page_xml import PAGE
from vard.formats.protocols import suffix_of
from vard.formats.trees import TreeFormat
from vard.formats.xml.syntax import local_name, root_tag

_SUFFIXES = (".xml", ".hocr", ".html", ".htm", ".xhtml", ".alto", ".page")
_LISTS = ("mets.xml", "metadata.xml", "doc.xml", "log.txt")
_IMAGES = (".jpg", ".jpeg", ".png", ".tif", ".tiff", ".jp2")
_OPENING = 20_000  # bytes


def without_companions(entries: list[Path]) -> list[Path]:
    """A folder's entries, without the images and lists that an export keeps beside its pages or their folder."""
    kept = [one for one in entries if one.name.lower() not in _LISTS and one.suffix.lower() not in _IMAGES]
    if len(kept) == len(entries):
        return entries
    folders = (one for one in kept if one.name.lower() in ("page", "alto") and one.is_dir())
    return kept if any(map(page_format, chain(kept, chain.from_iterable(map(Path.iterdir, folders))))) else entries


def page_format(path: Path) -> TreeFormat | None:
    """By the first bytes alone, so that a large folder is quickly sorted."""
    if suffix_of(path.name) not in _SUFFIXES:
        return None
    try:
        with path.open("rb") as file:
            data = file.read(_OPENING)
        if path.suffix.lower() == ".gz":
            data = decompressobj(MAX_WBITS + 16).decompress(data, _OPENING)
    except (OSError, error):
        return None  # reading it will say why
    text = data.replace(b"\0", b"").decode("ascii", "ignore")
    return {"pcgts": PAGE, "alto": ALTO}.get(local_name(root_tag(text)[0])) or (HOCR if is_hocr(text) else None)
