"""How many decisions a simulated user needs to bring a text to 99.5% word accuracy.

    python -m benchmarks.review_queue [WORK...]

The user knows the reference spelling of the word that is served, and gives it to all the words served with it.
Nothing is learned on the way, and words that the reference leaves open or joins are not served or counted.
"""

import argparse
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.data import add_data_option
from vard.engine.settings import Options, Ranker
from vard.numerics.arrays import Indices
from vard.pipeline.pipeline import Pipeline
from vard.profile.profile import Profile
from vard.text.document import Document
from vard.text.labelled import JOINED, UNCONFIRMED, LabelledText
from vard.training import evaluation, train
from vard.training.review import review_queue

GOAL = 99.5
WORKS = ("latimer-sermons-1562", "raleigh-guiana-1596", "milton-areopagitica-1644")


def accuracies(reference: LabelledText, normalised: Document, items: Iterable[Indices]) -> Iterator[float]:
    """Before the first decision, and after each."""
    wanted = np.array(reference.moderns, object)
    given = np.array(LabelledText.of(normalised, reviewed=True).moderns, object)
    given = np.where(given == UNCONFIRMED, np.array(reference.folded(), object), given)
    counted = (wanted != UNCONFIRMED) & (wanted != JOINED) & np.append(wanted[1:] != JOINED, True)
    wrong = counted & (given != wanted)
    yield 100 - 100 * wrong.sum() / counted.sum()
    for item in items:
        if len(words := item[counted[item]]):
            # Deciding one word of a wrong join takes the join apart.
            parted = words[words + 1 < len(given)] + 1
            parted = parted[given[parted] == JOINED]
            wrong[parted] = counted[parted] & (
                np.array([reference.forms[at].lower() for at in parted]) != wanted[parted]
            )
            wrong[words] = wanted[words] != wanted[words[0]]
            yield 100 - 100 * wrong.sum() / counted.sum()


def misled(reference: LabelledText, items: Iterable[Indices]) -> int:
    """How many words are served with one whose reference spelling is not theirs."""
    wanted = np.array(reference.moderns, object)
    served = ([form for form in wanted[item] if form not in (UNCONFIRMED, JOINED)] for item in items)
    return sum(form != forms[0] for forms in served for form in forms)


def run(pipeline: Pipeline, path: Path) -> None:
    labelled = train.read_labelled(pipeline, path)
    reference = evaluation.reference_of(labelled)
    by_context, by_fscore = evaluation.undecided(labelled), evaluation.undecided(labelled)
    queue = review_queue(by_context, pipeline.apply(by_context))
    analysis = pipeline.with_options(replace(pipeline.options, ranker=Ranker.FSCORE)).apply(by_fscore)
    keys = np.where(analysis.variant, analysis.key_of, -1)
    counts = np.bincount(keys[keys >= 0])
    types = [np.flatnonzero(keys == key) for key in np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]]

    wrongly = misled(reference, map(queue.item, range(len(queue))))
    baseline = np.array(list(accuracies(reference, by_fscore, types)))
    print(f"{path.name.split('.')[0]}, {len(reference):,} words, {wrongly} wrongly served with another")
    for name, curve in [
        ("review queue", np.array(list(accuracies(reference, by_context, map(queue.item, range(len(queue))))))),
        ("fscore variants, commonest type first", baseline),
        ("the same, after the context ranker", np.array(list(accuracies(reference, by_context, types)))),
    ]:
        needed = [
            f"{np.argmax(curve >= goal):,}" if curve.max() >= goal else "never" for goal in (GOAL, baseline.max())
        ]
        print(f"  {name:40}{curve[0]:8.2f}{needed[0]:>10}{needed[1]:>16}{len(curve) - 1:10,}{curve[-1]:8.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("works", nargs="*", default=WORKS)
    add_data_option(parser)
    args, pipeline = parser.parse_args(), Pipeline(Profile.new(), Options())
    print(f"{'':42}{'start':>8}{f'to {GOAL}':>10}{'to fscore best':>16}{'in all':>10}{'end':>8}")
    for work in args.works:
        run(pipeline, args.data / f"english/dev/{work}.tsv.gz")


if __name__ == "__main__":
    main()
