"""Building the English tagger: a first one from the treebanks, then early modern text tagged with its help."""

import gzip
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from recipes.tagging import datasets, nupos, texts
from recipes.tagging.dictionary import Dictionary, inflections, read_lexicon
from recipes.tagging.teachers import Teachers
from recipes.tagging.trigrams import Trigrams
from vard import formats
from vard.annotation.settings import AnnotationSettings
from vard.annotation.tagger import VERSION, Tagger
from vard.corpus.workers import collector_paused
from vard.files import write_atomically
from vard.formats.annotated.conllu import tagged_sentences
from vard.numerics import packing
from vard.profile.lessons import ANNOTATION_SETTINGS
from vard.profile.taggers import TAGGER_FILE, read_settings
from vard.text.annotation import Word
from vard.text.tokeniser import WordSettings
from vard.training.fitting.tagger import fit_tagger

NAME = "english-tagger"
FOLDER = Path(__file__).parent
PREFACE = FOLDER / "notice.md"


def _text(path: Path) -> str:
    return gzip.decompress(path.read_bytes()).decode("utf-8-sig", "replace")


def _treebank(path: Path, settings: AnnotationSettings) -> Iterator[list[Word]]:
    """With contractions in the words that the profile gives them."""
    for sentence in tagged_sentences(formats.read(path, WordSettings(), formats.MarkupSettings())):
        words: list[Word] = []
        for token in sentence:
            forms = settings.words_of(token.original.replace("’", "'"))
            forms = forms if len(forms) == len(token.words) else [word.form for word in token.words]
            words += [word._replace(form=form) for word, form in zip(token.words, forms, strict=True)]
        yield words


def _listed(dictionary: Dictionary, inflected: Dictionary, tags: Sequence[str]) -> Counter[Word]:
    listed, known = Counter[Word](), {*tags, *map(nupos.possessive_of, tags)}
    for source in (dictionary, inflected):
        for key, uses in source.items():
            had = {tag for tag, _ in dictionary.get(key, ())} if source is inflected else set()
            for (tag, lemma), count in uses.items():
                if tag in known and tag not in had:
                    listed[_finished([Word(key, lemma, nupos.choices(tag, key)[0], tag)])[0]] += count
    return listed


def _finished(words: Sequence[Word]) -> list[Word]:
    """With the treebanks' kind of lemma. NUPOS marks a possessive on its noun, and so the ending has no tag."""
    done = [
        word if (lemma := nupos.as_in_treebanks(*word)) == word.lemma else word._replace(lemma=lemma) for word in words
    ]
    for at, word in enumerate(words):
        if word.xpos == nupos.POSSESSIVE:
            done[at] = word._replace(xpos="", lemma="'s")
            if at:
                done[at - 1] = done[at - 1]._replace(xpos=nupos.possessive_of(done[at - 1].xpos))
    return done


def build(data: Path) -> Tagger:
    sentences, listed = training_material(data)
    print("Fitting the tagger", flush=True)
    return fit_tagger(sentences, listed=listed)


@collector_paused()
def training_material(data: Path) -> tuple[list[list[Word]], Counter[Word]]:
    """Tagged sentences, and the counts of the word lists."""
    settings = read_settings(FOLDER / ANNOTATION_SETTINGS)
    morphadorner = data / datasets.MORPHADORNER.path
    dictionary = read_lexicon(_text(morphadorner / "emelexicon.lex.gz"), settings)
    inflected: Dictionary = defaultdict(Counter)
    for form, tag, lemma in inflections(_text(data / datasets.INFLECTIONS.path)):
        inflected[form][tag, lemma] = 1
    trigrams = Trigrams(_text(morphadorner / "emetransmat.mat.gz"), dictionary, inflected)
    teachers, listed = Teachers(trigrams, dictionary, inflected), _listed(dictionary, inflected, trigrams.tags)

    print("Fitting a tagger to the treebanks", flush=True)
    gold = [sentence for one in datasets.TREEBANKS for sentence in _treebank(data / one.path, settings)]
    sentences = list(map(_finished, teachers.with_nupos(gold)))
    modern_tagger = fit_tagger(sentences, listed=listed)

    totals = {key: uses.total() for key, uses in dictionary.items()}
    common = {key for key, total in totals.items() if total > 200 + 20 * totals.get(key.capitalize(), total)}

    def is_word(key: str) -> bool:
        return any(own in dictionary or own in inflected for own in (key, key.capitalize()))

    for dataset, most in (datasets.PAIRS | datasets.MODERN_TEXTS).items():
        print(f"Tagging {dataset.path}", flush=True)
        text = _text(data / dataset.path)
        is_pairs = dataset in datasets.PAIRS
        items = texts.from_pairs(text, settings, is_word) if is_pairs else texts.from_modern_text(text, settings)
        chosen = texts.with_telling_capitals(texts.sentences_of(items, settings, most, is_word), common)
        sentences += texts.some_as_manuscript(map(_finished, teachers.tagged(chosen, modern_tagger)))
    return sentences, listed


def install(tagger: Tagger, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    write_atomically(folder / TAGGER_FILE, packing.pack(tagger, VERSION))
    write_atomically(folder / ANNOTATION_SETTINGS, (FOLDER / ANNOTATION_SETTINGS).read_bytes())
