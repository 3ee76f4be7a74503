"""What every XML writer needs: finding a decision's source, and splicing edits into it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np
from rapidfuzz.distance import Levenshtein

from vard.formats.settings import MarkupSettings
from vard.formats.xml.elements import LETTERS_ONLY
from vard.formats.xml.layout import Layout, Slice
from vard.formats.xml.marks import clear_of
from vard.formats.xml.source import XmlSource
from vard.formats.xml.syntax import MARKUP, attribute, local_name
from vard.formats.xml.untagging import INSTRUCTIONS, Note
from vard.text.decisions import Decision
from vard.text.document import Document
from vard.text.regions import Span, merged

# Edits at one place are made in this order, so that their tags nest.
CLOSE_WORD, CLOSE_PASSAGE, CLOSE_REVIEW, DECLARE, OPEN_REVIEW, OPEN_PASSAGE, OPEN_WORD = range(7)

Edit = tuple[int, float, int, str]  # source start, order, source end, what goes there
PassageTags = Callable[[str, str, int], tuple[str, str]]  # from a language, a part and a place to two tags

_INSTRUCTION = {note: text for text, note in INSTRUCTIONS.items()}
# TEI allows no `choice` or `foreign` within these.
_END_OF_TEXT_ONLY = re.compile(rf"</(?:[\w.-]+:)?(?:{'|'.join(LETTERS_ONLY)}|w|pc)\s*>")
# These may be the children of a `subst`, which can hold nothing else.
_ADDITIONS = re.compile(r"<(?:[\w.-]+:)?add[\s>].*</(?:[\w.-]+:)?add\s*>", re.DOTALL)


def locate(layout: Layout, decisions: Sequence[Decision]) -> Iterator[tuple[Decision, int, int, bool]]:
    """Each decision with its source start and end, and whether there is no markup between them."""
    starts = np.array([decision.start for decision in decisions], np.int64)
    ends = np.array([decision.end for decision in decisions], np.int64)
    source_starts, source_ends, unbroken = layout.locate(starts, ends)
    return zip(decisions, source_starts.tolist(), source_ends.tolist(), unbroken.tolist(), strict=True)


def own_decisions(document: Document, source: XmlSource) -> list[Decision]:
    """In order, the decisions that the source does not already express."""
    ordered = document.in_order()
    return [one for one in ordered if source.editorial.get(one.start) != one] if source.editorial else ordered


def around(start: int, end: int, pair: tuple[str, str], *, is_passage: bool = False) -> tuple[Edit, Edit]:
    opens, closes = (OPEN_PASSAGE, CLOSE_PASSAGE) if is_passage else (OPEN_WORD, CLOSE_WORD)
    return (start, opens, start, pair[0]), (end, closes, end, pair[1])


def splice(source: str, edits: list[Edit]) -> str:
    pieces: list[str] = []
    done = 0
    for start, _, end, text in sorted(edits):
        pieces += (source[done:start], text)
        done = end
    pieces.append(source[done:])
    return "".join(pieces)


def part_names(count: int) -> list[str]:
    """TEI's `part` for each of so many pieces."""
    return [""] * count if count < 2 else ["I", *"M" * (count - 2), "F"]


def shared_out(decision: Decision, text: str, slices: Sequence[Slice]) -> Iterator[tuple[Slice, str, str]]:
    """Each slice of a word with its share of the modern form, and its `part`."""
    original, modern = text[decision.start : decision.end], decision.modern
    blocks = Levenshtein.opcodes(_uncased(original), _uncased(modern)).as_list()
    cuts = [0]
    for piece in slices[1:]:
        at = piece.start - decision.start
        within = (min(new + at - old, new_end) for _, old, old_end, new, new_end in blocks if old <= at < old_end)
        cuts.append(next(within, len(modern)))
    shares = [modern[start:end] for start, end in pairwise([*cuts, len(modern)])]
    return zip(slices, shares, part_names(len(slices)), strict=False)


def _uncased(text: str) -> str:
    return lower if len(lower := text.lower()) == len(text) else text


