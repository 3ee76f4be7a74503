"""A handout as one web page, with no script and nothing to fetch."""

from collections.abc import Iterable
from html import escape
from pathlib import Path

from vard.formats.handouts.model import (
    BOLD,
    COLUMNS,
    ITALIC,
    NOTE_ON_THE_TEXT,
    RAISED,
    UNDERLINED,
    Block,
    BlockKind,
    Handout,
    Note,
    Run,
    Spelling,
    in_spelling,
    note_paragraphs,
)

_TAGS = {ITALIC: "i", BOLD: "b", UNDERLINED: "u", RAISED: "sup"}
_CLASSES = {Spelling.ORIGINAL: "o", Spelling.MODERN: "m"}  # short, since a book has them by the hundred thousand
_PAGE = """<!DOCTYPE html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="vard">
<title>{title}</title>
<style>
{style}</style>
</head>
<body class="{layout}">
<nav lang="en"><fieldset><legend>Spelling</legend>
{switches}
</fieldset></nav>
<main>
{text}
</main>
</body>
</html>
"""


def write_web_page(handout: Handout) -> bytes:
    page, views = _Page(handout.parallel), {"modern": "Modern", "original": "Original"}
    if handout.parallel:
        views = {"both": "Side by side"} | views
        heads = "".join(f'<th scope="col" lang="en">{name}</th>' for name in COLUMNS.values())
        sections = [f"<table>\n<thead><tr>{heads}</tr></thead>\n<tbody>", *map(page.row, handout.blocks), "</table>"]
    else:
        sections = [page.block(block, block.content) for block in handout.blocks]
    for title, items in (("Notes", page.notes), ("Queries", page.queries)):
        if items:
            heading = f'<section class="{title.lower()}" role="doc-endnotes"><h2 lang="en">{title}</h2><ol>'
            sections += [heading, *items, "</ol></section>"]
    if handout.note_on_text:
        paragraphs = (f"<p>{escape(text)}</p>" for text in handout.note_on_text)
        sections += [f'<section lang="en"><h2>{NOTE_ON_THE_TEXT}</h2>', *paragraphs, "</section>"]
    switches = (
        f'<label><input type="radio" name="spelling" id="{view}"{" checked" * (not place)}> {name}</label>'
        for place, (view, name) in enumerate(views.items())
    )
    return _PAGE.format(
        language=escape(handout.language),
        title=escape(handout.title),
        style=Path(__file__).with_name("web_page.css").read_text("utf-8"),
        layout="parallel" if handout.parallel else "single",
        switches="\n".join(switches),
        text="\n".join(sections),
    ).encode()


class _Page:
    """Gathers the notes as their marks are written."""

    def __init__(self, parallel: bool) -> None:
        self._parallel = parallel
        self.notes: list[str] = []
        self.queries: list[str] = []

    def row(self, block: Block) -> str:
        cells = (f"<td>{self.block(block, in_spelling(block.content, spelling))}</td>" for spelling in COLUMNS)
        return f"<tr>{''.join(cells)}</tr>"

    def block(self, block: Block, content: Iterable[Run | Note]) -> str:
        name = f"h{block.level}" if block.kind is BlockKind.HEADING else "p"
        is_plain = block.kind in (BlockKind.HEADING, BlockKind.PARAGRAPH)
        classes = " ".join([block.kind] * (not is_plain) + ["close"] * block.is_close)
        opening = f'{name} class="{classes}"' if classes else name
        return f"<{opening}>{self._inline(content)}</{name}>"

    def _inline(self, content: Iterable[Run | Note]) -> str:
        return "".join(_run(one) if isinstance(one, Run) else self._mark(one) for one in content)

    def _mark(self, note: Note) -> str:
        kind, items = ("query", self.queries) if note.is_query else ("note", self.notes)
        number = len(items) + 1
        paragraphs = note_paragraphs(note, parallel=True) if self._parallel else [one.content for one in note.blocks]
        text = "</p><p>".join(map(self._inline, paragraphs))
        back = f'<a href="#to-{kind}-{number}" role="doc-backlink" aria-label="Back to the text">↑</a>'
        items.append(f'<li id="{kind}-{number}"><p>{text} {back}</p></li>')
        link = f'href="#{kind}-{number}" id="to-{kind}-{number}" role="doc-noteref" aria-label="{kind} {number}"'
        return f"<sup><a {link}>{'Q' * note.is_query}{number}</a></sup>"


def _run(run: Run) -> str:
    text = escape(run.text, quote=False).replace("\n", "<br>").replace("\t", "\u2003")
    for look, name in _TAGS.items() if run.look else ():
        text = f"<{name}>{text}</{name}>" if run.look & look else text
    return f'<span class="{_CLASSES[run.spelling]}">{text}</span>' if run.spelling else text
