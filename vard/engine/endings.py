"""Present-day third-person endings, for projects that follow VARD 2's habit."""

from collections.abc import Callable

_IRREGULAR = {"hath": "has", "doth": "does", "saith": "says", "seeth": "sees", "fleeth": "flees", "agreeth": "agrees"}


def modern_ending(word: str, frequency: Callable[[str], float]) -> str:
    """*maketh* gives *makes*. A word that is no verb (*teeth*, *twentieth*, *Elizabeth*) stays."""
    if word in _IRREGULAR or not word.endswith("eth") or word == "teeth":
        return _IRREGULAR.get(word, word)
    stem = word.removesuffix("eth")
    if len(stem) < 2 or not any(frequency(form) for form in (stem + "ed", stem + "ing", stem[:-1] + "ying")):
        return word
    if stem.endswith(("i", "o")):
        forms = [stem + "es", stem + "s"]
    elif stem[-1] == stem[-2] and not frequency(stem + "s") + frequency(stem + "es"):
        forms = [stem[:-1] + "s"]
    elif frequency(stem + stem[-1] + "ing") or stem.endswith(("s", "th")):
        # A verb that doubles its consonant would have done so here: hopeth is hopes, not hops.
        forms = [stem + "es"] if frequency(stem + "es") else [stem + "s"]
    else:
        forms = [stem + "es", stem + "s"]
    best = max(forms, key=frequency)
    return best if frequency(best) else word