class Wrapper:
    """Finds the stretches of source that one element can be put around."""

    def __init__(self, layout: Layout, markup: MarkupSettings) -> None:
        self._layout, self._source = layout, layout.source
        self._inline = {name.lower() for name in markup.soft} | {"w", "lb", "pb", "cb", "gap", "desc", "del", "char"}

    def stretches(self, start: int, end: int) -> list[Slice]:
        """One stretch if the markup within the text is balanced, or else one for each slice."""
        slices = self._layout.slices(start, end)
        if len(slices) > 1 and (whole := self._balanced(slices)):
            slices = [whole]
        return [self._widened(piece) for piece in slices]

    def _widened(self, piece: Slice) -> Slice:
        start, end = piece.source_start, piece.source_end
        while (closing := _END_OF_TEXT_ONLY.match(self._source, end)) and (opening := self._opened_at(start)) >= 0:
            start, end = opening, closing.end()
        return Slice(piece.start, piece.end, start, end, piece.is_element)

    def _opened_at(self, position: int) -> int:
        """Where the start tag begins that ends at this position, or -1."""
        tag = MARKUP.match(self._source, max(self._source.rfind("<", 0, position), 0))
        return tag.start() if tag and tag.end() == position and tag[2] and not tag[1] and not tag[4] else -1

    def _balanced(self, slices: list[Slice]) -> Slice | None:
        start, end, depth = slices[0].source_start, slices[-1].source_end, 0
        for before, after in pairwise(slices):
            if after.source_start < before.source_end:
                return None
            for tag in MARKUP.finditer(self._source, before.source_end, after.source_start):
                if not tag[2] or local_name(tag[2]) not in self._inline:
                    return None
                if not tag[1]:
                    depth += not tag[4]
                elif depth:
                    depth -= 1
                elif (start := self._opened_at(start)) < 0:
                    return None
        for _ in range(depth):
            closing = MARKUP.match(self._source, end)
            if not closing or not closing[1]:
                return None
            end = closing.end()
        if _ADDITIONS.fullmatch(self._source, start, end):
            return None
        return Slice(slices[0].start, slices[-1].end, start, end, True)


def visible(slices: Iterable[Slice], text: str) -> list[Slice]:
    """Without those that are only white space, which may lie where no element is allowed."""
    return [piece for piece in slices if text[piece.start : piece.end].strip()]


def passage_edits(document: Document, source: XmlSource, markup: MarkupSettings, tags: PassageTags) -> list[Edit]:
    """The edits for foreign and reviewed passages, for notes, and for editors' decisions that were withdrawn."""
    if not (document.foreign or document.reviewed or document.comments or source.editorial):
        return []
    layout, decisions = source.layout, document.in_order()
    edges = [edge for decision in decisions for edge in (decision.start, decision.end)]
    edits: list[Edit] = []

    def instruct(note: Note, order: int, at: int) -> None:
        edits.append((at, order, at, _INSTRUCTION[note]))

    for span in merged(_uncut(span, edges, layout) for span in document.reviewed if span.start < span.end):
        if slices := [piece for piece in layout.slices(*span) if piece.start < piece.end]:
            instruct(Note.REVIEWED_FROM, OPEN_REVIEW, slices[0].source_start)
            instruct(Note.REVIEWED_TO, CLOSE_REVIEW, slices[-1].source_end)
    for _, start, _, _ in locate(layout, clear_of(list(source.editorial.values()), decisions)):
        instruct(Note.REVERTED, OPEN_REVIEW, start)
    for comment in document.comments:
        span = _uncut(Span(comment.start, comment.end), edges, layout)
        if slices := visible(layout.slices(*span), layout.text):
            said = f' length="{span.end - slices[0].start}"'
            said += attribute("by", comment.author) + attribute("text", comment.text)
            at = slices[0].source_start
            edits.append((at, OPEN_REVIEW, at, f"<?vard {'query' if comment.is_query else 'note'}{said}?>"))

    wrapper, done = Wrapper(layout, markup), 0
    for foreign in sorted(document.foreign):
        start, end = _uncut(Span(foreign.start, foreign.end), edges, layout)
        start, done = max(start, done), max(end, done)
        # Cutting at each decision keeps the passage's tags outside those of its words.
        cuts = dict.fromkeys([start, *edges[bisect_right(edges, start) : bisect_left(edges, done)], done])
        stretches = [piece for span in pairwise(cuts) for piece in wrapper.stretches(*span)]
        stretches = visible(_adjacent_joined(stretches), layout.text)
        for piece, part in zip(stretches, part_names(len(stretches)), strict=True):
            pair = tags(foreign.language, part, piece.source_start)
            edits += around(piece.source_start, piece.source_end, pair, is_passage=True)
    return edits


def _uncut(span: Span, edges: list[int], layout: Layout) -> Span:
    """The span, widened so that it cuts no decision and no piece that can only be taken whole."""
    start, end = span
    if slices := layout.slices(start, end):
        start, end = min(start, slices[0].start), max(end, slices[-1].end)
    first, last = bisect_right(edges, start), bisect_left(edges, end)
    return Span(edges[first - 1] if first % 2 else start, edges[last] if last % 2 else end)


def _adjacent_joined(slices: list[Slice]) -> list[Slice]:
    joined: list[Slice] = []
    for piece in slices:
        if joined and joined[-1].source_end == piece.source_start:
            joined[-1] = joined[-1]._replace(end=piece.end, source_end=piece.source_end)
        else:
            joined.append(piece)
    return joined
