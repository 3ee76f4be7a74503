"""Build vard's bundled models from their public sources, or lay out the corpora of the benchmarks."""

import argparse
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from recipes import benchmark_datasets
from recipes.bundling import install, install_notices
from recipes.datasets import lay_out
from recipes.english import datasets as english_datasets
from recipes.english import national, weights
from recipes.english import profile as english_profile
from recipes.folders import DOWNLOADS, PROJECT, add_data_option
from recipes.french import datasets as french_datasets
from recipes.french import profile as french_profile
from recipes.notices import notice_files
from recipes.sources import Clones, read_sources
from recipes.tagging import build as tagger
from recipes.tagging import datasets as tagging_datasets
from vard.errors import VardError, describe
from vard.profile.lessons import ANNOTATION_FOLDER
from vard.profile.profile import Profile

RESOURCES = PROJECT / "resources"


@dataclass(frozen=True)
class ProfileRecipe:
    preface: Path  # of its notice
    build: Callable[[Path], Profile]  # from the folder of corpora


PROFILES = {
    english_profile.NAME: ProfileRecipe(english_profile.PREFACE, english_profile.build),
    french_profile.NAME: ProfileRecipe(french_profile.PREFACE, french_profile.build),
}
# Each is given the folder of corpora and the English profile's, and saves to its file in the package or in --out.
WEIGHTS = {
    "gap-weights": (weights.fit_gaps, weights.GAP_FILE),
    "regularise-weights": (weights.fit_regularise, weights.REGULARISE_FILE),
    "english-spellings": (national.write_spellings, national.FILE),
}
MODELS = [*PROFILES, *WEIGHTS, tagger.NAME]  # in the order of building
TARGETS = [*MODELS, "benchmarks"]
DATASETS = [
    *english_datasets.DATASETS,
    national.VARCON,
    *french_datasets.DATASETS,
    *tagging_datasets.DATASETS,
    *benchmark_datasets.DATASETS,
]


def run(targets: Sequence[str], clones: Clones, data: Path, out: Path | None, *, fit: bool) -> None:
    sources = read_sources()
    needed = [dataset for dataset in DATASETS if any(dataset.is_for(target, sources) for target in targets)]
    lay_out(needed, sources, clones, data)
    for name in filter(targets.__contains__, PROFILES):
        recipe, folder = PROFILES[name], (out or RESOURCES) / name
        used = {key: source for key, source in sources.items() if name in source.used_for}
        notices = notice_files(recipe.preface.read_text(encoding="utf-8"), used, clones)
        if fit:
            install(recipe.build(data), folder)
        install_notices(notices, folder)
    for name in filter(targets.__contains__, WEIGHTS if fit else ()):
        print(f"Fitting {name}", flush=True)
        fit_weights, in_package = WEIGHTS[name]
        built = (out or RESOURCES) / english_profile.NAME
        path = out / in_package.name if out else in_package
        path.parent.mkdir(parents=True, exist_ok=True)
        fit_weights(data, built if (built / "profile.toml").exists() else RESOURCES / english_profile.NAME, path)
    if tagger.NAME in targets:
        folder = (out or RESOURCES) / english_profile.NAME / ANNOTATION_FOLDER
        used = {key: source for key, source in sources.items() if tagger.NAME in source.used_for}
        if fit:
            tagger.install(tagger.build(data), folder)
        install_notices(notice_files(tagger.PREFACE.read_text(encoding="utf-8"), used, clones), folder)


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m recipes", description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"{', '.join(TARGETS)} (default: every model)")
    parser.add_argument("--clones", type=Path, help="a folder of clones to read, in place of downloading")
    add_data_option(parser)
    parser.add_argument("--out", type=Path, help="a folder for the models (default: their places in the project)")
    parser.add_argument("--no-fit", action="store_true", help="stop after making the corpora and the notices")
    arguments = parser.parse_args(argv)
    if unknown := set(arguments.targets) - set(TARGETS):
        parser.error(f"there is no target {min(unknown)}; choose from {', '.join(TARGETS)}")
    clones = Clones(arguments.clones) if arguments.clones else Clones(DOWNLOADS, download=True)
    try:
        run(arguments.targets or MODELS, clones, arguments.data, arguments.out, fit=not arguments.no_fit)
    except (VardError, OSError) as error:
        sys.exit(describe(error))


if __name__ == "__main__":
    main()
