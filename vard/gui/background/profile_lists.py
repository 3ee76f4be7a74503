"""Looking into the profile's lists, which are too long to send to the window whole."""

import heapq
from typing import NamedTuple

from vard.engine.fscore.rules import Position, Rule, RuleSet
from vard.gui.background.workbench import Workbench
from vard.profile.tables import Row, Table
from vard.text.labelled import UNCONFIRMED
from vard.text.spelling import fold

MOST_LISTED = 1000


class Entry(NamedTuple):
    row: Row
    times: float | None = None
    origin: str = ""


def search(workbench: Workbench, table: Table, sought: str, only_own: bool) -> tuple[list[Entry], int]:
    """The closest matches first, then the user's own entries, then the commonest; and how many there are in all."""
    profile, key = workbench.pipeline.profile, fold(sought)
    own, removed = profile.table(table), profile.table(Table(f"removed-{table}"))
    imported = profile.table(Table.STOCK_VARIANTS) if table is Table.VARIANTS else {}
    inherited = profile.base.table(table) if profile.base and not only_own else {}
    rows = [
        row
        for row in inherited | imported | own
        if key in "\t".join(row) and row not in removed and (table is not Table.VARIANTS or _is_listed(row, key))
    ]

    def count(row: Row) -> float:
        return inherited.get(row, 0) + imported.get(row, 0) + own.get(row, 0)

    best = heapq.nsmallest(MOST_LISTED, rows, lambda row: (bool(key) and key not in row, row not in own, -count(row)))
    layers = {"yours": own, "imported": imported, "bundled": inherited}
    origins = (", ".join(name for name, layer in layers.items() if row in layer) for row in best)
    return list(map(Entry, best, map(count, best), origins)), len(rows)


def _is_listed(variant: Row, sought: str) -> bool:
    """How often a word stood for itself matters only to someone who looks that word up."""
    return variant[1] != UNCONFIRMED and (variant[0] != variant[1] or variant[0] == sought)


def try_rules(workbench: Workbench, word: str, draft: Row | None) -> list[str]:
    """The dictionary words that the rules make of a word, with a rule that is still being typed among them."""
    knowledge = workbench.pipeline.knowledge
    rules = knowledge.rules + ([Rule(fold(draft[0]), fold(draft[1]), Position(draft[2]))] if draft else [])
    reached = RuleSet(rules).rewrite(fold(word), knowledge.dictionary.has_prefix)
    found = sorted(filter(knowledge.dictionary.frequency, reached), key=lambda new: (len(reached[new]), new))
    return [f"{new}: {', '.join(map(str, reached[new]))}" for new in found]


def taught_by(workbench: Workbench, source_id: str) -> list[Entry]:
    """What a lesson changed in the lists."""
    lesson = workbench.pipeline.profile.lesson(source_id)
    return [
        Entry((" → ".join(row[:2]),), count, table.replace("-", " "))
        for table, rows in (lesson.rows.items() if lesson else ())
        if table not in (Table.SCORES, Table.EVIDENCE)
        for row, count in heapq.nlargest(MOST_LISTED, rows, lambda counted: counted[1])
        if table is not Table.VARIANTS or row[1] not in (UNCONFIRMED, row[0])
    ]
