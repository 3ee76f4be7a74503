"""The author's words in each kind of source file, with a line for each paragraph, verse or line of verse."""

import csv
import json
from collections.abc import Callable, Iterable, Iterator
from html.entities import html5

import regex
from lxml import etree

from recipes.sources import Files

_BLOCKS = {"p", "l", "item", "head", "li", "td", "br", "div", "sp", "closer", "opener", "trailer", "signed"}
# Notes and apparatus, and what editors of plays rewrite freely.
_LEFT_OUT = {"teiHeader", "note", "fw", "figure", "am", "speaker", "stage", "castList", "head", "label", "header"}
_LEFT_OUT |= {"hgroup", "h1", "h2", "h3", "h4", "h5", "h6", "figcaption"}
_EBOOK_APPARATUS = regex.compile(r"/(?:colophon|imprint|uncopyright|(?:half)?titlepage|loi|endnotes)\.xhtml$")


def _lines(blocks: Iterable[str]) -> str:
    return "".join(" ".join(words) + "\n" for block in blocks if (words := block.split()))


def _in_order(files: Files) -> list[str]:
    """Chapter 2 comes before chapter 10."""
    return sorted(files, key=lambda path: regex.sub(r"\d+", lambda number: number[0].zfill(6), path))


def parse(data: bytes) -> etree._Element:
    """Entities that a missing DTD would define are read as in HTML, or dropped."""

    def spelt_out(entity: regex.Match[bytes]) -> bytes:
        return "".join(f"&#{ord(sign)};" for sign in html5.get(entity[1].decode(), "")).encode()

    data = regex.sub(rb"(?s)<!DOCTYPE[^\[>]*+(?:\[.*?\]\s*)?>", b"", data)
    return etree.fromstring(
        regex.sub(rb"&([A-Za-z][\w.]*;)", spelt_out, data), etree.XMLParser(remove_comments=True, remove_pis=True)
    )


def _gap(element: etree._Element) -> str:
    """Lost letters, or else a space or a lost passage."""
    shown = "".join(map(str, element.itertext())).strip()
    if element.get("reason") == "nonstandardCharacter":
        return " "
    if shown.startswith("•") or element.get("unit") == "chars":
        return "•" * (shown.count("•") or 1)
    return " … "


def _pieces(element: etree._Element) -> Iterator[str]:
    """Its text, with a form feed at each end of a block, and a vertical tab where a printed line ends."""
    name = etree.QName(element).localname
    if name in _LEFT_OUT or "noteref" in element.get("{http://www.idpf.org/2007/ops}type", ""):
        yield " " if name == "note" else ""
    elif name == "lb":
        yield "\v"
    elif element.get("ref", "").startswith("char:EOL"):
        yield "\u00ad"
    elif name == "gap":
        yield _gap(element)
    elif name in ("choice", "expan"):
        # These hold only elements, so their white space is layout. A misprint is no spelling.
        chosen = [child for child in element if etree.QName(child).localname in ("corr", "abbr", "ex")]
        yield from (piece for child in (chosen or list(element))[:1] for piece in _pieces(child))
    else:
        edge = "\f" if name in _BLOCKS else ""
        yield edge + ("^" if element.get("rend") in ("sup", "superscript") else "") + (element.text or "")
        for child in element:
            yield from _pieces(child)
            yield child.tail or ""
        yield edge


def markup(files: Files) -> str:
    """TEI, or the XHTML of Standard Ebooks."""
    paths = [path for path in _in_order(files) if not _EBOOK_APPARATUS.search(path)]
    text = "\f".join("".join(_pieces(parse(files[path]))) for path in paths)
    text = regex.sub(r"\s*\u00ad\s*|[-‑]\s*\v\s*(?=\p{Ll})|[\u2060\ufeff]", "", text)
    text = regex.sub(r"(?<=\p{L})\s*\n\s*\^|(?<!\p{L})\^", lambda mark: "^" * (len(mark[0]) > 1), text)
    return _lines(text.replace("‑", "-").split("\f"))


def gutenberg(files: Files) -> str:
    """Without Project Gutenberg's header and licence, the marks of italics, and what editors put in brackets."""
    ((path, data),) = files.items()
    text = data.decode("latin-1" if path.endswith("-8.txt") else "utf-8").replace("\r", "")
    text = regex.split(r"(?m)^\*\*\* ?START OF TH[^*]*\*\*\*", text)[-1]
    text = regex.split(r"(?m)^(?:\*\*\* ?END OF TH|End of (?:the )?Project Gutenberg)", text)[0]
    text = regex.sub(r"_|\[[^\[\]]*\]|\{\d+\w?\}", "", text).replace("--", "—")
    return _lines(regex.split(r"\n\s*\n", text))


def usfm(files: Files) -> str:
    """The verses of a Bible, without notes and cross-references."""
    verses = regex.findall(r"(?m)^\\v \S+ (.*)", "\n".join(data.decode() for data in files.values()))
    markers = regex.compile(r"\\([fx]) .*?\\\1\*|\\\w+(?:\*| )|¶")
    return _lines(markers.sub("", verse.replace("\\sup ", "^")) for verse in verses)


def bible_csv(files: Files) -> str:
    return _lines(row["Text"] for data in files.values() for row in csv.DictReader(data.decode().splitlines()))


def bible_json(files: Files) -> str:
    """A file for each book, and `Books.json` for their order."""
    books = [json.loads(files[name.replace(" ", "") + ".json"]) for name in json.loads(files["Books.json"])]
    return _lines(verse["text"] for book in books for chapter in book["chapters"] for verse in chapter["verses"])


_BY_SUFFIX: dict[str, Callable[[Files], str]] = {
    "xml": markup,
    "xhtml": markup,
    "txt": gutenberg,
    "usfm": usfm,
    "csv": bible_csv,
    "json": bible_json,
}


def extract(files: Files) -> str:
    return _BY_SUFFIX[next(iter(files)).rpartition(".")[2].lower()](files)
