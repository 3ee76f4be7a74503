"""The public Python interface."""

import warnings
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from enum import StrEnum
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import NamedTuple, TypedDict, TypeVar, Unpack

from vard.corpus.batch import Batch, BatchResult, run_batch
from vard.corpus.single import merge_files, save_data, save_output
from vard.corpus.study import regularise, search
from vard.corpus.study.names import NameGroup, gather_names
from vard.corpus.study.phrases import LEAST_COUNT, Phrases, find_phrases
from vard.corpus.study.regularise import Groups
from vard.corpus.study.report import Report, make_report
from vard.corpus.study.report_files import write_report_page, write_report_tables
from vard.corpus.study.rules import RuleAnalysis, add_rules, analyse_rules, parse_rule
from vard.corpus.study.search import Search
from vard.corpus.study.texts import Corpus
from vard.engine.analysis import Analysis, Candidate
from vard.engine.fscore.ranker import Explanation
from vard.engine.settings import Ampersand, Capitals, Endings, Options, Ranker
from vard.errors import VardError
from vard.formats import Format, check_destination
from vard.formats.annotated.rows import annotation_of
from vard.formats.decoding import is_packed
from vard.formats.table import ANNOTATED, with_annotation
from vard.formats.tables.segments import paragraphs_document
from vard.outputs.selection import texts_in
from vard.pipeline.pipeline import Pipeline
from vard.profile import exchange
from vard.profile.profile import Profile
from vard.profile.style import read_authority_list
from vard.progress import Progress, silent
from vard.text.annotation import Token
from vard.text.decisions import Decision, Kind, Status
from vard.text.document import Document, respelt
from vard.text.editing import Edit, Editor
from vard.text.emending import emendation
from vard.text.merging import Merged
from vard.text.regions import Comment, Span
from vard.text.tokens import ModernToken
from vard.training import evaluation, train
from vard.training.evaluation import Figures
from vard.training.learning import Switches

StrPath = str | PathLike[str]
Choice = TypeVar("Choice", bound=StrEnum)


class OptionValues(TypedDict, total=False):
    threshold: float
    beta: float
    ranker: str
    leave: Iterable[str]
    endings: str
    encoding: str
    columns: str | Iterable[str]
    tagged_text: bool
    fill_gaps: bool
    parallel: bool
    note_on_text: bool
    spelling: str
    capitals: str
    ampersand: str
    names: StrPath | Mapping[str, str]


class Change(NamedTuple):
    """`start` and `end` are offsets in the original reading text."""

    start: int
    end: int
    original: str
    modern: str
    confidence: float | None
    kind: str
    auto: bool


