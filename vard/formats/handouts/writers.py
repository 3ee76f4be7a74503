"""The handouts' rows in the table of formats."""

from collections.abc import Callable
from pathlib import Path

from vard.formats.handouts.composing import compose
from vard.formats.handouts.model import Handout
from vard.formats.handouts.web_page import write_web_page
from vard.formats.protocols import Writer


def _write_word(handout: Handout) -> bytes:
    from vard.formats.handouts.word import write_word  # python-docx is slow to import

    return write_word(handout)


def _writer(suffix: str, render: Callable[[Handout], bytes]) -> Writer:
    def name(source: Path) -> str:
        return f"{source.stem}.handout{suffix}" if source.suffix.lower() == suffix else source.name + suffix

    return Writer(lambda document, markup: render(compose(document, markup)), name, render=render)


WORD, WEB_PAGE = _writer(".docx", _write_word), _writer(".html", write_web_page)
