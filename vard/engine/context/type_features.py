"""The evidence for a candidate that does not depend on the document."""

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cpdist

from vard.engine import tuning
from vard.engine.context.generation import Generated
from vard.engine.context.model import Components
from vard.engine.spelling.categories import Category, Flags
from vard.engine.spelling.rare_words import structure
from vard.engine.spelling.trie import parts_of
from vard.engine.spelling.vocabulary import Vocabulary
from vard.numerics.arrays import Floats, Indices, per_run, starts_of
from vard.numerics.features import Features
from vard.numerics.ngrams import letter_costs

_MARKS = ("spaces", "hyphens", "apostrophes", "possessive endings")


def type_features(components: Components, generated: Generated, foreignness: Floats, categories: Flags) -> Features:
    """A row for each candidate. The rough score serves even with little training. Counts are given as logarithms."""
    sizes, totals, texts, numbers, count, nearness, forward, ngrams, _, backward = generated
    vocabulary, spellings = components.vocabulary, texts.tolist()
    own = np.repeat(starts_of(sizes)[:-1], sizes)  # for each row, that of the word itself
    is_self, total = own == np.arange(len(own)), np.repeat(totals, sizes)
    share = np.log((count + 0.02) / (total + 0.2))

    frequency, listed = np.log1p(vocabulary.counts[numbers]), np.log1p(vocabulary.listed[numbers])
    rarest, rarest_listed, marks = _parts(spellings, numbers, vocabulary)
    known = (rarest > 0) | (rarest_listed > 0)
    length = np.array(list(map(len, spellings)))
    letters = letter_costs(components.letters, spellings)

    word, name = components.rare_words.grades(list(map(vocabulary.language.stem, spellings)))
    grades = Features.of(
        {"grade as a word": word, "grade as a name": name},
        {"is a rare word": word > 0, "is a name": name > 0, "is above the lowest grade": word > 1},
    )
    if components.categories:
        listed_as = (Category.FORENAME, Category.PLACE, Category.NAME)
        grades = Features.of(
            grades, {f"is listed as a {each.name.lower()}": each.within(categories) for each in listed_as}
        )
    parts = structure(components.trie, spellings)

    # Backward rules from few pairs find every change surprising.
    trust = 1 / (1 + (tuning.ENOUGH_PAIRS / max(len(components.pairs.counts), 1)) ** 2)
    surprise = (1 - trust / 3) * (ngrams + forward) + trust * backward + nearness
    guess = 0.5 * rarest + 3 * known - 0.4 * surprise - 2 * marks["spaces"]
    guess = (guess - per_run(np.maximum, guess, sizes)).clip(-20)
    rough = np.log((count + np.exp(guess)) / (total + 1)) + 3
    contests = {
        "rough score": rough,
        "guess": guess,
        "unit n-grams": -ngrams,
        "forward rules": -forward,
        "backward rules": -backward,
        "letter n-grams": -letters,
        "unit over letter n-grams": letters - ngrams,
        "frequency": frequency,
        "nearness": -nearness,
    }
    return Features.of(
        {"rough score": rough.clip(-14)},
        {f"lead in {contest}": _lead(score, sizes).clip(-20, 20) for contest, score in contests.items()},
        {
            "is the word itself": is_self,
            "uses with this reading": np.log1p(count),
            "uses of the original": np.log1p(total),
            "share of uses": share,
            "share of uses unchanged": share[own],
            "original was seen": total > 0,
            "reading was seen": count > 0,
            "forward cost": forward,
            "log forward cost": np.log1p(forward),
            "backward cost": backward.clip(0, 25),
            "log backward cost": np.log1p(backward),
            "unit cost a letter": ngrams / (length[own] + 1),
            "is beyond the rules": forward >= tuning.WORST_COST,
            "letter cost a letter": letters / (length + 1),
            "distance to a known spelling": nearness,
            "frequency": frequency,
            "listing": listed,
            "is listed": listed > 0,
            "frequency of rarest part": rarest,
            "listing of rarest part": rarest_listed,
            "is made of known words": known,
            "stability": components.pairs.stability(spellings),
        },
        Features(_MARKS, marks.values - marks.values[own]).renamed("{} added"),
        {
            "has a mark": marks.values.any(axis=1),
            "edit distance": cpdist(texts[own].tolist(), spellings, scorer=Levenshtein.distance).clip(0, 6),
            "length of the original": np.log(length[own].clip(1)),
            "letters added": (length - length[own]).clip(-5, 5),
            "original's frequency": frequency[own],
            "original's frequency of rarest part": rarest[own],
            "original's listing of rarest part": rarest_listed[own],
            "original's forward cost": forward[own],
            "original's backward cost": backward[own],
        },
        grades,
        grades.take(own).renamed("original's {}"),
        parts,
        parts.take(own).renamed("original's {}"),
        {
            "foreignness": np.repeat(foreignness, sizes),
            "least backward cost of a word": per_run(
                np.minimum, np.where(known & ~is_self, backward, tuning.WORST_COST), sizes
            ).clip(0, 20),
        },
    )


def _parts(spellings: list[str], numbers: Indices, vocabulary: Vocabulary) -> tuple[Floats, Floats, Features]:
    """The log count and listing of each spelling's rarest part, and its spaces, hyphens and apostrophes."""
    counts, listed = vocabulary.counts[numbers], vocabulary.listed[numbers]
    marks = np.zeros((len(spellings), len(_MARKS)), np.float32)
    rows = [row for row, spelling in enumerate(spellings) if not spelling.isalpha()]
    if rows:
        stems = [vocabulary.language.stem(spellings[row]) for row in rows]
        marks[rows] = [
            (stem.count(" "), stem.count("-"), "'" in stem, stem != spellings[row])
            for row, stem in zip(rows, stems, strict=True)
        ]
        # A contraction is no word merely because its pieces are.
        parts = [[stem] if "'" in stem else parts_of(stem) or [stem] for stem in stems]
        found = vocabulary.find([part for word in parts for part in word])
        firsts = starts_of(np.array(list(map(len, parts))))[:-1]
        for whole, table in ((counts, vocabulary.counts), (listed, vocabulary.listed)):
            whole[rows] = np.maximum(whole[rows], np.minimum.reduceat(table[found], firsts))
    return np.log1p(counts), np.log1p(listed), Features(_MARKS, marks.clip(0, 2))


def _lead(scores: Floats, sizes: Indices) -> Floats:
    """Each score less that of its best rival."""
    best = per_run(np.maximum, scores, sizes)
    leading = scores == best
    second = per_run(np.maximum, np.where(leading, best - 20, scores), sizes)
    tied = per_run(np.add, leading.astype(np.float32), sizes) > 1
    return scores - np.where(leading & ~tied, second, best)
