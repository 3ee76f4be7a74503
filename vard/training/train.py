"""Training a profile from files."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from vard import formats
from vard.engine.fscore.scoring import Cumulative
from vard.errors import CancelledError, VardError, describe
from vard.files import files_in
from vard.outputs.selection import texts_in
from vard.pipeline.pipeline import Pipeline
from vard.profile.lessons import RULES_LESSON, Lesson, LessonRecord
from vard.profile.tables import Row, Table
from vard.progress import Progress, part_of, silent
from vard.text.document import Document
from vard.text.labelled import UNCONFIRMED
from vard.training import learning
from vard.training.conflicts import Conflict, conflicts
from vard.training.edits import common_rules
from vard.training.tagging import tagged_lesson
from vard.training.verdict import Trial, Verdict, judge
from vard.wording import counted

_SCORED_PAIRS_IN_ALL = 6000
_TESTING = "Testing whether it helps"


@dataclass(frozen=True)
class Material:
    """What to train from. A path may be a folder."""

    normalised: tuple[Path, ...] = ()
    word_lists: tuple[Path, ...] = ()
    modern_texts: tuple[Path, ...] = ()
    editions: tuple[tuple[Path, Path], ...] = ()  # an old-spelling text and its modern edition
    reviewed: bool = False  # a person has read the normalised files through
    foreign_lists: tuple[Path, ...] = ()  # words of other languages, whose stretches are left alone
    rare_lists: tuple[Path, ...] = ()  # words and names too rare to count as modern unasked


@dataclass
class Training:
    """What a run of training did."""

    before: Cumulative = field(repr=False)
    after: Cumulative = field(repr=False)
    sources: list[LessonRecord] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    conflicts: list[Conflict] = field(default_factory=list, repr=False)
    verdict: Verdict | None = None  # None if no normalised text was learned, since there is then nothing to test on
    tagged: dict[Path | None, LessonRecord] = field(default_factory=dict)  # the files that taught the tagger

    @property
    def has_taught(self) -> bool:
        return bool(self.sources or self.tagged)

    @property
    def summary(self) -> str:
        words, changes = sum(one.confirmed for one in self.sources), sum(one.changed for one in self.sources)
        files = counted(len(self.sources), "file")
        spellings = f"Learned {counted(words, 'word')}, with {counted(changes, 'change')}, from {files}."
        tagged = counted(sum(one.confirmed for one in self.tagged.values()), "word")
        tags = f"Learned the tags of {tagged} from {counted(len(self.tagged), 'file')}."
        return " ".join([spellings] * (bool(self.sources) or not self.tagged) + [tags] * bool(self.tagged))


def read_labelled(pipeline: Pipeline, path: Path) -> Document:
    if pipeline.options.tagged_text:
        return pipeline.read(path)
    return formats.read_labelled(path, pipeline.profile.settings.words, pipeline.markup)


def read_each_labelled(pipeline: Pipeline, paths: Iterable[Path], failures: list[str]) -> Iterator[Document]:
    """A file that cannot be read is added to `failures`."""
    for path in paths:
        try:
            yield read_labelled(pipeline, path)
        except (VardError, OSError) as error:
            failures.append(describe(error))


def train(
    pipeline: Pipeline, material: Material, switches: learning.Switches | None = None, progress: Progress = silent
) -> Training:
    """Teach the profile, which is not saved. A file that cannot be used is reported, and the rest are learned."""
    profile, knowledge = pipeline.profile, pipeline.knowledge
    words, markup = profile.settings.words, pipeline.markup
    result = Training(knowledge.cumulative, knowledge.cumulative)
    normalised = texts_in(material.normalised, result.failures)
    scored_pairs = max(20, _SCORED_PAIRS_IN_ALL // max(len(normalised) + len(material.editions), 20))
    texts = len(normalised) + len(material.editions)
    trial = Trial(pipeline, texts, reviewed=material.reviewed) if texts else None
    lists: list[Lesson] = []  # and modern texts, of which nothing is held out

    def from_document(document: Document) -> Lesson:
        if trial:
            trial.add(document)
        result.notices += [f"{document.path}: {notice}" for notice in document.notices]
        if tags := tagged_lesson(pipeline, document, reviewed=material.reviewed):
            profile.teach(tags)
            result.tagged[document.path] = tags.source
        return learning.lesson_from(
            document, knowledge, switches, reviewed=material.reviewed, scored_pairs=scored_pairs
        )

    def from_word_list(path: Path) -> Lesson:
        return learning.word_list_lesson(formats.read_word_list(path, markup), path, has_base=bool(profile.base))

    def from_edition(path: Path) -> Lesson:
        return from_document(formats.read_aligned(path, dict(material.editions)[path], words, markup))

    readers: list[tuple[Iterable[Path], Callable[[Path], Lesson]]] = [
        (files_in(material.word_lists), from_word_list),
        (
            files_in(material.modern_texts),
            lambda path: learning.modern_text_lesson(pipeline.read(path), has_base=bool(profile.base)),
        ),
        (
            files_in(material.foreign_lists),
            lambda path: learning.foreign_list_lesson(formats.read_word_list(path, markup), path),
        ),
        (
            files_in(material.rare_lists),
            lambda path: learning.rare_list_lesson(formats.read_word_list(path, markup), path),
        ),
        (normalised, lambda path: from_document(read_labelled(pipeline, path))),
        (dict(material.editions), from_edition),
    ]
    jobs, idle = [(path, partial(reader, path)) for paths, reader in readers for path in paths], []
    taught: list[Lesson] = []
    other_jobs = len(jobs) - len(normalised) - len(dict(material.editions))
    if not jobs:
        raise VardError(result.failures[0] if result.failures else "there are no files to train from")
    for done, (path, job) in enumerate(jobs):
        progress(f"Learning from {path.name}", 0.4 * done / len(jobs))
        try:
            lesson = job()
        except CancelledError:
            raise
        except (VardError, OSError) as error:
            result.failures.append(describe(error))
            continue
        if lesson.is_empty and path in result.tagged:
            continue
        if lesson.is_empty:
            idle.append(f"{path}: nothing to learn, as it has no manual decision and is not marked as reviewed")
        else:
            profile.teach(lesson)
            result.sources.append(lesson.source)
            if done < other_jobs:
                lists.append(lesson)
            taught.append(Lesson(lesson.source, {Table.EVIDENCE: lesson.rows.get(Table.EVIDENCE, [])}))
    # A folder may well hold files that nobody has corrected yet.
    (result.notices if result.has_taught else result.failures).extend(idle)
    if result.sources:
        if trial and len(result.sources) > len(lists):
            result.verdict = _verdict(trial, lists, switches, part_of(progress, 0.4, 0.55))
        _fit(pipeline, part_of(progress, 0.55, 1))
        result.conflicts = conflicts(pipeline, taught)
    if result.tagged:
        progress("Learning parts of speech and lemmas", 1)
        pipeline.annotator  # noqa: B018 (fits the tagger)
    result.after = knowledge.cumulative
    return result


def _fit(pipeline: Pipeline, progress: Progress) -> None:
    if pipeline.profile.base is None:
        derive_rules(pipeline)
    pipeline.profile.fit(progress)


def _verdict(trial: Trial, lists: list[Lesson], switches: learning.Switches | None, progress: Progress) -> Verdict:
    if not trial.is_possible:
        return Verdict()
    progress(_TESTING, 0)
    before = trial.test()
    for lesson in lists:
        trial.pipeline.profile.teach(lesson)
    learned = trial.learn(switches)
    _fit(trial.pipeline, lambda _, done: progress(_TESTING, done))
    return judge(before, trial.test(), learned)


def derive_rules(pipeline: Pipeline) -> None:
    """Give a profile that inherits no edit rules the commonest ones in what it was taught."""
    pairs = [(old, new) for old, new in pipeline.profile.table(Table.VARIANTS) if new not in (old, UNCONFIRMED)]
    rows: list[tuple[Row, float]] = [
        ((rule.old, rule.new, str(rule.position)), count) for rule, count in common_rules(pairs).items()
    ]
    source = learning.source_of(RULES_LESSON, None, name="edit rules drawn from all lessons")
    pipeline.profile.teach(Lesson(source, {Table.RULES: rows}))
