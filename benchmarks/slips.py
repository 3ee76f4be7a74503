"""How much five slips in teaching lower accuracy on the English scoring texts.

Each kind of slip is made on the five words of its sort that are commonest in those texts, which is the worst case.
"""

import argparse
import tempfile
from collections import Counter
from collections.abc import Callable
from itertools import chain
from pathlib import Path

from benchmarks.accuracy import dev_sets, row, total
from benchmarks.data import add_data_option
from vard import Normaliser
from vard.text.labelled import JOINED, UNCONFIRMED
from vard.training.evaluation import reference_of

SLIPS = 5
SENTENCE = "It was {} that he gaue to the poore men of the towne."


def _tagged(folder: Path, words: list[str], *, reviewed: bool = False) -> Path:
    body = "\n".join(map(SENTENCE.format, words))
    for old, new in (("gaue", "gave"), ("poore", "poor"), ("towne", "town")):
        body = body.replace(f" {old}", f' <normalised orig="{old}" auto="true">{new}</normalised>')
    body = f"<?vard reviewed-from?>{body}<?vard reviewed-to?>" if reviewed else body
    (path := folder / "letter.xml").write_text(f'<text type="vard-plain">{body}</text>', encoding="utf-8")
    return path


def _chosen(pairs: list[tuple[str, str]]) -> list[str]:
    return [f'<normalised orig="{old}" auto="false">{new}</normalised>' for old, new in pairs]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_data_option(parser)
    documents = list(chain(*dev_sets(parser.parse_args().data).values()))
    base = Normaliser.load()
    pairs = sum((reference_of(document).pairs() for document in documents), Counter[tuple[str, str]]())
    ranked = [pair for pair, _ in pairs.most_common() if pair[1] not in (UNCONFIRMED, JOINED) and pair[0].isalpha()]
    old = list(dict.fromkeys(key for key, modern in ranked if key != modern))
    real = [key for key, modern in ranked if key == modern and len(key) > 2]
    commonest, middling = old[:SLIPS], old[60 : 60 + SLIPS]

    def runner_up(words: list[str]) -> list[tuple[str, str]]:
        others = ([one.modern for one in base.suggest(word)[1:] if one.modern != word] for word in words)
        return [(word, found[0]) for word, found in zip(words, others, strict=True) if found]

    def quoting(folder: Path, words: list[str]) -> Path:
        lines = (f"The printer writes {word} here, and {word} again on the next page.\n" for word in words)
        (path := folder / "essay.txt").write_text("".join(lines), encoding="utf-8")
        return path

    slips: dict[str, Callable[[Normaliser, Path, list[str]], object]] = {
        "quoted twice in modern text": lambda taught, at, words: taught.train(text=quoting(at, words)),
        "overlooked in a reviewed file": lambda taught, at, words: taught.train(_tagged(at, words, reviewed=True)),
        "kept by hand": lambda taught, at, words: taught.train(
            _tagged(at, [f"<notvariant>{w}</notvariant>" for w in words])
        ),
        "mistyped as another word": lambda taught, at, words: taught.train(
            _tagged(at, _chosen([(w, "and") for w in words]))
        ),
        "the second candidate taken": lambda taught, at, words: taught.train(_tagged(at, _chosen(runner_up(words)))),
    }
    cases = [(name, words, slip) for name, slip in slips.items() for words in (commonest, middling)]
    twice = _chosen(runner_up(real[:SLIPS])) * 2
    cases.append(("a real word changed twice", real[:SLIPS], lambda taught, at, _: taught.train(_tagged(at, twice))))
    before = total(base.pipeline, documents).accuracy
    row("slip", "words", "fall in accuracy")
    for name, words, slip in cases:
        with tempfile.TemporaryDirectory() as folder:
            slip(taught := Normaliser.load(), Path(folder), words)
        row(name, ", ".join(words), f"{before - total(taught.pipeline, documents).accuracy:.3f}")


if __name__ == "__main__":
    main()
