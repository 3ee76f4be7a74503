"""`nlp.add_pipe("vard")`, which sets each token's `norm_` to its modern spelling.

spaCy finds this module by its entry point, and imports it whenever it makes a pipeline. Nothing else imports it.
"""

from typing import TYPE_CHECKING, Any

from rapidfuzz.distance import Levenshtein
from spacy.language import Language
from spacy.tokens import Doc

import vard
from vard.text.spelling import BROKEN

if TYPE_CHECKING:
    from vard.api import Normaliser


class SpellingComponent:
    def __init__(self, normaliser: "Normaliser") -> None:
        self.normaliser = normaliser

    def __call__(self, doc: Doc) -> Doc:
        """The tokens stay as spaCy cut them. Norms are in lower case, as its models expect."""
        text = doc.text
        letters = list(text)  # what each character becomes
        for change in self.normaliser.normalise(text).changes:
            letters[change.start : change.end] = _aligned(change.original, change.modern.lower())
        for token in doc:
            modern = "".join(letters[token.idx : token.idx + len(token)]).strip().lower()
            if modern and modern != token.lower_:
                token.norm_ = modern
        return doc


def _aligned(original: str, modern: str) -> list[str]:
    """For each character of the original, its share of the modern form, so that *my selfe* gives *my* and *self*."""
    shares = [""] * len(original)
    unbroken = BROKEN.sub(lambda hyphen: " " * len(hyphen[0]), original)
    places = [place for place, letter in enumerate(unbroken) if not letter.isspace()]
    # Lower case may be longer, as that of İ is, and so is taken letter by letter.
    for edit in Levenshtein.opcodes([original[place].lower() for place in places], list(modern)):
        for step, letter in enumerate(modern[edit.dest_start : edit.dest_end]):
            shares[places[max(min(edit.src_start + step, edit.src_end - 1), 0)]] += letter
    return shares


def make_component(nlp: Language, name: str, profile: str | None, options: dict[str, Any]) -> SpellingComponent:
    return SpellingComponent(vard.Normaliser.load(profile, **options))


Language.factory("vard", default_config={"profile": None, "options": {}}, assigns=["token.norm"], func=make_component)
