"""What the house style makes of an open text, a part at a time, so that other questions never wait long."""

from vard.gui.background.workbench import Workbench
from vard.profile.style import national_spellings
from vard.text.document import Document
from vard.text.regions import Foreign, Region, Span

_MARGIN = 150  # words, so that a part's first and last sentences are whole


def _excerpt(document: Document, start: int, end: int) -> Document:
    regions = [
        Region(max(first, start) - start, min(last, end) - start, role)
        for first, last, role in document.regions
        if first < end and last > start
    ]
    excerpt = Document.from_text(document.text[start:end], document.settings, regions)
    excerpt.decisions = {
        at - start: one._replace(start=at - start, end=one.end - start)
        for at, one in document.decisions.items()
        if start <= at and one.end <= end
    }
    excerpt.corrections = {
        at - start: one._replace(start=at - start, end=one.end - start)
        for at, one in document.corrections.items()
        if start <= at and one.end <= end
    }
    excerpt.foreign = [Foreign(first - start, last - start, language) for first, last, language in document.foreign]
    return excerpt


def restyled(workbench: Workbench, number: int, part: Span) -> list[tuple[int, int, str]]:
    """The style's changes that begin in a stretch."""
    document = workbench.document(number)
    words, within = document.words, document.words.overlapping(*part)
    start = int(words.starts[within.start - _MARGIN]) if within.start > _MARGIN else 0
    end = int(words.starts[within.stop + _MARGIN]) if within.stop + _MARGIN < len(words) else len(document.text)
    styled = workbench.pipeline.styled(_excerpt(document, start, end)).in_order()
    changes = [(one.start + start, one.end + start, one.modern) for one in styled if one.style]
    return [change for change in changes if part.start <= change[0] < part.end]


def styles_offered(workbench: Workbench) -> tuple[list[str], bool]:
    """The national spellings, and whether capitals can be modernised."""
    from vard.profile.taggers import has_tagger

    profile = workbench.pipeline.profile
    return list(national_spellings(profile.base.path if profile.base else None)), has_tagger(profile)
