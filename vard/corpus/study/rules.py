"""The edit rules in normalised material, counted as DICER counts them (thesis 4.4)."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, cached_property
from math import log
from pathlib import Path

from rapidfuzz.distance import Levenshtein

from vard.corpus.sources import CorpusFile
from vard.corpus.study.texts import Corpus, Line
from vard.engine.fscore.rules import Position, Rule
from vard.errors import VardError
from vard.pipeline.pipeline import Pipeline
from vard.profile.knowledge import Knowledge
from vard.profile.tables import Row, Table
from vard.text.decisions import Decision, Kind
from vard.text.spelling import fold
from vard.training.edits import Edit, edits
from vard.training.train import read_labelled

Pair = tuple[str, str]

POSITIONS = [position for position in Position if position is not Position.ANYWHERE]
_LINES_A_PAIR = 3


@dataclass
class RuleCount:
    """One rule, wherever in the word it applies. An empty neighbour is the edge of the word."""

    old: str
    new: str
    count: int = 0
    share: float = 0  # of all rules' instances, from 0 to 100
    positions: Counter[str] = field(default_factory=Counter)
    before: Counter[str] = field(default_factory=Counter)
    after: Counter[str] = field(default_factory=Counter)
    pairs: Counter[Pair] = field(default_factory=Counter)

    def add(self, edit: Edit, pair: Pair, count: int) -> None:
        self.count += count
        self.positions[str(edit.rule.position)] += count
        self.before[edit.before] += count
        self.after[edit.after] += count
        self.pairs[pair] += count

    @property
    def name(self) -> str:
        """As `parse_rule` reads it."""
        return f"{self.old}>{self.new}".replace(" ", "_")

    @property
    def type(self) -> str:
        return "substitution" if self.old and self.new else "deletion" if self.old else "insertion"

    @property
    def top_position(self) -> Position:
        return Position(self.positions.most_common(1)[0][0])


@dataclass(frozen=True)
class Difference:
    """A rule in two corpora."""

    name: str
    count: int
    share: float
    other_count: int
    other_share: float
    log_likelihood: float  # 3.84 is significant at 5%, and 15.13 at 0.01%


@dataclass(frozen=True)
class RuleAnalysis:
    pairs: Counter[Pair]  # each is counted once if the analysis is by type
    lines: dict[Pair, list[Line]] = field(default_factory=dict)
    failures: list[str] = field(default_factory=list)

    @cached_property
    def rules(self) -> list[RuleCount]:
        """Commonest first."""
        found: dict[Pair, RuleCount] = {}
        for pair, count in self.pairs.items():
            for edit in edits(*pair):
                letters = edit.rule[:2]
                (found.get(letters) or found.setdefault(letters, RuleCount(*letters))).add(edit, pair, count)
        total = sum(rule.count for rule in found.values())
        for rule in found.values():
            rule.share = 100 * rule.count / total
        return sorted(found.values(), key=lambda rule: (-rule.count, rule.name))

    @property
    def by_type(self) -> Counter[str]:
        return _added((rule.type, rule.count) for rule in self.rules)

    @property
    def by_position(self) -> Counter[str]:
        return _added((str(at), rule.positions[at]) for at in POSITIONS for rule in self.rules)

    @property
    def by_distance(self) -> Counter[str]:
        """Pairs, and not rules."""
        distances = sorted((Levenshtein.distance(*pair), count) for pair, count in self.pairs.items())
        return _added((str(distance) if distance < 6 else "6+", count) for distance, count in distances)

    def rule(self, old: str, new: str) -> RuleCount:
        for rule in self.rules:
            if (rule.old, rule.new) == (old, new):
                return rule
        raise VardError(f"the rule {RuleCount(old, new).name} does not occur in this material")

    def narrowed(self, rule: Rule) -> RuleCount:
        """A rule's counts and pairs at one position, or anywhere."""
        whole = self.rule(rule.old, rule.new)
        if rule.position is Position.ANYWHERE:
            return whole
        part = RuleCount(rule.old, rule.new)
        for pair in whole.pairs:
            for edit in edits(*pair):
                if edit.rule == rule:
                    part.add(edit, pair, self.pairs[pair])
        part.share = whole.share * part.count / whole.count
        return part

    def compare(self, other: "RuleAnalysis") -> list[Difference]:
        """The rules of both, with those whose shares differ most surely first."""
        ours, theirs = ({rule.name: rule.count for rule in each.rules} for each in (self, other))
        totals = max(sum(ours.values()), 1), max(sum(theirs.values()), 1)
        rows = []
        for name in ours | theirs:
            counts = ours.get(name, 0), theirs.get(name, 0)
            rate = sum(counts) / sum(totals)
            surprise = 2 * sum(n * log(n / (total * rate)) for n, total in zip(counts, totals, strict=True) if n)
            shares = 100 * counts[0] / totals[0], 100 * counts[1] / totals[1]
            rows.append(Difference(name, counts[0], shares[0], counts[1], shares[1], max(surprise, 0)))
        return sorted(rows, key=lambda row: (-row.log_likelihood, row.name))


