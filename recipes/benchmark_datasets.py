"""The corpora that only the benchmarks use. Pulter's poems are not among them; see sources.toml."""

from fnmatch import fnmatchcase
from pathlib import PurePosixPath

from recipes import pairs
from recipes.datasets import Dataset, aligned_work
from recipes.sources import Files

_HISTNORM = {
    "DE-A": "german-anselm",
    "DE-R": "german-ridges",
    "ES": "spanish-*",
    "HU": "hungarian-*",
    "IS": "icelandic-*",
    "PT": "portuguese-*",
    "SL-B": "slovene-*-bohoric",
    "SL-G": "slovene-*-gaj",
    "SV": "swedish-*",
}
_WORD_LISTS = ("de", "es", "pt", "sl", "sv")


def _play(data: bytes) -> bytes:
    return pairs.encoded(pairs.tagged(data))


def _each_play(files: Files) -> Files:
    return {f"{PurePosixPath(path).stem}.tsv.gz": _play(data) for path, data in files.items()}


def _histnorm(files: Files) -> Files:
    made = {}
    for code in _WORD_LISTS:
        words = set(files[f"datasets/modern/combined.{code}.uniq"].splitlines(keepends=True))  # some stand twice
        made[f"words.{code}.txt.gz"] = b"".join(sorted(words))
    for name, pattern in _HISTNORM.items():
        for split in ("train", "dev"):
            parts = [files[path] for path in files if fnmatchcase(path, f"*/{pattern}.{split}.txt")]
            made[f"{name}.{split}.tsv.gz"] = pairs.encoded(pairs.lower_cased(b"\n".join(parts)))
    return made


def _unchanged(*sources: Files) -> Files:
    return {path: data for files in sources for path, data in files.items()}


DATASETS = [
    aligned_work("english/dev/latimer-sermons-1562.tsv.gz", "latimer-1562", "latimer-modern"),
    aligned_work("english/dev/milton-areopagitica-1644.tsv.gz", "milton-1644", "milton-modern"),
    aligned_work("english/dev/raleigh-guiana-1596.tsv.gz", "raleigh-1596", "raleigh-modern"),
    Dataset("english/dev/plays.tsv.gz", ("earlyprint-dev",), lambda files: b"".join(map(_play, files.values()))),
    Dataset("english/earlyprint", ("earlyprint",), _each_play),
    Dataset("histnorm", ("histnorm",), _histnorm),
    Dataset("samples/tcp", ("latimer-1562", "raleigh-1596", "malory-1485", "culpeper-1652", "milton-1644"), _unchanged),
]
