"""Where new lessons go against the base, so that a user can spot a slip."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from vard.pipeline.pipeline import Pipeline
from vard.profile.credit import Situation
from vard.profile.lessons import Lesson
from vard.profile.profile import Profile
from vard.profile.tables import Basis, Table

_SURPRISING = 2.3  # the base gives the form less than one time in ten
_MOST_GUESSED = 2000


class Conflict(NamedTuple):
    original: str
    taught: str
    times: int
    usual: str  # what the base makes of the original
    believed: bool  # if not, it has no effect on other texts until it is taught more often


def conflicts(pipeline: Pipeline, lessons: Iterable[Lesson]) -> list[Conflict]:
    """Those that are not believed come first, and then the most surprising."""
    taught: Counter[tuple[str, str]] = Counter()
    listed: set[str] = set()
    for (original, modern, basis), count in (row for lesson in lessons for row in lesson.rows.get(Table.EVIDENCE, ())):
        if basis in (Basis.CHOSEN, Basis.READ):
            taught[original, modern] += round(count)
        elif basis != Basis.USED:
            taught[original, modern] += 1
            listed.add(original)
    if not taught:
        return []
    credit, found = pipeline.knowledge.credit, []
    unseen = [key for key, _ in taught if key not in listed and " " not in key and not credit.usual(key)][
        :_MOST_GUESSED
    ]
    base = Pipeline(Profile(pipeline.profile.base))
    guesses = {key: readings[0] for key, readings in zip(unseen, base.readings_alone(unseen), strict=True)}
    for (original, modern), times in taught.items():
        situation = Situation(guess=guesses.get(original, ("", 0)))
        if (surprise := credit.surprise(original, modern, situation.guess)) >= _SURPRISING:
            uses = credit.usual(original)
            believed = credit.believes(original, modern, situation) or (original in listed and credit.is_word(original))
            usual = max(uses, key=uses.__getitem__, default=situation.guess[0])
            found.append((believed, -surprise, Conflict(original, modern, times, usual, believed)))
    return [conflict for *_, conflict in sorted(found)]
