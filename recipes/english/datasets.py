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
    "harrison-description-1587": ("harrison-1587", "harrison-modern"),
    "hobbes-leviathan-1651": ("hobbes-1651", "hobbes-modern"),
    "locke-treatises-1690": ("locke-1690", "locke-modern"),
    "malory-1485": ("malory-1485", "malory-modern"),
    "more-utopia-burnet-1684": ("more-1684", "more-modern"),
    "shakespeare-folio-1623": ("folio-1623", "globe-shakespeare"),
    "stow-survey-1598": ("stow-1598", "stow-modern"),
    "tyndale-1530": ("tyndale-1530", "bible-1769"),  # a later translation, but one that keeps most of his words
    "walton-angler-1653": ("walton-1653", "walton-modern"),
}
# None is an edition of a training work, which would leak into the held-out folds.
# Those that are marked are of 1700 to 1850, and bring the words of kitchens, farms, ships, law and trade.
_MODERN_TEXTS = {
    "defoe-plague-year": True,
    "defoe-moll-flanders": True,
    "jonson-discoveries": False,
    "bunyan-grace-abounding": False,
    "fielding-tom-jones": True,
    "milton-paradise-lost": False,
    "swift-gulliver": True,
    "pepys-diary": False,
    "osborne-letters": False,
    "hakluyt-tales": False,
    "hakluyt-passage": False,
    "bland-documents": False,
    "eaton-dictionary": True,
    "blackstone-commentaries": True,
    "cobbett-rural-rides": True,
    "boswell-johnson": True,
    "dana-two-years": True,
    "darwin-beagle": True,
    "austen-emma": True,
    "defoe-crusoe": True,
    "franklin-autobiography": True,
    "federalist": True,
    "smith-wealth": True,
}


def _in_utf8(files: Files) -> Files:
    return {PurePosixPath(path).name: data.decode("latin-1").encode() for path, data in files.items()}


def _joined(files: Files) -> bytes:
    return b"".join(files.values())


WORKS = {name: aligned_work(f"english/train/{name}.tsv.gz", *sources) for name, sources in _WORKS.items()}
MODERN_TEXTS = [plain_text(f"english/modern-text/{name}.txt.gz", name) for name in _MODERN_TEXTS]
EARLY_TEXTS, LATE_TEXTS = (
    [text for text in MODERN_TEXTS if _MODERN_TEXTS[text.sources[0]] is late] for late in (False, True)
)
TOWNS = Dataset("english/towns.csv.gz", ("geonames",), _joined)
LEXICON = Dataset("english/lexicon.tsv.gz", ("morphadorner-names",), _joined)
SCOWL = Dataset("english/scowl", ("scowl",), _in_utf8)
LATIN = Dataset("latin/words.txt.gz", ("morphadorner",), _joined)
DATASETS = [*WORKS.values(), *MODERN_TEXTS, SCOWL, TOWNS, LEXICON, LATIN]
