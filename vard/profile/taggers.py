"""A profile's tagger: its base's, or one fitted to its tagged lessons, which is cached and can always be made again."""

import hashlib
import tomllib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from vard.annotation.annotator import Annotator
from vard.annotation.settings import AnnotationSettings
from vard.annotation.tagger import VERSION, Tagger
from vard.errors import VardError
from vard.numerics import packing
from vard.profile import models
from vard.profile.lessons import ANNOTATION_FOLDER, ANNOTATION_SETTINGS, Lesson
from vard.text.patterns import compile_pattern

if TYPE_CHECKING:
    from vard.profile.profile import Profile

TAGGER_FILE = "tagger.npz"


def read_settings(*paths: Path) -> AnnotationSettings:
    """Each file that exists replaces the keys that it gives."""
    given, settings = dict[str, object](), AnnotationSettings()
    for path in filter(Path.is_file, paths):
        try:
            given |= tomllib.loads(path.read_text(encoding="utf-8-sig"))
            if unknown := given.keys() - AnnotationSettings.__annotations__.keys():
                raise VardError(f"there is no setting called {min(unknown)}")
            settings = msgspec.convert(given, AnnotationSettings)
            for pattern in (settings.numeral, *(pattern for pattern, _ in settings.contractions)):
                compile_pattern(pattern)
        except (ValueError, msgspec.ValidationError, VardError) as error:
            raise VardError(f"{path}: {error}") from None
    return settings


def _folders(profile: "Profile") -> list[Path]:
    return [one.path / ANNOTATION_FOLDER for one in (profile.base, profile) if one and one.path]


def _shipped(profile: "Profile") -> Path | None:
    return next(filter(Path.is_file, (folder / TAGGER_FILE for folder in _folders(profile))), None)


def has_tagger(profile: "Profile") -> bool:
    return bool(profile.tagged_sources or _shipped(profile))


@cache
def _load(path: Path) -> Tagger:
    return packing.unpack(Tagger, path, VERSION)


def annotator_of(profile: "Profile") -> Annotator:
    shipped, lessons = _shipped(profile), list(filter(None, map(profile.lesson, profile.tagged_sources)))
    settings = read_settings(*(folder / ANNOTATION_SETTINGS for folder in _folders(profile)))
    if lessons:
        return Annotator(_taught(shipped, lessons), settings)
    if not shipped:
        raise VardError(f"the profile {profile.name} has no tagger; teach it one with vard train, from tagged CoNLL-U")
    return Annotator(_load(shipped), settings)


def _taught(shipped: Path | None, lessons: list[Lesson]) -> Tagger:
    from vard.training.fitting.tagger import fit_to_tokens

    parts = "tagger", VERSION, shipped and packing.digest(shipped), [lesson.version for lesson in lessons]
    key = hashlib.sha256(msgspec.json.encode(parts)).hexdigest()[:24]
    with models.alone(key):
        with suppress(packing.ModelError, OSError):
            return packing.unpack(Tagger, models.cached(key), VERSION, key)
        sentences = [sentence for lesson in lessons for sentence in lesson.tagged]
        tagger = fit_to_tokens(sentences, _load(shipped) if shipped else None)
        models.store(key, packing.pack(tagger, VERSION, key, small=False))
    return tagger
