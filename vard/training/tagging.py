"""What a tagged file teaches the tagger."""

from dataclasses import replace

from vard.formats.annotated.conllu import tagged_sentences
from vard.formats.annotated.rows import rows_in
from vard.pipeline.pipeline import Pipeline
from vard.profile.lessons import TAGS, Lesson
from vard.text.annotation import UPOS
from vard.text.document import Document
from vard.training.learning import document_source


def tagged_lesson(pipeline: Pipeline, document: Document, *, reviewed: bool) -> Lesson | None:
    """Every tag is taken as right. A token that states no modern form is learned as the profile would normalise it."""
    tagged = tagged_sentences(document)
    if not any(word.upos in UPOS for sentence in tagged for token in sentence for word in token.words):
        return None
    is_untouched = not document.corrections and any(row.stamp for row in rows_in(document).rows)
    if is_untouched and not reviewed and pipeline.profile.base:  # a tagger would only learn its own mistakes
        return None
    pipeline.apply(normalised := document.snapshot())
    moderns = {change.start: change.modern for change in normalised.changes() if " " not in change.modern}
    sentences = [
        [
            (token.modern, token.words)
            if len(token.words) > 1 or token.modern != token.original
            else (modern := moderns.get(token.start, token.modern), (token.words[0]._replace(form=modern),))
            for token in sentence
        ]
        for sentence in tagged
    ]
    count = sum(word.upos in UPOS for sentence in sentences for _, words in sentence for word in words)
    source = document_source(document, count)
    source = replace(
        source, id=source.id + TAGS, place=source.place and source.place + TAGS, name=f"{source.name} (tags)"
    )
    return Lesson(source, {}, tagged=sentences)
