"""Print how one word in a sentence gets its confidence, for the example in docs/architecture.md."""

import argparse
from unittest import mock

import numpy as np

from benchmarks.accuracy import row
from vard import Normaliser
from vard.engine.context.reading import CloseReading
from vard.numerics.features import Features
from vard.numerics.network import softmax

SENTENCE = "I haue receiued your letter, and am gladde to heare of your health."
OF_TYPE = ("uses with this reading", "forward cost", "backward cost", "rough score")
IN_CONTEXT = ("lead in pair to the left", "lead in pair to the right", "lead in phrase classifier", "rough score")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("word", nargs="?", default="heare")
    parser.add_argument("sentence", nargs="?", default=SENTENCE)
    args, pipeline = parser.parse_args(), Normaliser.load().pipeline
    document, _ = pipeline.document(args.sentence), pipeline.ranker
    with mock.patch.object(CloseReading, "examine", autospec=True, side_effect=CloseReading.examine) as examine:
        analysis = pipeline.analyse(document)
    reading: CloseReading = examine.call_args.args[0]
    survey, word = reading.survey, int(np.flatnonzero(analysis.key_of == analysis.keys.index(args.word))[0])

    def show(features: Features, names: tuple[str, ...], spellings: list[str], chances: dict[str, float]) -> None:
        row("candidate", *names, "by the rough score", "by the network")
        rough = softmax(features["rough score"], np.array([len(features)]))
        for at, spelling in sorted(enumerate(spellings), key=lambda pair: -chances.get(pair[1], 0)):
            row(
                spelling,
                *(float(features[name][at]) for name in names),
                f"{rough[at]:.3f}",
                f"{chances.get(spelling, 0):.3f}",
            )

    rows, model = np.flatnonzero(survey.owner == analysis.key_of[word]), pipeline.profile.model
    assert model is not None
    features, spellings = survey.features().take(rows), survey.candidates.spellings[rows].tolist()
    priors = model.type_network.probabilities(features, np.array([len(rows)]))
    print(f"Features of a type: {len(features.names)}; in context: {len(model.word_network.features)}")
    show(features, OF_TYPE, spellings, dict(zip(spellings, priors.tolist(), strict=True)))
    if len(place := np.flatnonzero(reading.doubtful == word)):
        _, shortlist, features = reading.examine(place)
        show(features, IN_CONTEXT, [reading.lists.spellings[at] for at in shortlist], dict(analysis.readings_of(word)))


if __name__ == "__main__":
    main()
