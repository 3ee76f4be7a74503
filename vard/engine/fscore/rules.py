"""Character edit rules (thesis 4.2.1)."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import NamedTuple

from vard.errors import VardError

MOST_RULES_A_WORD = 4
_PATTERN_SIGNS = frozenset("$*+?|\\()[]{},;")


class Position(StrEnum):
    START = "start"
    SECOND = "second"
    MIDDLE = "middle"
    PENULTIMATE = "penultimate"
    END = "end"
    ANYWHERE = "anywhere"

    def admits(self, before: int, after: int) -> bool:
        """Whether a rule may apply with so many letters on each side of it."""
        match self:
            case Position.START:
                return before == 0
            case Position.SECOND:
                return before == 1
            case Position.MIDDLE:
                # Algorithm 4.2.5 counts what is both second and penultimate as the middle.
                return min(before, after) > 1 or before == after == 1
            case Position.PENULTIMATE:
                return after == 1
            case Position.END:
                return after == 0
            case Position.ANYWHERE:
                return True


class Rule(NamedTuple):
    """Either side may be empty, for an insertion or a deletion."""

    old: str
    new: str
    position: Position

    def check(self) -> None:
        """Refuse one that was written as a pattern. A caret is a sign of raised letters, but never begins a word."""
        starts_raised = self.old.startswith("^") and self.position is Position.START
        if starts_raised or _PATTERN_SIGNS.intersection(self.old + self.new):
            raise VardError(f"the rule {self} can never match: give plain letters, and say where by the position")

    def __str__(self) -> str:
        if self.old and self.new:
            return f"{self.old} → {self.new} ({self.position})"
        return f"{'delete' if self.old else 'insert'} {self.old or self.new} ({self.position})"


class RuleSet:
    def __init__(self, rules: Iterable[Rule]) -> None:
        self.rules = sorted(set(rules))
        self._by_first_letter: dict[str, list[Rule]] = defaultdict(list)
        for rule in self.rules:
            self._by_first_letter[rule.old[:1]].append(rule)

    def rewrite(self, word: str, has_prefix: Callable[[str], bool]) -> dict[str, tuple[Rule, ...]]:
        """Every respelling that stays within a trie, with the fewest rules that make it.

        The word is read once from left to right, so rules never overlap, and each place keeps each trie
        prefix once, so the work is bounded by the trie and not by the ways of combining rules.
        """
        reached: list[dict[str, tuple[Rule, ...]]] = [{} for _ in range(len(word) + 1)]
        reached[0][""] = ()

        def advance(at: int, new: str, to: int, step: tuple[Rule, ...]) -> None:
            target = reached[to]
            for prefix, used in list(reached[at].items()):
                longer, count = prefix + new, len(used) + len(step)
                if (
                    count <= MOST_RULES_A_WORD
                    and has_prefix(longer)
                    and (longer not in target or count < len(target[longer]))
                ):
                    target[longer] = used + step

        for at in range(len(word) + 1):
            letter = word[at : at + 1]
            for first_letter in ("", letter) if letter else ("",):
                for rule in self._by_first_letter.get(first_letter, ()):
                    end = at + len(rule.old)
                    if word.startswith(rule.old, at) and rule.position.admits(at, len(word) - end):
                        advance(at, rule.new, end, (rule,))
            if letter:
                advance(at, letter, at + 1, ())
        return {result: used for result, used in reached[-1].items() if used}
