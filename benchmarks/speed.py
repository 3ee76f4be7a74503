"""Time the command line and the Python API as whole processes. Name some sections to run only those. Needs Unix."""

import argparse
import filecmp
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import cached_property
from itertools import repeat
from pathlib import Path
from xml.sax.saxutils import escape

from benchmarks.data import add_data_option
from vard import Normaliser
from vard.formats.decoding import decode
from vard.formats.labelled.pairs import read_pairs
from vard.formats.tables.cells import read_table
from vard.text.tokeniser import WordSettings

_TEI = '<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>\n{}</body></text></TEI>\n'
_LINE = "I haue more loue then thou"


def _write_plain(path: Path, folder: Path) -> int:
    document = read_pairs(read_table(decode(path.read_bytes(), path.name).text, path.name), path.name, WordSettings())
    (folder / f"{path.name.split('.')[0]}.txt").write_text(document.text, encoding="utf-8")
    return len(document.words)


class Bench:
    """The plays as plain text in a scratch folder, and a stopwatch."""

    def __init__(self, data: Path, scratch: Path) -> None:
        self.data, self.scratch, self.words = data, scratch, 0

    @cached_property
    def plain(self) -> Path:
        folder = self.scratch / "plain"
        folder.mkdir()
        # In another process, since a child's peak memory starts from its parent's.
        with ProcessPoolExecutor(1) as pool:
            self.words = sum(
                pool.map(_write_plain, sorted((self.data / "english/earlyprint").glob("*.gz")), repeat(folder))
            )
        return folder

    def run(self, name: str, *arguments: object, words: int = 0, repeats: int = 1, cache: Path | None = None) -> None:
        environment = os.environ | ({"NUMBA_CACHE_DIR": str(cache)} if cache else {})
        seconds = []
        for _ in range(repeats):
            started = time.perf_counter()
            command = [sys.executable, "-m", "vard", *map(str, arguments)]
            process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=environment)
            _, status, usage = os.wait4(process.pid, 0)
            seconds.append(time.perf_counter() - started)
            if status:
                raise SystemExit(f"{' '.join(command)} failed")
        median = statistics.median(seconds)
        rate = f", {words / median:,.0f} words a second" if words else ""
        print(f"{name}: {median:.2f} s{rate}, largest process {usage.ru_maxrss / 1000:.0f} MB", flush=True)


def start(bench: Bench) -> None:
    line = bench.scratch / "line.txt"
    line.write_text(_LINE, encoding="utf-8")
    bench.run("--help", "--help", repeats=5)
    bench.run("one line, the very first run", "normalise", line, cache=bench.scratch / "compiled")
    bench.run("one line", "normalise", line, repeats=5, cache=bench.scratch / "compiled")
    bench.run("one line, fscore", "normalise", line, "--ranker", "fscore")
    (bench.scratch / "pair.tsv").write_text("chamlet\tcamlet\n", encoding="utf-8")
    bench.run("train on one pair", "train", bench.scratch / "small", bench.scratch / "pair.tsv")


def api(_bench: Bench) -> None:
    normaliser, chance = Normaliser.load(), random.Random(0)
    words = [
        chance.choice(["vn", "dis", "ouer"]) + word + "ynge"
        for word in chance.sample(list(normaliser.pipeline.knowledge.dictionary), 300)
    ]
    calls: dict[str, Callable[[str], object]] = {
        "suggest, unseen word": normaliser.suggest,
        "suggest, unseen word, fscore": lambda word: normaliser.suggest(word, ranker="fscore"),
        "normalise, one line": lambda word: normaliser.normalise(f"{_LINE} {word}e"),
    }
    for name, call in calls.items():
        seconds = []
        for word in words:
            started = time.perf_counter()
            call(word)
            seconds.append(time.perf_counter() - started)
        print(f"{name}: median {1000 * statistics.median(seconds):.1f} ms", flush=True)


def batch(bench: Bench) -> None:
    outputs = [bench.scratch / f"jobs-{jobs}" for jobs in (2, 1)]
    for jobs, output in zip((2, 1), outputs, strict=True):
        bench.run(f"batch --jobs {jobs}", "batch", bench.plain, output, "--jobs", jobs, words=bench.words)
    names = [path.name for path in outputs[0].glob("[!.]*")]
    _, differing, missing = filecmp.cmpfiles(outputs[0], outputs[1], names, shallow=False)
    print(f"outputs that differ: {differing + missing}")
    bench.run("the same batch again", "batch", bench.plain, outputs[0])


def tei(bench: Bench) -> None:
    folder = bench.scratch / "tei"
    folder.mkdir()
    for path in bench.plain.iterdir():
        lines = "".join(f"  <l>{escape(line)}</l>\n" for line in path.read_text(encoding="utf-8").splitlines())
        (folder / f"{path.stem}.xml").write_text(_TEI.format(lines), encoding="utf-8")
    bench.run("batch, TEI", "batch", folder, bench.scratch / "tei-out", "--jobs", 2, words=bench.words)
    bench.run("batch, five TCP books", "batch", bench.data / "samples/tcp", bench.scratch / "tcp-out", "--jobs", 2)


def fscore(bench: Bench) -> None:
    output = bench.scratch / "fscore"
    bench.run("batch, fscore", "batch", bench.plain, output, "--jobs", 2, "--ranker", "fscore", words=bench.words)


def one_file(bench: Bench) -> None:
    tokens = " ".join(path.read_text(encoding="utf-8") for path in sorted(bench.plain.iterdir())).split()
    for words in (1_000_000, 5_000_000):
        (path := bench.scratch / "one-line.txt").write_text(" ".join(tokens[:words]), encoding="utf-8")
        bench.run(f"{words:,} words on one line", "normalise", path, words=words)


def train(bench: Bench) -> None:
    bench.run("train on the plays", "train", bench.scratch / "profile", bench.data / "english/earlyprint")


def main() -> None:
    sections = {section.__name__: section for section in (start, batch, tei, fscore, train, one_file, api)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=", ".join(sections))
    add_data_option(parser)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(arguments.data, Path(scratch))
        for name in arguments.sections or sections:
            sections[name](bench)


if __name__ == "__main__":
    main()
