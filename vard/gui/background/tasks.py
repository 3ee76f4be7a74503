"""The long jobs. Each loads the profile for itself, so that the Interactive pane goes on working meanwhile."""

from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from vard import formats
from vard.corpus.batch import Batch, BatchResult, run_batch
from vard.corpus.sampling import Drawn, SampleFolder
from vard.engine.settings import Options
from vard.errors import VardError, describe
from vard.files import files_in
from vard.outputs.selection import one_of_each
from vard.pipeline.pipeline import Pipeline
from vard.profile.profile import Profile
from vard.profile.vard2_setup import SetupReport, import_setup
from vard.progress import Progress, part_of
from vard.text.labelled import UNCONFIRMED, LabelledText
from vard.training import curves, train
from vard.training.learning import Switches


class Setting(NamedTuple):
    profile: Path
    options: Options
    switches: Switches

    def pipeline(self) -> Pipeline:
        return Pipeline(Profile.load(self.profile), self.options)


class Use(StrEnum):
    NORMALISED = "normalised text"
    WORD_LIST = "modern word list"
    MODERN_TEXT = "modern text"
    RARE_LIST = "rare word list"
    FOREIGN_LIST = "foreign word list"


class Finding(NamedTuple):
    """What training would find in a file."""

    path: Path
    use: Use
    words: int | None = None
    confirmed: int | None = None
    changes: int | None = None
    problem: str = ""
    commonest: str = ""


def batch(progress: Progress, setting: Setting, *, what: Batch) -> BatchResult:
    return run_batch(setting.pipeline(), what, progress)


def survey(progress: Progress, setting: Setting, *, inputs: dict[Path, Use], reviewed: bool) -> list[Finding]:
    pipeline, findings = setting.pipeline(), []
    uses = {path: use for given, use in inputs.items() for path in files_in([given])}
    once = {*one_of_each([path for path, use in uses.items() if use is Use.NORMALISED], refusals := list[str]())}
    uses = {path: use for path, use in uses.items() if path in once or use is not Use.NORMALISED}
    if refusals and not uses:
        raise VardError(refusals[0])
    for done, (path, use) in enumerate(uses.items()):
        progress(f"Reading {path.name}", done / len(uses))
        try:
            findings.append(_finding(pipeline, path, use, reviewed))
        except (VardError, OSError) as error:
            findings.append(Finding(path, use, problem=describe(error).removeprefix(f"{path}: ")))
    return findings


def _finding(pipeline: Pipeline, path: Path, use: Use, reviewed: bool) -> Finding:
    if use in (Use.WORD_LIST, Use.RARE_LIST, Use.FOREIGN_LIST):
        return Finding(path, use, len(formats.read_word_list(path, pipeline.markup)))
    if use is Use.MODERN_TEXT:
        return Finding(path, use, len(pipeline.read(path).words))
    text = LabelledText.of(train.read_labelled(pipeline, path), reviewed=reviewed)
    confirmed = [(old, new, count) for (old, new), count in text.pairs().most_common() if new != UNCONFIRMED]
    changes = [pair for pair in confirmed if pair[0] != pair[1]]
    counts = (sum(count for _, _, count in pairs) for pairs in (confirmed, changes))
    problem = "" if confirmed else "nothing to learn: no manual decision, and nothing marked as reviewed"
    return Finding(
        path,
        use,
        len(text),
        next(counts),
        next(counts),
        problem,
        ", ".join(f"{old} → {new}" for old, new, _ in changes[:8]),
    )


def learn(progress: Progress, setting: Setting, *, material: train.Material) -> train.Training:
    pipeline = setting.pipeline()
    result = train.train(pipeline, material, setting.switches, progress)
    progress("Saving the profile", 1)
    pipeline.profile.save()
    return result


def refit(progress: Progress, setting: Setting) -> None:
    pipeline = setting.pipeline()
    pipeline.profile.fit(progress)
    pipeline.profile.save()


def measure(progress: Progress, setting: Setting, *, paths: list[Path], reviewed: bool) -> curves.Curves:
    pipeline, documents = setting.pipeline(), []
    for done, path in enumerate(paths):
        progress(f"Reading {path.name}", 0.05 * done / len(paths))
        document = train.read_labelled(pipeline, path)
        documents.append(curves.as_reviewed(document) if reviewed else document)
    return curves.measure(pipeline, documents, setting.switches, part_of(progress, 0.05, 1))


def draw(progress: Progress, setting: Setting, *, folder: SampleFolder, corpus: Path, count: int, words: int) -> Drawn:
    return folder.draw(setting.pipeline(), [corpus], count, words, progress=progress)


def import_vard2(_progress: Progress, setting: Setting, *, setup: Path) -> SetupReport:
    profile = Profile.load(setting.profile)
    report = import_setup(setup, profile)
    profile.save()
    return report
