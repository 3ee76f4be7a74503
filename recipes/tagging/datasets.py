"""What the English tagger learns from."""

from recipes.datasets import Dataset, aligned_work
from recipes.english import datasets as english
from recipes.sources import Files


def _joined(files: Files) -> bytes:
    return b"".join(data.rstrip() + b"\n\n" for data in files.values())


def _by_name(files: Files) -> Files:
    return {f"{path.rpartition('/')[2]}.gz": data for path, data in files.items()}


MORPHADORNER = Dataset("tagging/morphadorner", ("morphadorner-lexicon",), _by_name)
INFLECTIONS = Dataset("tagging/agid.txt.gz", ("agid",), _joined)
TREEBANKS = [Dataset(f"tagging/{name}.conllu.gz", (f"ud-english-{name}",), _joined) for name in ("ewt", "pud")]
_PLAYS = aligned_work("tagging/plays.tsv.gz", "folio-plays-to-tag", "globe-plays-to-tag")
_WORKS = {
    "bacon-advancement-1605": 100_000,
    "bacon-essays-1625": 70_000,
    "bible-1611": 200_000,
    "bunyan-pilgrim-1678": 60_000,
    "burton-anatomy-1621": 60_000,
    "culpeper-physitian-1652": 60_000,
    "hobbes-leviathan-1651": 120_000,
    "locke-treatises-1690": 60_000,
    "malory-1485": 120_000,
    "more-utopia-burnet-1684": 50_000,
    "walton-angler-1653": 40_000,
}
_MODERN = {
    "pepys-diary": 250_000,
    "hakluyt-tales": 50_000,
    "hakluyt-passage": 60_000,
    "defoe-plague-year": 60_000,
    "osborne-letters": 60_000,
    "bunyan-grace-abounding": 40_000,
    "milton-paradise-lost": 50_000,
}
# Each text to be tagged, with the most tokens to take from it.
PAIRS = {_PLAYS: 650_000} | {english.WORKS[name]: most for name, most in _WORKS.items()}
MODERN_TEXTS = {one: _MODERN[one.sources[0]] for one in english.MODERN_TEXTS if one.sources[0] in _MODERN}
DATASETS = [MORPHADORNER, INFLECTIONS, *TREEBANKS, _PLAYS]
