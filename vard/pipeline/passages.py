"""The annotation of one word, from the passage around it, for when the whole text would take too long."""

from vard.engine.analysis import Analysis
from vard.formats.annotated.structure import structure_of
from vard.pipeline.pipeline import Pipeline
from vard.text.annotation import Token
from vard.text.decisions import Decision
from vard.text.document import Document
from vard.text.regions import Foreign, Region
from vard.text.spelling import written_like

_REACH = 40  # words on each side


def token_at(pipeline: Pipeline, document: Document, analysis: Analysis, word: int) -> Token | None:
    """An undecided word is read as it would be normalised. The offsets count from the start of the passage."""
    words, finish = document.words, pipeline.finisher()
    near = range(max(word - _REACH, 0), min(word + _REACH + 1, len(words)))
    start, end = int(words.starts[near[0]]), int(words.ends[near[-1]])
    regions = [
        Region(max(first, start) - start, min(last, end) - start, role)
        for first, last, role in document.regions
        if first < end and last > start
    ]
    passage, done = Document.from_text(document.text[start : end + 1], document.settings, regions), 0
    for index in near:
        first, last = int(words.starts[index]), int(words.ends[index])
        decision = document.decisions.get(first)
        if not decision and analysis.changes[index] and analysis.confidence[index] >= pipeline.options.threshold:
            decision = Decision(first, last, written_like(words.form(index), finish(analysis.readings_of(index)[0][0])))
        if decision and first >= done and (done := decision.end) <= end:
            passage.decisions[first - start] = decision._replace(start=first - start, end=done - start)
        if said := document.corrections.get(first):
            passage.corrections[first - start] = said._replace(start=first - start, end=said.end - start)
    passage.foreign = [Foreign(first - start, last - start, language) for first, last, language in document.foreign]
    guessed = [(words.starts[index] - start, words.ends[index] - start) for index in near if analysis.foreign[index]]
    structure = structure_of(passage, pipeline.profile.settings.markup)

    def readings(own: int) -> list[tuple[str, float]]:
        same = words.overlapping(start + passage.words.starts[own], start + passage.words.ends[own])
        return analysis.readings_of(same[0]) if same else []

    annotation = pipeline.annotator.annotate(passage, structure, passage.words.touching(guessed), readings)
    return next((token for token in annotation.tokens if token.start <= words.starts[word] - start < token.end), None)
