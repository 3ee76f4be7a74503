"""Writing decisions as TEI does: `choice`, or an attribute on a `w`."""

from collections.abc import Callable
from functools import cache

from vard.formats.settings import MarkupSettings
from vard.formats.xml.declarations import Header
from vard.formats.xml.editing import (
    DECLARE,
    OPEN_WORD,
    Edit,
    Wrapper,
    around,
    locate,
    own_decisions,
    passage_edits,
    shared_out,
    splice,
    visible,
)
from vard.formats.xml.room import Room
from vard.formats.xml.source import Dialect, XmlSource
from vard.formats.xml.syntax import TEI_NAMESPACE, attribute, attributes, content
from vard.formats.xml.untagging import END_INSTRUCTION, TOKEN_ATTRIBUTES
from vard.text.decisions import Decision, Kind, Scope, Status
from vard.text.document import Document
from vard.text.regions import Foreign, language_code


@cache
def _labels(status: Status, kind: Kind, auto: bool, scope: Scope, part: str) -> str:
    """What TEI has no attribute for. These also tell our elements from an editor's."""
    labels = [kind if status is Status.NORMALISED else status, "" if auto else "manual"]
    labels += ["" if scope is Scope.WORD else scope, part and f"part-{part}"]
    return " ".join(f"vard:{label}" for label in labels if label)


def _certainty(confidence: float) -> str:
    return f"{round(confidence / 100, 4):g}"


def _foreign_labels(part: str) -> str:
    return f"vard:foreign vard:part-{part}" if part else "vard:foreign"


class _Tags:
    def __init__(self, pointer: Callable[[str], str]) -> None:
        self._pointer = pointer
        self.labels: set[str] = set()  # each value of `change` that was written

    def evidence(self, decision: Decision, part: str = "") -> str:
        cert = "" if decision.confidence is None else f' cert="{_certainty(decision.confidence)}"'
        labels = _labels(decision.status, decision.kind, decision.auto, decision.scope, part)
        self.labels.add(labels)
        return f' resp="{self._pointer(decision.annotator)}"{cert} change="{labels}"{attribute("n", decision.style)}'


class Instructions(_Tags):
    """Processing instructions, which may stand where no element is allowed."""

    def word(self, decision: Decision, modern: str, part: str) -> tuple[str, str]:
        reg = attribute("reg", modern) if decision.status is Status.NORMALISED else ""
        return f"<?vard start{reg}{self.evidence(decision, part)}?>", END_INSTRUCTION

    def foreign(self, language: str, part: str) -> tuple[str, str]:
        return f'<?vard start{attribute("n", language)} change="{_foreign_labels(part)}"?>', END_INSTRUCTION


class _P5(_Tags):
    def __init__(self, pointer: Callable[[str], str], dialect: Dialect) -> None:
        super().__init__(pointer)
        # In other XML a prefix keeps the source's own elements, within ours, in their namespace.
        self._prefix = dialect.prefix if dialect.is_tei else "tei:"
        self._namespace = "" if dialect.is_tei else f' xmlns:tei="{TEI_NAMESPACE}"'

    def word(self, decision: Decision, modern: str, part: str) -> tuple[str, str]:
        tei, said = self._prefix, self.evidence(decision, part)
        if decision.status is not Status.NORMALISED:
            return f"<{tei}seg{self._namespace}{said}>", f"</{tei}seg>"
        old, new = ("sic", "corr") if decision.kind in (Kind.CORRECTION, Kind.EMENDATION) else ("orig", "reg")
        closing = f"</{tei}{old}><{tei}{new}{said}>{content(modern)}</{tei}{new}></{tei}choice>"
        return f"<{tei}choice{self._namespace}><{tei}{old}>", closing

    def foreign(self, language: str, part: str) -> tuple[str, str]:
        code, labels = language_code(language), _foreign_labels(part)
        self.labels.add(labels)
        said = f' xml:lang="{code}"{attribute("n", language)} resp="{self._pointer("")}" change="{labels}"'
        return f"<{self._prefix}foreign{self._namespace}{said}>", f"</{self._prefix}foreign>"


class _P4(_Tags):
    """P4 has no `choice`, `cert` or `change`; its `lang` must point into the header, and `seg` has no `resp`."""

    def word(self, decision: Decision, modern: str, part: str) -> tuple[str, str]:
        reg = attribute("reg", modern) if decision.status is Status.NORMALISED else ""
        labels = _labels(decision.status, decision.kind, decision.auto, decision.scope, part)
        cert = "" if decision.confidence is None else f" vard:cert-{_certainty(decision.confidence)}"
        style = attribute("n", decision.style)
        return f'<orig{reg} resp="{self._pointer(decision.annotator)}" rend="{labels}{cert}"{style}>', "</orig>"

    def foreign(self, language: str, part: str) -> tuple[str, str]:
        return f'<foreign{attribute("n", language)} rend="{_foreign_labels(part)}">', "</foreign>"


def as_choices(document: Document, source: XmlSource, markup: MarkupSettings) -> str:
    return splice(source.text, choice_edits(document, source, markup))


def choice_edits(
    document: Document, source: XmlSource, markup: MarkupSettings, *, as_instructions: bool = False
) -> list[Edit]:
    layout, xml = source.layout, source.layout.source
    dialect, header, room, wrapper = Dialect.of(xml), Header(xml), Room(xml), Wrapper(layout, markup)
    tags = _P4(header.pointer) if dialect.is_p4 else _P5(header.pointer, dialect)
    instructions = Instructions(header.pointer)
    marking = instructions if as_instructions else tags

    def foreign(language: str, part: str, position: int) -> tuple[str, str]:
        return (marking if room.for_passage(position) else instructions).foreign(language, part)

    def wrap(start: int, end: int, decision: Decision, modern: str, part: str) -> None:
        edits.extend(
            around(start, end, (marking if room.for_word(start) else instructions).word(decision, modern, part))
        )

    edits = passage_edits(document, source, markup, foreign)
    for decision, start, end, unbroken in locate(layout, own_decisions(document, source)):
        if not dialect.is_p4 and (at := _room_on_token(decision, source)):
            modern = "" if decision.status is Status.VARIANT else decision.modern
            edits.append((at, OPEN_WORD, at, attribute(source.token_attribute, modern) + tags.evidence(decision)))
        elif unbroken and not xml.startswith("</", end):
            wrap(start, end, decision, decision.modern, "")
        else:
            stretches = visible(wrapper.stretches(decision.start, decision.end), layout.text)
            for piece, share, part in shared_out(decision, layout.text, stretches):
                wrap(piece.source_start, piece.source_end, decision, share, part)
    for said, part in source.unread:
        if isinstance(said, Foreign):
            edits += around(said.start, said.end, instructions.foreign(said.language, part), is_passage=True)
        else:
            edits += around(said.start, said.end, instructions.word(said, said.modern, part))
    labels = {label.removeprefix("vard:") for value in tags.labels for label in value.split()}
    edits += [(start, DECLARE, end, text) for start, end, text in header.insertions(labels)]
    return edits


def _room_on_token(decision: Decision, source: XmlSource) -> int | None:
    """Where attributes can go, if the decision is on one `w` and would overwrite nothing of an editor's."""
    token = source.tokens.get(decision.start)
    if token is None or token.end != decision.end or decision.style or decision.kind is Kind.EMENDATION:
        return None
    taken = attributes(source.layout.source[token.tag_start : token.tag_end])
    return token.tag_end - 1 if taken.keys().isdisjoint(TOKEN_ATTRIBUTES) else None
