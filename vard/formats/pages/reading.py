"""Telling the page formats from other files."""

from pathlib import Path
from zlib import MAX_WBITS, decompressobj, error

from vard.formats.pages.alto import ALTO
from vard.formats.pages.hocr import HOCR, is_hocr
from vard.formats.pages.page_xml import PAGE
from vard.formats.protocols import suffix_of
from vard.formats.trees import TreeFormat
from vard.formats.xml.syntax import local_name, root_tag

_SUFFIXES = (".xml", ".hocr", ".html", ".htm", ".xhtml", ".alto", ".page")
_OPENING = 20_000  # bytes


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
