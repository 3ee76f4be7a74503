"""Present-day third-person endings, for projects that follow VARD 2's habit."""

from collections.abc import Callable

_IRREGULAR = {"hath": "has", "doth": "does", "doeth": "does", "saith": "says", "sayeth": "says", "goeth": "goes"}


def modern_ending(word: str, frequency: Callable[[str], float]) -> str:
    """*maketh* gives *makes*. A word that is no verb (*teeth*, *twentieth*, *Elizabeth*) stays."""
    if word in _IRREGULAR or not word.endswith("eth"):
        return _IRREGULAR.get(word, word)
    stem = word.removesuffix("eth")
    if len(stem) < 2 or not (frequency(stem + "ed") or frequency(stem + "ing") or frequency(stem + "eing")):
        return word[:-2] + "s" if stem.endswith("i") and frequency(stem[:-1] + "ying") else word
    forms = [stem + "es"]
    doubled = stem[-1] == stem[-2]
    # One consonant after one short vowel would have been doubled: hopeth is hopes, hoppeth is hops.
    if (
        not frequency(stem + "es")
        or not frequency(stem + "e")
        or frequency(stem + "s") > 5 * frequency(stem + "es") > 0
    ):
        forms += [] if frequency(stem + stem[-1] + "ing") and frequency(stem + "es") else [stem + "s"]
    if doubled and not frequency(stem + "s") and not frequency(stem + "es"):
        forms.append(stem[:-1] + "s")
    best = max(forms, key=frequency)
    return best if frequency(best) else word
