"""Build the bundled profile from SCOWL and the training corpora. The same inputs give the same files."""

from collections import Counter
from pathlib import Path

from recipes.bundling import blank_profile
from recipes.english.corpus import Corpus, read_corpus
from recipes.teaching import teach_tables
from vard.profile.profile import Profile
from vard.training.fitting.ranker import fit_model

NAME = "early-modern-english"
PREFACE = Path(__file__).with_name("notice.md")
_LEAST_ATTESTED = 3


def dictionary(corpus: Corpus) -> dict[str, float]:
    """SCOWL's words and the editions' own, less the rare ones that are mostly old spellings of something else."""
    counts: Counter[str] = Counter()
    changed: Counter[str] = Counter()
    kept: Counter[str] = Counter()
    for work in corpus.works:
        if not work.is_simulated:
            counts.update(work.word_counts)
    for work in corpus.labelled.values():
        for (original, modern), count in work.pairs.items():
            (kept if original == modern else changed)[original] += count
    listed = corpus.words.weights
    attested = {
        word
        for word, count in counts.items()
        if count >= _LEAST_ATTESTED and word[:1].isalpha() and (kept[word] or word in corpus.words.rare)
    }
    return {
        word: counts[word] + listed.get(word, 0)
        for word in sorted(listed.keys() | attested)
        if changed[word] <= 3 * kept[word] or (listed.get(word, 0) > 4 and counts[word] > 20)
    }


def build(data: Path) -> Profile:
    corpus, profile = read_corpus(data), blank_profile(Path(__file__).parent)
    texts = {name: work.text for name, work in corpus.labelled.items()}
    teach_tables(profile, dictionary(corpus), corpus.lists.pairs, texts)
    profile.model = fit_model(corpus.works, corpus.lists, lambda doing, done: print(f"{done:4.0%} {doing}", flush=True))
    return profile