class Result:
    """A text and its changes."""

    def __init__(
        self,
        pipeline: Pipeline,
        text: str,
        decisions: list[Decision],
        source: Document | None = None,
        work: Document | None = None,
    ) -> None:
        """The decisions are in order. A text with no source is cut into words only if they are asked for.

        `work` holds the emendations and notes that are not the source's.
        """
        self._pipeline, self._original, self._decisions, self._given = pipeline, text, decisions, source
        self._work = work

    def __repr__(self) -> str:
        return f"<Result: {len(self.document.words)} words, {len(self.changes)} changes>"

    @cached_property
    def _source(self) -> Document:
        """As it was read."""
        return self._given or self._pipeline.document(self._original)

    @cached_property
    def document(self) -> Document:
        comments = sorted({*self._source.comments, *(self._work.comments if self._work else ())})
        decisions = {one.start: one for one in self._decisions}
        return replace(self._source.snapshot(), decisions=decisions, comments=comments)

    @cached_property
    def _styled(self) -> Document:
        return self._pipeline.styled(self.document)

    @cached_property
    def text(self) -> str:
        """The reading text in modern spelling."""
        return respelt(self._original, self._changes())

    def _changes(self) -> list[Decision]:
        decisions = self._styled.in_order() if self._pipeline.house_style else self._decisions
        return [decision for decision in decisions if decision.status is Status.NORMALISED]

    @cached_property
    def changes(self) -> list[Change]:
        """In text order. `pandas.DataFrame(result.changes)` makes a table of them."""
        return [
            Change(
                one.start,
                one.end,
                self._original[one.start : one.end],
                one.modern,
                one.confidence,
                str(one.kind),
                one.auto,
            )
            for one in self._changes()
        ]

    @cached_property
    def tokens(self) -> list[ModernToken]:
        """The words, numbers and signs of the modern text, each with the offsets of its original."""
        return self._styled.modern_tokens()

    @property
    def notes(self) -> list[Comment]:
        """The notes and queries, each with `start`, `end`, `text`, `is_query` and `author`."""
        return list(self.document.comments)

    def with_emendation(self, start: int, end: int, text: str) -> "Result":
        """A copy in which a stretch of the original reads as `text`. An empty stretch inserts; no text deletes."""
        decision = emendation(self.document, Span(start, end), text, self._pipeline.markup.annotator)
        return self._edited(lambda editor: editor.deciding([decision]))

    def with_note(self, start: int, end: int, text: str, *, query: bool = False) -> "Result":
        """A copy with a note, or a query, on a stretch of the original."""
        if not (0 <= start < end <= len(self.document.text) and self.document.text[start:end].strip()):
            raise VardError(f"there is nothing from {start} to {end} to put a note on")
        comment = Comment(start, end, text, query, self._pipeline.markup.annotator)
        return self._edited(lambda editor: editor.commenting(added=[comment]))

    def _edited(self, edit: Callable[[Editor], Edit]) -> "Result":
        editors = Editor(self.document.snapshot()), Editor((self._work or self.document.bare()).snapshot())
        for editor in editors:
            editor.apply(edit(editor))
        edited, work = (editor.document for editor in editors)
        return Result(self._pipeline, self._original, edited.in_order(), self._source, work)

    @property
    def notices(self) -> list[str]:
        """What the command line would say of the text, such as that it does not suit the profile."""
        return list(self._source.notices)

    def to_xml(self) -> str:
        return self.to_format(Format.VARD)

    def _laid_out(self, parallel: bool | None, note_on_text: bool | None) -> Pipeline:
        options = self._pipeline.options
        options = options if parallel is None else replace(options, parallel=parallel)
        options = options if note_on_text is None else replace(options, note_on_text=note_on_text)
        return self._pipeline.with_options(options)

    def to_format(self, format: str, *, parallel: bool | None = None, note_on_text: bool | None = None) -> str:
        data = self._laid_out(parallel, note_on_text).write(self.document, _choice(Format, format))
        if is_packed(data):
            raise VardError("a Word file or a workbook is not text; write it to a file with save")
        return data.decode().removeprefix("\ufeff")

    def save(
        self,
        path: StrPath,
        format: str = Format.VARD,
        *,
        parallel: bool | None = None,
        note_on_text: bool | None = None,
    ) -> list[str]:
        """A person's decisions in the file that this replaces are kept. Gives a line for each that could not be."""
        pipeline, chosen = self._laid_out(parallel, note_on_text), _choice(Format, format)
        return save_output(pipeline, self._source, Path(path), chosen, pipeline.apply, self.document, self._work)[1]


class Annotated:
    """A text with its sentences, parts of speech and lemmas."""

    def __init__(self, pipeline: Pipeline, source: Document) -> None:
        self._pipeline, self._source, self.document = pipeline, source, source.snapshot()
        pipeline.annotate(self.document)
        self._annotation = annotation_of(self.document)

    def __repr__(self) -> str:
        return f"<Annotated: {len(self._annotation.openings)} sentences, {len(self.tokens)} tokens>"

    @property
    def tokens(self) -> list[Token]:
        """In the order of their sentences."""
        return self._annotation.tokens

    @property
    def sentences(self) -> list[list[Token]]:
        return self._annotation.sentences

    def to_format(self, format: str = "conllu") -> str:
        """As conllu, tei, vrt or tsv."""
        return self._pipeline.write(self.document, _annotated_format(format)).decode()

    def save(self, path: StrPath, format: str = "conllu") -> list[str]:
        """A person's corrections in the file that this replaces are kept. Gives a line for each that could not be."""
        pipeline, chosen = self._pipeline, _annotated_format(format)
        return save_output(pipeline, self._source, Path(path), chosen, pipeline.annotate, self.document)[1]


