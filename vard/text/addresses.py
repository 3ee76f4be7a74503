"""Finding file names, paths, link targets and addresses, which would stop working if they were respelt."""

import re
from collections.abc import Iterator

from vard.text.regions import Region, Role

# None is a common word, since a transcriber may leave no space after a full stop.
_ENDINGS = (
    "txt md markdown rst html htm xhtml xml tei xsl xslt json yml yaml toml csv tsv pdf doc docx odt rtf tex bib epub "
    "xls xlsx ods ppt pptx jpg jpeg jp2 png gif tif tiff bmp svg webp heic mp3 mp4 wav mov zip gz css js py php aspx "
    "com org net edu gov info io uk eu"
)
# Searching for the telling character, and then looking to each side, is far quicker than trying at every word.
_SIGN = re.compile(
    rf"\.(?<=[\w)]\.)(?:{'|'.join(_ENDINGS.split() + _ENDINGS.upper().split())})\b|\.(?<=\bwww\.)\w"
    r"|://|:(?<=\b[dD][oO][iI]:)\S|:(?<=\burn:)\S|@(?<=\w@)[\w-]+\.\w"
    r"|/(?<![^\s(\"'“‘`]/)[\w.-]+/\w|/(?<=[.~]/)(?<![\w.]\./)\w|/(?<=(?<![\w.])\.\./)\w|/(?<=\b[A-Z]:/)\w"
    r"|\\(?<=\w\\)[\w.-]+\\\w"
)
_PART = r"[^\s<>\[\]{}\"“”‘|]"
_RUN = re.compile(rf"{_PART}{{0,2000}}")
_LONGEST_START = 300
_CLOSING = ".,;:!?)'’"
_FOLDERS = re.compile(rf"\\(?:(?<=\b[A-Za-z]:\\)|\\(?=\w))(?:[^\\/:*?\"<>|\r\n,;]{{1,60}}\\){{0,40}}{_PART}{{0,300}}")
_LINK_TARGET = re.compile(r"""\](\((?:[^\s()]|\([^\s()]{0,99}\)){1,2000}+(?: +"[^"\r\n]{0,300}")?\))""")
_LINK_DEFINITION = re.compile(
    r"""(\[(?<![^\r\n ]\[)[^\[\]\r\n]{1,99}\]): *(?=\S*[#/.]\w)\S+(?: +"[^"\r\n]*")? *(?![^\r\n])"""
)
_LINK_LABEL = re.compile(r"\[[^\[\]\r\n]{1,99}\]")
_UNDERSCORE = re.compile(r"_(?<=[^\W_]_)[^\W_]")


def addresses(text: str) -> Iterator[Region]:
    done = 0
    while sign := _SIGN.search(text, done):
        backward = text[max(sign.start() - _LONGEST_START, done) : sign.start()][::-1]
        start, done = sign.start() - len(_run(backward, 0)), sign.end() + len(_run(text, sign.end()))
        yield Region(start, start + len(text[start:done].rstrip(_CLOSING)), Role.SKIPPED)
    for found in _FOLDERS.finditer(text):
        yield Region(found.start() - 2 * text.endswith(":", 0, found.start()), found.end(), Role.SKIPPED)
    for found in _UNDERSCORE.finditer(text):  # a name such as olde_booke
        yield Region(found.start() - 1, found.end(), Role.PROTECTED)
    yield from _markdown_links(text)


def _run(text: str, start: int) -> str:
    return found[0] if (found := _RUN.match(text, start)) else ""


def _markdown_links(text: str) -> Iterator[Region]:
    """A label that is defined must stay the same wherever it is used."""
    for found in _LINK_TARGET.finditer(text):
        yield Region(*found.span(1), Role.SKIPPED)
    labels = set()
    for found in _LINK_DEFINITION.finditer(text):
        labels.add(found[1].lower())
        yield Region(*found.span(), Role.SKIPPED)
    if labels:
        yield from (Region(*use.span(), Role.SKIPPED) for use in _LINK_LABEL.finditer(text) if use[0].lower() in labels)
