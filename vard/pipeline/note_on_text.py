"""The note that ends a handout: what was done to the text, by what, and how much of it a person saw."""

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from vard import __version__
from vard.engine.settings import Ampersand, Capitals, Endings, Options, Ranker
from vard.profile.profile import Profile
from vard.text.decisions import Decision, Kind, Scope, Status
from vard.text.document import Document
from vard.text.language import Language
from vard.text.spelling import ILLEGIBLE
from vard.text.words import touching
from vard.wording import counted

if TYPE_CHECKING:
    from vard.pipeline.pipeline import Pipeline

_LEFT = {
    Kind.SPELLING: "ordinary old spellings",
    Kind.REAL_WORD: "spellings that are also modern words",
    Kind.JOIN: "words written in parts",
    Kind.SPLIT: "words run together",
    Kind.APOSTROPHE: "apostrophes",
    Kind.ABBREVIATION: "abbreviations",
}


def note_on_text(document: Document, pipeline: "Pipeline") -> list[str]:
    """Its paragraphs. The document is not yet in the house style, which is nobody's decision on a word."""
    profile, options = pipeline.profile, pipeline.options
    paragraphs = _conventions(document, pipeline), _method(profile, options), _review(document)
    return [" ".join(sentences) for sentences in paragraphs]


def _conventions(document: Document, pipeline: "Pipeline") -> Iterator[str]:
    options, style = pipeline.options, pipeline.house_style.settings
    changes, language = document.changes(), document.language
    kinds = Counter(change.kind for change in changes)
    if len(changes) == kinds[Kind.EMENDATION]:
        yield "No old spelling has been modernised."
    else:
        yield "Spelling has been modernised; a word that could not be identified is left as it stands."
    if style.spelling:
        yield f"Where usage differs, the spelling is {style.spelling.title()}."
    if options.endings is Endings.MODERN:
        yield "Old verb endings are modernised too."
    elif language.endings != Language().endings:
        yield "Old verb endings are kept."
    if kinds[Kind.ABBREVIATION]:
        yield "Abbreviations that were recognised are written out without notice."
    if style.capitals is Capitals.MODERN or pipeline.capitals:
        yield "Capitals follow present-day use."
    else:
        yield "Capitals follow the original."
    if "&" in document.text:
        yield (
            "The sign & is written out."
            if style.ampersand is Ampersand.EXPAND or "&" in language.signs
            else "The sign & is kept."
        )
    if style.preferred:
        yield f"The edition has its own preferred form for {counted(len(style.preferred), 'word')}."
    if style.names:
        yield "Names on the edition’s list are given in their standard forms."
    if emended := kinds[Kind.EMENDATION]:
        yield f"Wording and punctuation are those of the source, except for {counted(emended, 'emendation')}."
    else:
        yield "Wording and punctuation are those of the source."
    if supplied := kinds[Kind.CORRECTION]:
        yield f"Illegible letters have been supplied in {counted(supplied, 'word')}."
    if ILLEGIBLE[0] in document.text:
        yield f"The sign {ILLEGIBLE[0]} stands for what is illegible or was not transcribed."
    yield "The source’s page breaks and the line breaks of its prose are not kept."


def _method(profile: Profile, options: Options) -> Iterator[str]:
    """A profile's own name is that of a folder on the user's machine, so only its base is named."""
    if profile.base_name:
        used = f"its {profile.base_name} profile" + ", with further training by the editor" * bool(profile.sources)
    else:
        used = "a profile of the editor’s own"
    yield f"This text was prepared with vard {__version__}, using {used}."
    method = ", by the F-score method of VARD 2" * (options.ranker is Ranker.FSCORE)
    yield (
        "When this copy was made, the program was set to change a word only at a confidence of "
        f"{options.threshold:g} or more out of 100{method}."
    )
    if left := [words for kind, words in _LEFT.items() if kind in options.leave]:
        yield f"It was set to leave these alone: {', '.join(left)}."


def _review(document: Document) -> Iterator[str]:
    words, changes = document.words, document.changes()
    by_hand = [one for one in document.in_order() if not (one.auto or one.editorial)]
    makers = Counter(map(_maker, changes))
    yield f"The text has {counted(len(words), 'word')} and {counted(len(changes), 'change')}, apart from house style."
    if makers:
        yield f"Changes {'; '.join(f'{maker}: {count:,}' for maker, count in makers.most_common())}."
    if kept := sum(one.status is Status.NOT_VARIANT and one.scope is not Scope.UNSEEN for one in by_hand):
        yield f"A person chose to leave {counted(kept, 'word')} unchanged."
    reviewed = int(words.touching(document.reviewed).sum()) if document.reviewed else 0
    automatic = [one for one in changes if one.auto]
    unchecked = len(automatic) - int(touching(automatic, document.reviewed).sum()) if automatic else 0
    if not reviewed:
        yield "No passage is marked as reviewed by a person."
    elif reviewed == len(words):
        yield "A person has marked the whole text as reviewed."
    else:
        yield f"A person has marked {counted(reviewed, 'word')} ({100 * reviewed // len(words)}%) as reviewed."
    if unchecked:
        yield f"That leaves {counted(unchecked, 'automatic change')} unchecked, so check the original before quoting."
    if queries := sum(comment.is_query for comment in document.comments):
        yield "1 query is still open." if queries == 1 else f"{queries:,} queries are still open."


def _maker(change: Decision) -> str:
    if change.editorial:
        return "that came with the source"
    if change.auto:
        return "made by the program"
    return "copied from a person’s decision on the same word" if change.scope is Scope.UNSEEN else "decided by a person"
