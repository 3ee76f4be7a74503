"""What the English models learn from."""

from pathlib import PurePosixPath

from recipes.datasets import Dataset, aligned_work, plain_text
from recipes.sources import Files

_WORKS = {
    "bacon-advancement-1605": ("bacon-advancement-1605", "bacon-advancement-modern"),
    "bacon-essays-1625": ("bacon-essays-1625", "bacon-essays-modern"),
    "bible-1611": ("bible-1611", "bible-1769"),
    "bunyan-pilgrim-1678": ("bunyan-1678", "bunyan-modern"),
    "burton-anatomy-1621": ("burton-1621", "burton-modern"),
    "cavendish-blazing-1668": ("cavendish-1668", "cavendish-modern"),
    "culpeper-physitian-1652": ("culpeper-1652", "culpeper-modern"),
    "hobbes-leviathan-1651": ("hobbes-1651", "hobbes-modern"),
    "locke-treatises-1690": ("locke-1690", "locke-modern"),
    "malory-1485": ("malory-1485", "malory-modern"),
    "more-utopia-burnet-1684": ("more-1684", "more-modern"),
    "shakespeare-folio-1623": ("folio-1623", "globe-shakespeare"),
    "tyndale-1530": ("tyndale-1530", "bible-1769"),  # a later translation, but one that keeps most of his words
    "walton-angler-1653": ("walton-1653", "walton-modern"),
}
# None is an edition of a training work, which would leak into the held-out folds.
_MODERN_TEXTS = (
    "defoe-plague-year",
    "defoe-moll-flanders",
    "jonson-discoveries",
    "bunyan-grace-abounding",
    "fielding-tom-jones",
    "milton-paradise-lost",
    "swift-gulliver",
    "pepys-diary",
    "osborne-letters",
    "hakluyt-tales",
    "hakluyt-passage",
)


def _in_utf8(files: Files) -> Files:
    return {PurePosixPath(path).name: data.decode("latin-1").encode() for path, data in files.items()}


WORKS = {name: aligned_work(f"english/train/{name}.tsv.gz", *sources) for name, sources in _WORKS.items()}
MODERN_TEXTS = [plain_text(f"english/modern-text/{name}.txt.gz", name) for name in _MODERN_TEXTS]
SCOWL = Dataset("english/scowl", ("scowl",), _in_utf8)
LATIN = Dataset("latin/words.txt.gz", ("morphadorner",), lambda files: b"".join(files.values()))
DATASETS = [*WORKS.values(), *MODERN_TEXTS, SCOWL, LATIN]