def _added(rows: Iterable[tuple[str, int]]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for name, count in rows:
        counts[name] += count
    return counts


def _changes(pipeline: Pipeline, source: CorpusFile) -> dict[Pair, tuple[int, list[Line]]]:
    document, folded = read_labelled(pipeline, Path(source.path)), cache(fold)
    found: dict[Pair, list[Decision]] = defaultdict(list)
    for change in document.changes():
        if change.modern and change.kind is not Kind.CORRECTION:
            found[folded(document.original(change)), folded(change.modern)].append(change)
    return {
        pair: (len(changes), [Line.of(source.name, document.text, *one[:2]) for one in changes[:_LINES_A_PAIR]])
        for pair, changes in found.items()
        if pair[0] != pair[1]
    }


def analyse_rules(pipeline: Pipeline, corpus: Corpus, *, by_type: bool = False) -> RuleAnalysis:
    """Count every change in the files, automatic or manual. `by_type` counts each distinct pair once."""
    failures: list[str] = []
    pairs: Counter[Pair] = Counter()
    lines: dict[Pair, list[Line]] = defaultdict(list)
    for _, changes in corpus.each(pipeline, _changes, corpus.sources(failures), failures):
        for pair, (count, examples) in changes.items():
            pairs[pair] = 1 if by_type else pairs[pair] + count
            lines[pair] = sorted(lines[pair] + examples)[:_LINES_A_PAIR]
    if not pairs:
        raise VardError(failures[0] if failures else f"{corpus.inputs[0]}: no word is normalised; run vard batch first")
    return RuleAnalysis(Counter(dict(sorted(pairs.items()))), dict(lines), failures)


def parse_rule(text: str) -> Rule:
    """From `ie>y`, `e>` or `ie>y@end`. An underscore is a space."""
    letters, _, position = text.lower().partition("@")
    old, arrow, new = letters.replace("_", " ").partition(">")
    if not arrow or old == new or ">" in new or (position or Position.ANYWHERE) not in list(Position):
        raise VardError(f"{text} is not a rule such as ie>y, e> or ie>y@end (positions: {', '.join(Position)})")
    rule = Rule(old, new, Position(position or Position.ANYWHERE))
    rule.check()
    return rule


def shares(counts: Counter[str], most: int | None = None) -> str:
    """Such as "end (90.0%), middle (10.0%)": all in their order, or else the commonest."""
    rows = counts.most_common(most) if most else counts.items()
    return ", ".join(f"{name.replace(' ', '_') or 'edge'} ({count / counts.total():.1%})" for name, count in rows)


def rule_rows(rules: Iterable[Rule]) -> list[Row]:
    """As a profile's table holds them."""
    rows: list[Row] = [(old, new, str(position)) for old, new, position in rules]
    if any(" " in "".join(row) for row in rows):
        raise VardError("a rule with a space cannot be added, since rules work within one word")
    return rows


def add_rules(knowledge: Knowledge, rules: Iterable[Rule]) -> None:
    """The profile is not saved."""
    for row in rule_rows(rules):
        knowledge.add(Table.RULES, *row)
