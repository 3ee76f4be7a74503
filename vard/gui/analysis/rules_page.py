"""DICER's tables: each count leads to its pairs, and each pair to its examples."""

from collections import Counter
from functools import partial
from pathlib import Path

from vard.corpus.study.rules import POSITIONS, Difference, Pair, RuleAnalysis, RuleCount, rule_rows, shares
from vard.engine.fscore.rules import Position, Rule
from vard.errors import VardError
from vard.gui.analysis import tasks
from vard.gui.analysis.page import Page
from vard.gui.job_bar import JobBar
from vard.gui.session import Session
from vard.gui.tables import Column, RecordTable
from vard.gui.widgets import button, check_box, column, combo_box, label, row
from vard.profile.tables import Table
from vard.wording import counted

_PLACES = [Position.ANYWHERE, *POSITIONS]
_PAIRS_QUOTED = 100
_PAIRS: list[Column[tuple[Pair, int]]] = [
    Column("Original", lambda pair: pair[0][0]),
    Column("Modern", lambda pair: pair[0][1]),
    Column("Count", lambda pair: pair[1], ",", 7),
]


def _in_words(rule: RuleCount) -> str:
    old, new = ("a space" if side == "_" else side for side in rule.name.split(">", 1))
    return f"{old} → {new}" if old and new else f"delete {old}" if old else f"insert {new}"


class RulesPage(Page):
    def __init__(self, session: Session, job: JobBar) -> None:
        super().__init__(session, job, "A folder or a file that has been normalised", "Count")
        self._analysis, self._by_type = RuleAnalysis(Counter()), False
        self._differences: dict[str, Difference] = {}
        self.by_type = check_box("Each pair once")
        columns: list[Column[RuleCount]] = [
            Column("Rule", _in_words),
            Column("Count", lambda rule: rule.count, ",", 8),
            Column("%", lambda rule: rule.share, ".2f", 5),
            Column("Mostly", lambda rule: str(rule.top_position), width=11),
            Column("Other %", lambda rule: self._difference(rule).other_share, ".2f", 8),
            Column("Difference", lambda rule: self._difference(rule).log_likelihood, ".0f", 10),
        ]
        self.rules = RecordTable.of(columns, "Name normalised texts, and press Count")
        self.pairs = RecordTable.of(_PAIRS, "Choose a rule to see its pairs")
        self.position = combo_box("Position in the word", _PLACES)
        self.neighbours = label(role="faint", wrap=True)
        self.compare = button("Compare With…", self._compare, tip="Another folder of normalised files")
        self.add = button("Add to the Profile", self._add, tip="The chosen rules, at the chosen position")
        self.rules.on_selection(self._show_pairs)
        self.position.currentIndexChanged.connect(self._show_pairs)
        self.pairs.on_selection(self._show_examples)
        beside = column(
            row(label("Position"), self.position, grow=self.position), self.neighbours, self.pairs, grow=self.pairs
        )
        results = row(self.rules, beside, spacing=12)
        results.setStretch(0, 3)
        results.setStretch(1, 2)
        self.arrange([self.by_type], [self.compare, self.add], results)
        self._show_rules([])

    def study(self, corpus: Path) -> None:
        by_type = self.by_type.isChecked()
        self.work(corpus, partial(tasks.rules, corpus=corpus, by_type=by_type), partial(self._present, by_type))

    def _present(self, by_type: bool, analysis: RuleAnalysis) -> list[str]:
        self._analysis, self._by_type = analysis, by_type
        self._show_rules([])
        totals = {"Type": analysis.by_type, "Position": analysis.by_position, "Edit distance": analysis.by_distance}
        self.summary.setText("\n".join(f"{title}: {shares(counts)}" for title, counts in totals.items()))
        return analysis.failures

    def _compare(self) -> None:
        def present(other: RuleAnalysis) -> None:
            self._show_rules(self._analysis.compare(other))
            self.tell_of(other.failures)

        if folder := self.chooser.folder("Normalised Files to Compare With"):
            self.job.start(partial(tasks.rules, corpus=folder, by_type=self._by_type), present)

    def _difference(self, rule: RuleCount) -> Difference:
        return self._differences.get(rule.name) or Difference(rule.name, rule.count, rule.share, 0, 0, 0)

    def _show_rules(self, differences: list[Difference]) -> None:
        self._differences, rules = {one.name: one for one in differences}, self._analysis.rules
        for place in (4, 5):
            self.rules.setColumnHidden(place, not differences)
        self.rules.rows.show(sorted(rules, key=lambda rule: -self._difference(rule).log_likelihood))
        self.compare.setEnabled(bool(rules))

    def _chosen(self) -> list[Rule]:
        return [Rule(rule.old, rule.new, _PLACES[self.position.currentIndex()]) for rule in self.rules.selected()]

    def _show_pairs(self) -> None:
        chosen = self._chosen()
        rule = self._analysis.narrowed(chosen[0]) if chosen else RuleCount("", "")
        sides = {"At": rule.positions, "Letter before": rule.before, "Letter after": rule.after}
        self.neighbours.setText("\n".join(f"{title}: {shares(counts, 3)}" for title, counts in sides.items() if counts))
        self.neighbours.setVisible(bool(rule.count))
        self.pairs.rows.show(rule.pairs.most_common())
        self.add.setEnabled(bool(chosen))

    def _show_examples(self) -> None:
        pairs = (self.pairs.selected() or self.pairs.rows.records)[:_PAIRS_QUOTED]
        self.examples.rows.show(line for pair, _ in pairs for line in self._analysis.lines[pair])

    def _add(self) -> None:
        try:
            rows = rule_rows(self._chosen())
        except VardError as error:
            self.session.fail(error)
        else:
            self.session.change_rows(Table.RULES, [], rows)
            self.session.tell(f"Added {counted(len(rows), 'rule')}, for the F-score ranker to use.")