class Normaliser:
    """A profile, ready for use. Options given to `load` hold until a call gives others.

    >>> Normaliser.load().normalise("I haue more loue then thou").text
    'I have more love than thou'
    """

    def __init__(self, profile: Profile, **options: Unpack[OptionValues]) -> None:
        self.pipeline = Pipeline(profile, _changed(Options(), options))

    @classmethod
    def load(cls, profile: StrPath | None = None, **options: Unpack[OptionValues]) -> "Normaliser":
        """Open a profile's folder, or start from the bundled profile of that name, or from the default one."""
        return cls(Profile.open(None if profile is None else Path(profile)), **options)

    @classmethod
    def blank(cls, **options: Unpack[OptionValues]) -> "Normaliser":
        """Start from nothing, for another language."""
        return cls(Profile.new(blank=True), **options)

    def _with(self, options: OptionValues) -> Pipeline:
        return self.pipeline.with_options(_changed(self.pipeline.options, options))

    def normalise(self, text: str, **options: Unpack[OptionValues]) -> Result:
        """Normalise plain text."""
        if not isinstance(text, str):
            raise TypeError(f"the text must be a str, not {type(text).__name__}")
        pipeline = self._with(options)
        return _result(pipeline, pipeline.document(text))

    def normalise_many(self, texts: Iterable[object], **options: Unpack[OptionValues]) -> list[Result]:
        """Normalise short texts together, as the rows of a table are. A missing value gives an empty text.

        >>> [result.text for result in Normaliser.load().normalise_many(["I haue it", None, "my loue"])]
        ['I have it', '', 'my love']
        """
        if isinstance(texts, str | bytes | Mapping) or hasattr(texts, "columns"):
            raise TypeError(f"the texts must be a list or one column, not a {type(texts).__name__}")
        pipeline, cells = self._with(options), [_cell_text(value, place) for place, value in enumerate(texts)]
        document, segments = paragraphs_document(cells, pipeline.document)
        _warn_of_misfit(pipeline.apply(document), 3)
        return [Result(pipeline, *one) for one in zip(cells, segments.divided(document.in_order()), strict=True)]

    def normalise_file(self, path: StrPath, **options: Unpack[OptionValues]) -> Result:
        """Normalise a file of any kind that vard reads, keeping the decisions that it already holds."""
        pipeline = self._with(options)
        return _result(pipeline, pipeline.read(Path(path).absolute()))

    def annotate(self, text: str, **options: Unpack[OptionValues]) -> Annotated:
        """Normalise plain text, and add sentences, parts of speech and lemmas.

        >>> [token.lemma for token in Normaliser.load().annotate("'Tis shee that loueth").tokens]
        ['it|be', 'she', 'that', 'love']
        """
        if not isinstance(text, str):
            raise TypeError(f"the text must be a str, not {type(text).__name__}")
        pipeline = self._with(options)
        return Annotated(pipeline, pipeline.document(text))

    def annotate_file(self, path: StrPath, **options: Unpack[OptionValues]) -> Annotated:
        """Annotate a file of any kind that vard reads, keeping the decisions and corrections that it holds."""
        pipeline = self._with(options)
        return Annotated(pipeline, pipeline.read(Path(path).absolute()))

    def batch(
        self,
        inputs: StrPath | Iterable[StrPath],
        output: StrPath,
        *,
        formats: str | Iterable[str] = Format.VARD,
        annotate: bool = False,
        subfolders: bool = True,
        jobs: int = 1,
        overwrite: bool = False,
        scheduler: str = "",
        progress: Progress = silent,
        **options: Unpack[OptionValues],
    ) -> BatchResult:
        """Normalise files and folders into a folder, as `vard batch` does. See `failures` for files that failed.

        With more than one job, a script must keep its work under `if __name__ == "__main__":`.
        """
        chosen = tuple(_choice(Format, name) for name in (formats.split(",") if isinstance(formats, str) else formats))
        chosen = with_annotation(chosen if formats is not Format.VARD else ()) if annotate else chosen
        batch = Batch(_paths(inputs), Path(output), chosen, subfolders, jobs, overwrite, scheduler)
        return run_batch(self._with(options), batch, progress)

    def suggest(self, word: str, **options: Unpack[OptionValues]) -> list[Candidate]:
        """Candidates for one word, best first."""
        return self._with(options).suggest(word)

    def explain(self, word: str, modern: str, **options: Unpack[OptionValues]) -> Explanation:
        """Each method's scores for a candidate, the rules that lead to it, and its frequency."""
        return self._with(options).explain(word, modern)

    def train(
        self,
        *normalised: StrPath,
        words: StrPath | Iterable[StrPath] = (),
        text: StrPath | Iterable[StrPath] = (),
        editions: Iterable[tuple[StrPath, StrPath]] = (),
        rare_words: StrPath | Iterable[StrPath] = (),
        foreign_words: StrPath | Iterable[StrPath] = (),
        reviewed: bool = False,
        switches: Switches | None = None,
        progress: Progress = silent,
    ) -> train.Training:
        """Learn from normalised files, modern word lists and modern text. Call `save` to keep the result."""
        pairs = tuple((Path(old), Path(modern)) for old, modern in editions)
        material = train.Material(
            _paths(normalised), _paths(words), _paths(text), pairs, reviewed, _paths(foreign_words), _paths(rare_words)
        )
        result = train.train(self.pipeline, material, switches, progress)
        if not result.has_taught:
            raise VardError(result.failures[0])
        return result

    def evaluate(self, *normalised: StrPath, **options: Unpack[OptionValues]) -> Figures:
        """Accuracy, precision and recall against files that a person has normalised."""
        pipeline = self._with(options)
        paths = texts_in(_paths(normalised), failures := list[str]())
        if failures:
            raise VardError(failures[0])
        documents = (train.read_labelled(pipeline, path) for path in paths)
        return sum(
            (evaluation.evaluate(pipeline, document)[pipeline.options.threshold] for document in documents), Figures()
        )

    def rules(
        self, *normalised: StrPath, by_type: bool = False, jobs: int = 1, progress: Progress = silent
    ) -> RuleAnalysis:
        """The character edits in normalised files, as `vard rules` counts them."""
        return analyse_rules(self.pipeline, Corpus(_paths(normalised), jobs, progress), by_type=by_type)

    def add_rules(self, *rules: str) -> None:
        """Add rules such as `"ie>y@end"` to the profile. Call `save` to keep them."""
        add_rules(self.pipeline.knowledge, map(parse_rule, rules))

    def report(
        self,
        *texts: StrPath,
        html: StrPath | None = None,
        csv: StrPath | None = None,
        jobs: int = 1,
        progress: Progress = silent,
        **options: Unpack[OptionValues],
    ) -> Report:
        """The changes, the variants left and the variant rates, also written to a page and a folder if named."""
        for path in _paths(texts) if html else ():
            check_destination(path, Path(html or ""))
        report = make_report(self._with(options), Corpus(_paths(texts), jobs, progress, _paths(html or ())))
        if html:
            write_report_page(report, Path(html))
        if csv:
            write_report_tables(report, Path(csv))
        return report

    def search(
        self,
        word: str,
        *corpus: StrPath,
        lemma: bool = False,
        confidence: float = search.LEAST_CONFIDENCE,
        lines: int = search.LINES,
        jobs: int = 1,
        progress: Progress = silent,
        **options: Unpack[OptionValues],
    ) -> Search:
        """The spellings of a modern word or phrase in a corpus, each with so many lines of concordance."""
        return search.search(
            self._with(options), word, Corpus(_paths(corpus), jobs, progress), confidence, lines, by_lemma=lemma
        )

    def phrases(
        self,
        *corpus: StrPath,
        lemmas: bool = False,
        top: int | None = None,
        min_count: int = LEAST_COUNT,
        lines: int = 0,
        jobs: int = 1,
        progress: Progress = silent,
        **options: Unpack[OptionValues],
    ) -> Phrases:
        """The multi-word units of a corpus, by LocalMaxs, each with so many lines of concordance."""
        texts = Corpus(_paths(corpus), jobs, progress)
        return find_phrases(self._with(options), texts, lemmas=lemmas, top=top, least_count=min_count, lines=lines)

    def names(self, *corpus: StrPath, jobs: int = 1, progress: Progress = silent) -> list[NameGroup]:
        """The names of a corpus, each with its `standard` form and its likely `spellings`."""
        groups = gather_names(self.pipeline, Corpus(_paths(corpus), jobs, progress), failures := list[str]())
        if failures:
            raise VardError(failures[0])
        return groups

    def regularise(
        self,
        *corpus: StrPath,
        output: StrPath | None = None,
        format: str = Format.VARD,
        groups: Groups | StrPath | None = None,
        likeness: float = regularise.LEAST_LIKENESS,
        overwrite: bool = False,
        jobs: int = 1,
        progress: Progress = silent,
    ) -> Groups:
        """Group each word's spellings, unless groups or their table are given, and rewrite the texts into `output`."""
        texts, chosen = Corpus(_paths(corpus), jobs, progress), _choice(Format, format)
        if groups is None:
            groups = regularise.find_groups(self.pipeline, texts, likeness)
        elif not isinstance(groups, Groups):
            groups = Groups.read(Path(groups))
        if output:
            regularise.rewrite(self.pipeline, groups, texts, Path(output), chosen, overwrite=overwrite)
        return groups

    def teach_groups(self, groups: Groups) -> None:
        """Learn the result of `regularise`. Call `save` to keep it."""
        regularise.teach_groups(self.pipeline, groups)

    def merge(self, first: StrPath, *others: StrPath, output: StrPath, format: str = Format.VARD) -> Merged:
        """Combine people's decisions on one text, as `vard merge` does. See `conflicts` and `agreement`."""
        return merge_files(self.pipeline, _paths([first, *others]), Path(output), _choice(Format, format))[0]

    def export_profile(self, file: StrPath, *, with_text: bool = False) -> None:
        """Write the profile as one file, which holds no running text from its lessons unless `with_text`."""
        save_data(None, Path(file), exchange.exported(self.pipeline.profile, with_text=with_text))

    @classmethod
    def import_profile(cls, file: StrPath, folder: StrPath, **options: Unpack[OptionValues]) -> "Normaliser":
        """Make a profile in `folder` from an exported one, or merge that into the profile that is there."""
        profile, _ = exchange.import_profile(Path(file), Path(folder))
        profile.fit()
        profile.save()
        return cls(profile, **options)

    def save(self, folder: StrPath | None = None) -> None:
        """Save the profile where it was loaded from, or in a new folder."""
        self.pipeline.profile.save(None if folder is None else Path(folder))


