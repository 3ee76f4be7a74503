"""Finding the places, in a source, of the work that a person did in a list of its annotated tokens."""

from dataclasses import replace

from vard.formats.annotated.rows import rows_in
from vard.text.annotation import on_one_line
from vard.text.decisions import Status
from vard.text.document import Document


def relocated(output: Document, source: Document) -> Document:
    """The output's work on the source's own text, if its offsets still fit. If not, the two must be aligned."""
    rows, text = rows_in(output).rows, source.text
    places = {row.start: row.place for row in rows if row.place}

    def letters(form: str) -> str:
        return on_one_line(form).replace(" ", "")

    if not all(
        row.place and letters(text[slice(*row.place)]) == letters(output.text[row.start : row.end]) for row in rows
    ):
        return output
    decisions = [one._replace(start=places[at].start, end=places[at].end) for at, one in output.decisions.items()]
    decisions = [
        one if one.status is Status.NORMALISED else one._replace(modern=text[one.start : one.end]) for one in decisions
    ]
    corrections = [one._replace(start=places[at].start, end=places[at].end) for at, one in output.corrections.items()]
    return replace(
        source,
        decisions={one.start: one for one in decisions},
        corrections={one.start: one for one in corrections},
        foreign=[],
        reviewed=[],
    )
