"""A profile's context model, which is derived from its base and its lessons and so can always be made again.

It is looked for in memory, in the profile's folder and in the user's cache, under a key that says what it must have
been made from. One that is missing, damaged or stale is fitted afresh. On a base, only what differs is stored.
"""

import hashlib
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec
from filelock import FileLock

from vard.engine.context.model import VERSION, Adaptation, ContextModel
from vard.engine.context.ranker import ContextRanker
from vard.engine.spelling.rare_words import RareWords
from vard.files import cache_folder, write_atomically
from vard.numerics import packing
from vard.numerics.packing import ModelError
from vard.profile.credit import Credit
from vard.profile.lessons import Lesson
from vard.profile.tables import Table
from vard.progress import Progress
from vard.text.clitics import cut_text
from vard.text.language import Language

_CACHED_FILES, _IN_MEMORY = 8, 2
_recent: dict[str, ContextModel] = {}  # by key, so that a loop which opens one profile shares one model


@dataclass(frozen=True)
class Recipe:
    """What a model is made from."""

    base: Path | None  # the file of the base's model
    language: Language
    versions: tuple[str, ...]  # of the lessons that training has taken up

    @property
    def key(self) -> str:
        if not self.versions:
            return ""
        parts = VERSION, packing.digest(self.base) if self.base else self.language, self.versions
        return hashlib.sha256(msgspec.json.encode(parts)).hexdigest()[:24]


def load(path: Path, key: str = "") -> ContextModel:
    model = packing.unpack(ContextModel, path, VERSION, key)
    try:
        ContextRanker(model).check_features()
    except ModelError as error:
        raise ModelError(f"{path}: {error}") from None
    return model


def encode(model: ContextModel, key: str) -> bytes:
    with suppress(OSError):
        return cached(key).read_bytes() if key else packing.pack(model, VERSION)
    return packing.pack(model, VERSION, key)


def obtain(
    recipe: Recipe,
    base: ContextModel | None,
    stored: Path | None,
    lessons: Callable[[], Sequence[Lesson]],
    progress: Progress,
) -> tuple[ContextModel | None, bool]:
    """The model, which is None if the lessons are too few, and whether the `stored` file held it."""
    key = recipe.key
    if model := _recent.get(key):
        return model, False
    if stored and not base and (model := _read(stored, key, None)):
        return _remembered(key, model), True
    with alone(key):
        if not (model := _read(cached(key), key, base)):
            model = _fit(recipe, base, lessons(), progress)
    return model and _remembered(key, model), False


def cached(key: str) -> Path:
    return cache_folder("models") / f"{key}.npz"


def _remembered(key: str, model: ContextModel) -> ContextModel:
    _recent[key] = model
    for old in list(_recent)[:-_IN_MEMORY]:
        _recent.pop(old, None)
    return model


def _read(path: Path, key: str, base: ContextModel | None) -> ContextModel | None:
    with suppress(ModelError, OSError):
        model = base.adapted(packing.unpack(Adaptation, path, VERSION, key)) if base else load(path, key)
        if path == cached(key):
            with suppress(OSError):
                os.utime(path)  # the least recently used go first
        return model
    return None


@contextmanager
def alone(key: str) -> Iterator[None]:
    """A batch's workers wait for the first of them to fit the model, if there is a cache to pass it through."""
    with ExitStack() as stack:
        with suppress(OSError):
            cached(key).parent.mkdir(0o700, parents=True, exist_ok=True)
            stack.enter_context(FileLock(cached(key).with_suffix(".lock")))
        yield


def _fit(
    recipe: Recipe, base: ContextModel | None, lessons: Sequence[Lesson], progress: Progress
) -> ContextModel | None:
    from vard.training.fitting.components import Lists, Work, fit_adaptation
    from vard.training.fitting.ranker import fit_model

    credit = Credit.of_lessons(lessons, base.components if base else None)
    clitics = (base.vocabulary.language if base else recipe.language).clitics
    works = [
        Work(cut_text(credit.believed(each.text), clitics), is_modern=each.is_modern_text)
        for each in lessons
        if each.text
    ]
    listed = (row for lesson in lessons if not lesson.text for row in lesson.rows.get(Table.WORDS, ()))
    rare = {word: grade for lesson in lessons for word, grade in lesson.rare_words.items()}
    names = {word: grade for lesson in lessons for word, grade in lesson.names.items()}
    lists = Lists(
        {word: count for (word,), count in listed if not base or credit.is_word(word)},
        foreign_words=sorted({word for lesson in lessons for word in lesson.foreign_words}),
        rare_words=RareWords.build(rare, names),
        language=recipe.language,
    )
    if base:
        progress("Learning spelling habits", 0)
        adaptation = fit_adaptation(base.components, works, lists)
        store(recipe.key, packing.pack(adaptation, VERSION, recipe.key, small=False))
        return base.adapted(adaptation)
    if model := fit_model(works, lists, progress):
        store(recipe.key, packing.pack(model, VERSION, recipe.key))
    return model


def store(key: str, data: bytes) -> None:
    with suppress(OSError):
        folder = cached(key).parent
        write_atomically(cached(key), data, scratch=folder)
        for path in sorted(folder.glob("*.npz"), key=lambda path: -path.stat().st_mtime_ns)[_CACHED_FILES:]:
            path.unlink()
            path.with_suffix(".lock").unlink(missing_ok=True)