def _result(pipeline: Pipeline, source: Document) -> Result:
    _warn_of_misfit(pipeline.apply(document := source.snapshot()), 4)
    return Result(pipeline, source.text, document.in_order(), source)


def _warn_of_misfit(analysis: Analysis, depth: int) -> None:
    if analysis.misfit:
        warnings.warn(analysis.misfit, stacklevel=depth)


def _cell_text(value: object, place: int) -> str:
    """A data frame has several ways to say that a value is missing, and makes numbers of cells that look like them."""
    if isinstance(value, str):
        return value
    if isinstance(value, Iterable):
        raise TypeError(f"text {place} must be a str, not {type(value).__name__}")
    return "" if str(value) in ("None", "nan", "NaN", "<NA>", "NaT") else str(value)


def _paths(given: StrPath | Iterable[StrPath]) -> tuple[Path, ...]:
    return (Path(given),) if isinstance(given, str | PathLike) else tuple(map(Path, given))


def _choice(choices: type[Choice], name: str) -> Choice:
    try:
        return choices(name)
    except ValueError:
        raise VardError(f"the {choices.__name__.lower()} must be one of {', '.join(choices)}, not {name}") from None


def _annotated_format(name: str) -> Format:
    if name not in ANNOTATED:
        raise VardError(f"the format must be one of {', '.join(ANNOTATED)}, not {name}")
    return ANNOTATED[name]


