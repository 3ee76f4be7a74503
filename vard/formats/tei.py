"""Writing decisions as TEI does: `choice`, or an attribute on a `w`."""

from functools import cache
from urllib.parse import quote

from vard.formats.editing import (
    CLOSE_WORD,
    OPEN_WORD,
    Wrapper,
    locate,
    own_decisions,
    passage_edits,
    shared_out,
    splice,
    visible,
)
from vard.formats.settings import MarkupSettings
from vard.formats.source import Dialect, XmlSource
from vard.formats.syntax import TEI_NAMESPACE, attribute, attributes, content
from vard.formats.untagging import TOKEN_ATTRIBUTES
from vard.text.decisions import Decision, Kind, Scope, Status
from vard.text.document import Document

_LANGUAGE_CODES = {
    "dutch": "nl",
    "english": "en",
    "french": "fr",
    "german": "de",
    "greek": "grc",
    "hebrew": "he",
    "irish": "ga",
    "italian": "it",
    "latin": "la",
    "portuguese": "pt",
    "scots": "sco",
    "spanish": "es",
    "welsh": "cy",
}


@cache
def _labels(status: Status, kind: Kind, auto: bool, scope: Scope, part: str) -> str:
    """What TEI has no attribute for. These also tell our elements from an editor's."""
    labels = [kind if status is Status.NORMALISED else status, "" if auto else "manual"]
    labels += ["" if scope is Scope.WORD else scope, part and f"part-{part}"]
    return " ".join(f"vard:{label}" for label in labels if label)


def _responsibility(decision: Decision) -> str:
    return f' resp="#{quote(decision.annotator, safe="", errors="replace") if decision.annotator else "vard"}"'


def _evidence(decision: Decision, part: str = "") -> str:
    cert = "" if decision.confidence is None else f' cert="{round(decision.confidence / 100, 4):g}"'
    labels = _labels(decision.status, decision.kind, decision.auto, decision.scope, part)
    return f'{_responsibility(decision)}{cert} change="{labels}"'


class _P5:
    def __init__(self, dialect: Dialect) -> None:
        # In other XML a prefix keeps the source's own elements, within ours, in their namespace.
        self._prefix = dialect.prefix if dialect.is_tei else "tei:"
        self._namespace = "" if dialect.is_tei else f' xmlns:tei="{TEI_NAMESPACE}"'

    def word(self, decision: Decision, modern: str, part: str) -> tuple[str, str]:
        tei, said = self._prefix, _evidence(decision, part)
        if decision.status is not Status.NORMALISED:
            return f"<{tei}seg{self._namespace}{said}>", f"</{tei}seg>"
        old, new = ("sic", "corr") if decision.kind is Kind.CORRECTION else ("orig", "reg")
        closing = f"</{tei}{old}><{tei}{new}{said}>{content(modern)}</{tei}{new}></{tei}choice>"
        return f"<{tei}choice{self._namespace}><{tei}{old}>", closing

    def foreign(self, language: str, part: str) -> tuple[str, str]:
        code = _LANGUAGE_CODES.get(language.lower(), "und")
        said = f' xml:lang="{code}"{attribute("n", language)} resp="#vard" change="{_foreign_labels(part)}"'
        return f"<{self._prefix}foreign{self._namespace}{said}>", f"</{self._prefix}foreign>"


class _P4:
    """P4 has no `choice`, `cert` or `change`; its `lang` must point into the header, and `seg` has no `resp`."""

    def word(self, decision: Decision, modern: str, part: str) -> tuple[str, str]:
        reg = attribute("reg", modern) if decision.status is Status.NORMALISED else ""
        labels = _labels(decision.status, decision.kind, decision.auto, decision.scope, part)
        return f'<orig{reg}{_responsibility(decision)} rend="{labels}">', "</orig>"

    def foreign(self, language: str, part: str) -> tuple[str, str]:
        return f'<foreign{attribute("n", language)} rend="{_foreign_labels(part)}">', "</foreign>"


def _foreign_labels(part: str) -> str:
    return f"vard:foreign vard:part-{part}" if part else "vard:foreign"


def as_choices(document: Document, source: XmlSource, markup: MarkupSettings) -> str:
    layout, xml = source.layout, source.layout.source
    dialect = Dialect.of(xml)
    tags, wrapper = _P4() if dialect.is_p4 else _P5(dialect), Wrapper(layout, markup)
    edits = passage_edits(document, source, markup, tags.foreign)

    def wrap(start: int, end: int, pair: tuple[str, str]) -> None:
        edits.extend(((start, OPEN_WORD, start, pair[0]), (end, CLOSE_WORD, end, pair[1])))

    for decision, start, end, unbroken in locate(layout, own_decisions(document, source)):
        if not dialect.is_p4 and (at := _room_on_token(decision, source)):
            modern = "" if decision.status is Status.VARIANT else decision.modern
            edits.append((at, OPEN_WORD, at, attribute(source.token_attribute, modern) + _evidence(decision)))
        elif unbroken and not xml.startswith("</", end):
            wrap(start, end, tags.word(decision, decision.modern, ""))
        else:
            stretches = visible(wrapper.stretches(decision.start, decision.end), layout.text)
            for piece, share, part in shared_out(decision, layout.text, stretches):
                wrap(piece.source_start, piece.source_end, tags.word(decision, share, part))
    return splice(xml, edits)


def _room_on_token(decision: Decision, source: XmlSource) -> int | None:
    """Where attributes can go, if the decision is on one `w` and would overwrite nothing of an editor's."""
    token = source.tokens.get(decision.start)
    if token is None or token.end != decision.end:
        return None
    taken = attributes(source.layout.source[token.tag_start : token.tag_end])
    return token.tag_end - 1 if taken.keys().isdisjoint(TOKEN_ATTRIBUTES) else None
