"""Giving each word one spelling, with no dictionary and no training (after Barteld et al. 2015)."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from vard.corpus.layout import OutputLayout
from vard.corpus.single import save_output
from vard.corpus.sources import CorpusFile
from vard.corpus.study.texts import Corpus, read
from vard.engine import proposals
from vard.errors import VardError
from vard.formats import Format
from vard.formats.decoding import decode, load
from vard.formats.tables.cells import column, count_in, read_table, tsv_table
from vard.numerics.arrays import Indices, Mask
from vard.pipeline.pipeline import Pipeline
from vard.profile.lessons import Lesson
from vard.profile.tables import Row, Table
from vard.text.decisions import Decision
from vard.text.document import Document
from vard.text.spelling import fold, written_like
from vard.training.learning import source_of

LEAST_LIKENESS = 20
_HEADER = ("spelling", "regular", "count")


class Member(NamedTuple):
    """A row of the table of groups. A group's regular spelling has a row of its own."""

    spelling: str
    regular: str
    instances: int


@dataclass(frozen=True)
class Groups:
    members: list[Member]  # group by group, commonest first
    failures: list[str]
    notices: list[str] = field(default_factory=list)  # of earlier outputs that had to be kept

    @property
    def regular(self) -> dict[str, str]:
        """For each spelling that changes, what it becomes."""
        return {member.spelling: member.regular for member in self.members if member.spelling != member.regular}

    def table(self) -> bytes:
        return tsv_table(_HEADER, self.members)

    @classmethod
    def read(cls, path: Path) -> "Groups":
        """From a table that a person may have edited."""
        table = read_table(decode(load(path), str(path)).text, str(path))
        first_row, left, right = table.header(["spelling"], ["regular"]) or (0, 0, 1)
        counts = column(table.head()[first_row - 1], ["count"]) if first_row else 2
        members: dict[str, Member] = {}
        for number, place in enumerate(table.order[first_row:].tolist(), first_row + 1):
            if not (cells := dict[int | None, str](enumerate(table.rows[place]))):
                continue
            if not (cells.get(left) and cells.get(right) and (count := count_in(cells.get(counts, "")))):
                raise VardError(f"{path}: line {number}: expected a spelling, its regular form and a count")
            member = Member(fold(cells[left]), fold(cells[right]), count)
            if members.setdefault(member.spelling, member).regular != member.regular:
                raise VardError(f"{path}: line {number}: {member.spelling} is already in another group")
        return cls(list(members.values()), [])


def _words(pipeline: Pipeline, source: CorpusFile) -> tuple[list[str], Indices, Mask]:
    words = read(pipeline, source).words
    return [fold(form) for form in words.forms], words.types, words.protected


def find_groups(pipeline: Pipeline, corpus: Corpus, least: float = LEAST_LIKENESS) -> Groups:
    """The profile only says how files are read. A higher `least`, up to 100, makes smaller and surer groups."""
    from vard.corpus.study.grouping import group_heads
    from vard.corpus.study.pair_evidence import Stream

    if not 0 < least <= 100:
        raise VardError(f"the likeness must be above 0 and at most 100, not {least:g}")
    failures: list[str] = []
    texts = dict(corpus.each(pipeline, _words, sources := corpus.sources(failures), failures))
    numbers: dict[str, int] = {}
    types = [
        np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.int64)[own[~protected]]
        for keys, own, protected in (texts.pop(source) for source in sources if source in texts)
    ]
    if not sum(map(len, types)):
        raise VardError(failures[0] if failures else f"{corpus.inputs[0]}: there are no words to group")
    stream = Stream.of(list(numbers), np.concatenate(types))
    corpus.progress("Comparing spellings", 1)
    heads = group_heads(stream, least / 100)
    counts, grouped = np.bincount(stream.types).tolist(), np.flatnonzero(np.bincount(heads)[heads] > 1)
    members = sorted(zip(heads[grouped].tolist(), grouped.tolist(), strict=True))
    return Groups([Member(stream.words[word], stream.words[head], counts[word]) for head, word in members], failures)


def _rewrite(
    regular: Mapping[str, str], output: Path, format: Format, pipeline: Pipeline, source: CorpusFile
) -> tuple[int, list[str]]:
    made: list[int] = []

    def decide(document: Document) -> None:
        words = document.words
        written = [written_like(form, regular[key]) if (key := fold(form)) in regular else "" for form in words.forms]
        available = proposals.is_open(document, pipeline.profile.settings.engine) & ~words.protected
        chosen = np.flatnonzero(available & np.array(list(map(bool, written)), np.bool_)[words.types])
        for start, end, form in zip(
            *(each[chosen].tolist() for each in (words.starts, words.ends, words.types)), strict=True
        ):
            document.decisions[start] = Decision(start, end, written[form], auto=True)
        made.append(len(chosen))

    path = output / OutputLayout().name(source.name, format)
    path.parent.mkdir(parents=True, exist_ok=True)
    _, kept = save_output(pipeline, read(pipeline, source), path, format, decide)
    return made[-1], [f"{source.path}: {notice}" for notice in kept]


def check_output(corpus: Corpus, output: Path, format: Format, *, overwrite: bool = False) -> list[CorpusFile]:
    """The files to rewrite, or a refusal if their outputs would harm anything."""
    if any(path.is_dir() and output.resolve().is_relative_to(path.resolve()) for path in corpus.inputs):
        raise VardError(f"{output}: the output would be mixed with the input; choose another folder")
    sources = corpus.sources([])
    taken = {os.path.realpath(source.path) for source in sources}
    for path in (output / OutputLayout().name(source.name, format) for source in sources):
        if (real := os.path.realpath(path)) in taken:
            raise VardError(f"{path}: an input, or the output of two files; rename one or choose another folder")
        if path.exists() and not overwrite:
            raise VardError(f"{path}: already exists; choose another folder, or use --overwrite")
        taken.add(real)
    return sources


def rewrite(
    pipeline: Pipeline, groups: Groups, corpus: Corpus, output: Path, format: Format, *, overwrite: bool = False
) -> int:
    """Write the texts with each spelling made regular, in a folder that mirrors them, and count the changes.

    Files that fail are added to the groups' failures.
    """
    sources, failures = check_output(corpus, output, format, overwrite=overwrite), list[str]()
    task = partial(_rewrite, groups.regular, output, format)
    changes = 0
    for _, (count, kept) in corpus.each(pipeline, task, sources, failures):
        changes += count
        groups.notices.extend(kept)
    groups.failures.extend(failure for failure in failures if failure not in groups.failures)
    return changes


def teach_groups(pipeline: Pipeline, groups: Groups) -> None:
    """As one lesson, in place of any groups taught before. The profile is not saved."""
    words = {(member.regular,): 0.0 for member in groups.members}
    for member in groups.members:
        words[member.regular,] += max(member.instances, 1)
    variants: list[tuple[Row, float]] = [
        (member[:2], max(member.instances, 1)) for member in groups.members if member.spelling != member.regular
    ]
    source = source_of("groups", None, sum(member.instances for member in groups.members), "groups of spellings")
    pipeline.profile.teach(Lesson(source, {Table.WORDS: list(words.items()), Table.VARIANTS: variants}))