def _names(given: StrPath | Mapping[str, str]) -> tuple[tuple[str, str], ...]:
    return tuple(given.items()) if isinstance(given, Mapping) else read_authority_list(Path(given))


def _changed(options: Options, values: OptionValues) -> Options:
    if unknown := values.keys() - OptionValues.__annotations__.keys():
        raise TypeError(f"there is no option called {min(unknown)}")
    leave = values.get("leave", options.leave)
    columns = values.get("columns", options.columns)
    return replace(
        options,
        threshold=values.get("threshold", options.threshold),
        beta=values.get("beta", options.beta),
        ranker=_choice(Ranker, values.get("ranker", options.ranker)),
        leave=frozenset(_choice(Kind, kind) for kind in (leave.split(",") if isinstance(leave, str) else leave)),
        endings=_choice(Endings, values.get("endings", options.endings)),
        encoding=values.get("encoding", options.encoding),
        columns=(columns,) if isinstance(columns, str) else tuple(map(str, columns)),
        tagged_text=values.get("tagged_text", options.tagged_text),
        fill_gaps=values.get("fill_gaps", options.fill_gaps),
        parallel=values.get("parallel", options.parallel),
        note_on_text=values.get("note_on_text", options.note_on_text),
        spelling=values.get("spelling", options.spelling),
        capitals=_choice(Capitals, values["capitals"]) if "capitals" in values else options.capitals,
        ampersand=_choice(Ampersand, values["ampersand"]) if "ampersand" in values else options.ampersand,
        names=_names(values["names"]) if "names" in values else options.names,
    )
