"""Putting right a change that the engine should never make."""

from vard.profile.knowledge import Knowledge
from vard.profile.tables import Table
from vard.text.spelling import fold

DELIBERATE = 10  # how many passing decisions a variant is worth when the user enters it outright


def correct(knowledge: Knowledge, original: str, wrong: str, right: str) -> str:
    """Teaching `right` alone would only shift the odds for a real word, so `wrong` is barred. Says what now holds."""
    original, right = fold(original), fold(right)
    knowledge.remove(Table.VARIANTS, original, wrong)
    taught = 0 if knowledge.profile.base else knowledge.taught.get(original, {}).get(right, 0)
    knowledge.add(Table.VARIANTS, original, right, count=max(taught, DELIBERATE))
    if " " not in right and not knowledge.dictionary.frequency(right):
        knowledge.add(Table.WORDS, right)
    return f"For “{original}” the profile now {'leaves it alone' if right == original else f'gives “{right}”'}."
