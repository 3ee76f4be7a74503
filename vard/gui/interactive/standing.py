"""How a word stands, in a few words."""

from vard.gui.interactive.marks import Mark
from vard.gui.interactive.open_text import OpenText
from vard.text.decisions import Kind, Scope, Status
from vard.text.regions import Span


def sign_standing(text: OpenText, span: Span) -> str:
    if decisions := [one for one in text.editor.between(*span) if one.status is Status.NORMALISED]:
        return f"emended to “{decisions[0].modern}”" if decisions[0].modern else "deleted"
    return "not a word; type over it to emend it"


def remarks(text: OpenText, span: Span) -> list[str]:
    """What the house style makes of a stretch, and its notes."""
    styled = [f"In the house style: {modern}" for *_, modern in text.style.between(*span)[:1]]
    return styled + [f"{'Query' if one.is_query else 'Note'}: {one.text}" for one in text.comments_on(span)]


def standing(text: OpenText, word: int) -> str:
    if decision := text.editor.decision_on(word):
        if decision.kind is Kind.EMENDATION:
            return sign_standing(text, Span(decision.start, decision.end))
        along = ", along with another" if decision.scope is Scope.UNSEEN else ""
        if decision.status is not Status.NORMALISED:
            return ("kept as it is" if decision.status is Status.NOT_VARIANT else "marked as a variant") + along
        by = "automatically" if decision.auto else "by the editor" if decision.editorial else "by hand"
        return f"normalised to “{decision.modern}” {by}{along}"
    start = text.words.starts[word]
    if passage := next((one for one in text.document.foreign if one.start <= start < one.end), None):
        return f"marked as {passage.language or 'foreign'}"
    if text.reviewed[word]:
        return "in a reviewed passage"
    if text.assessment is None:
        return "being analysed…"
    return {
        Mark.VARIANT: "not a modern word",
        Mark.DOUBTFUL: "a modern word, but doubtful here",
        Mark.FOREIGN: "seems to be in another language",
    }.get(Mark(text.marks[word]), "left alone" if text.assessment.analysis.exempt[word] else "a modern word")
