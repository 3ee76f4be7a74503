"""A profile as one file, to send to a colleague, and merging such a file into another profile."""

import io
import re
import zipfile
import zlib
from collections import Counter
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from vard.errors import VardError
from vard.profile import tables
from vard.profile.lessons import RULES_LESSON, Lesson
from vard.profile.profile import MODEL_FILE, Profile
from vard.profile.settings import SETTINGS_FILE, blank_settings, differences, layered
from vard.profile.tables import Counts, Table
from vard.text.labelled import JOINED, UNCONFIRMED, LabelledText
from vard.text.words import Separator

SUFFIX = ".vard-profile"
_MEMBER = re.compile(r"[a-z-]+\.(?:toml|tsv|json)|lessons/\w+\.json\.gz", re.ASCII)
_LARGEST = 1_000_000_000  # bytes, unpacked


def exported(profile: Profile, *, with_text: bool = False) -> bytes:
    """Unless `with_text`, each lesson keeps its words and their counts, but not their order."""
    copy = Profile(profile.base)
    copy.settings = replace(profile.settings, markup=replace(profile.settings.markup, annotator=""))
    for lesson in filter(None, map(profile.lesson, profile.sources)):
        source = replace(profile.sources[lesson.source.id], place="")
        lesson = replace(lesson if with_text else _without_running_text(lesson), source=source)
        copy.teach(replace(lesson, source=replace(source, fitted=source.fitted and lesson.version)))
    for table in Table:
        for row in profile.table(table).keys() | copy.table(table).keys():
            copy.set_count(table, row, profile.table(table).get(row, 0))
    packed = io.BytesIO()
    with TemporaryDirectory() as scratch, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        copy.export(folder := Path(scratch, "profile"))
        for path in sorted(path for path in folder.rglob("*") if path.is_file() and path.name != MODEL_FILE):
            archive.writestr(
                zipfile.ZipInfo(path.relative_to(folder).as_posix()), path.read_bytes(), zipfile.ZIP_DEFLATED
            )
    return packed.getvalue()


def _without_running_text(lesson: Lesson) -> Lesson:
    """Rows are sorted too, since they were made in the order of the text."""
    rows = {table: sorted(own) for table, own in lesson.rows.items()}
    if (text := lesson.text) is None:
        return replace(lesson, rows=rows)
    runs = {run.start: run for run in text.joins()}
    units = Counter(
        (tuple(text.forms[at] for at in runs.get(index, [index])), modern)
        for index, modern in enumerate(text.moderns)
        if modern not in (JOINED, UNCONFIRMED)
    )
    words = [
        (form, JOINED if at else modern) for forms, modern in sorted(units.elements()) for at, form in enumerate(forms)
    ]
    separators = bytes(Separator.SPACE if modern == JOINED else Separator.PARAGRAPH for _, modern in words)
    forms, moderns = ([word[side] for word in words] for side in (0, 1))
    return replace(
        lesson, rows=rows, text=LabelledText(list(range(len(words))), forms, moderns, separators, bytes(len(words)))
    )


def import_profile(file: Path, folder: Path) -> tuple[Profile, list[str]]:
    """The profile in `folder`, or a new one there, with the file's teaching merged in but not yet saved.

    Also says where the two disagreed. The profile's own settings and fuller lessons stand.
    """
    with TemporaryDirectory() as scratch:
        try:
            theirs = Profile.load(_unpacked(file, Path(scratch)))
            lessons = list(filter(None, map(theirs.lesson, theirs.sources)))
        except VardError as error:
            raise VardError(str(error).replace(scratch, str(file))) from None
    ours = Profile.load_or_new(folder, base=theirs.base_name)
    if ours.base_name != theirs.base_name:
        bases = (profile.base_name or "nothing" for profile in (theirs, ours))
        raise VardError(
            f"{file}: it stands on {next(bases)}, and {folder} on {next(bases)}; import it into a new folder"
        )

    outright: dict[Table, Counts] = {table: dict(theirs.table(table)) for table in Table}
    for lesson in lessons:
        for table, rows in lesson.rows.items():
            tables.add(outright[table], [(row, -count) for row, count in rows])
        own = ours.sources.get(lesson.source.id)
        if own is None or own.confirmed < lesson.source.confirmed or own.id == RULES_LESSON:
            ours.teach(lesson)
    for table, counts in outright.items():
        for row, count in counts.items():
            ours.set_count(table, row, max(count, ours.table(table).get(row, 0)))
    return ours, _merge_settings(ours, theirs)


def _unpacked(file: Path, folder: Path) -> Path:
    try:
        with zipfile.ZipFile(file) as archive:
            members = [member for member in archive.infolist() if _MEMBER.fullmatch(member.filename)]
            if sum(member.file_size for member in members) > _LARGEST:
                raise VardError(f"{file}: unpacks to more than the limit of {_LARGEST // 1_000_000} MB")
            archive.extractall(folder, members)
    except (zipfile.BadZipFile, zlib.error, NotImplementedError, RuntimeError, EOFError) as error:
        raise VardError(f"{file}: not an exported profile, or a damaged one ({error})") from None
    if not (folder / SETTINGS_FILE).exists():
        raise VardError(f"{file}: not an exported profile")
    return folder


def _merge_settings(ours: Profile, theirs: Profile) -> list[str]:
    inherited = ours.base.settings if ours.base else blank_settings()
    own, given, disagreements = differences(ours.settings, inherited), differences(theirs.settings, inherited), []
    for name, section in given.items():
        for key, value in section.items():
            mine = own.get(name, {}).get(key, value)
            if isinstance(mine, dict):
                disagreements += [f"[{name}] {key}: {one}" for one in mine if value.get(one, mine[one]) != mine[one]]
                section[key] = value | mine
            elif isinstance(mine, list | tuple):
                section[key] = [*mine, *(one for one in value if one not in mine)]
            elif mine != value:
                disagreements.append(f"[{name}] {key}")
                section[key] = mine
    ours.settings = layered(ours.settings, given, Path())
    return [f"the profile keeps its own setting for {one}" for one in disagreements]
