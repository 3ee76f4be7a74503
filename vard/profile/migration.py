"""Opening a profile of format 1. It is brought up to date in memory, and written anew when it is next saved."""

import gzip
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from vard.files import resource
from vard.profile import lessons
from vard.profile.lessons import RULES_LESSON, Lesson, LessonRecord
from vard.profile.settings import DEFAULT_BASE, read_header
from vard.profile.tables import Basis, Table
from vard.text.labelled import UNCONFIRMED


def blank_settings(own: dict[str, Any]) -> dict[str, Any]:
    """In format 1 the rules of English held for blank profiles too."""
    english = read_header(resource(DEFAULT_BASE)).settings
    return {"language": english["language"] | {"name": ""}} | own


def lessons_of_format_1(folder: Path, records: dict[str, LessonRecord], *, has_base: bool) -> dict[str, Lesson]:
    """With the evidence that format 1 did not record, and marked as fitted, since its model is not kept."""
    was_trained = has_base or RULES_LESSON in records
    migrated = {}
    for record in records.values():
        lesson = lessons.read(folder, record, _decode)
        if has_base and lesson.text:
            lesson.rows[Table.EVIDENCE] = _evidence(lesson)
        migrated[record.id] = replace(lesson, source=replace(record, fitted=lesson.version if was_trained else ""))
    return migrated


def _decode(data: bytes) -> Lesson:
    fields: Any = msgspec.json.decode(gzip.decompress(data), type=dict[str, Any])
    if isinstance(text := fields.get("text"), dict) and "gaps" in text:
        text["separators"] = text.pop("gaps")
    return msgspec.convert(fields, Lesson)


def _evidence(lesson: Lesson) -> lessons.Rows:
    """Which pairs were chosen by hand is not known, so all are taken to have been, and keep their force."""
    basis = Basis.QUOTED if lesson.is_modern_text else Basis.USED
    pairs = [
        ((*row, str(Basis.CHOSEN)), count)
        for row, count in lesson.rows.get(Table.VARIANTS, ())
        if row[1] != UNCONFIRMED
    ]
    return [*pairs, *lessons.word_evidence(lesson.rows.get(Table.WORDS, []), basis)]
