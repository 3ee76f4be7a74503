"""Time vard phrases on the 8M words of EarlyPrint's plays, in their old spelling: python -m benchmarks.phrases

Other options, such as --lemmas, go to the command. It needs Linux or macOS.
"""

import argparse
import json
import resource
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.data import add_data_option
from vard import Normaliser
from vard.training.train import read_labelled


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_data_option(parser)
    args, options = parser.parse_known_args()
    pipeline, words = Normaliser.blank().pipeline, 0
    with TemporaryDirectory() as folder:
        for path in sorted((args.data / "english/earlyprint").glob("*.tsv.gz")):
            document = read_labelled(pipeline, path)
            words += len(document.words)
            Path(folder, path.name.replace(".tsv.gz", ".txt")).write_bytes(document.text.encode())
        started = time.perf_counter()
        command = [sys.executable, "-m", "vard", "phrases", folder, "--json", "--jobs", "1", *options]
        output = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
        elapsed, used = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN)
    peak, found = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024), json.loads(output)
    print(f"{words:,} words, {len(found):,} phrases: {', '.join(one['phrase'] for one in found[:40])}")
    print(f"{used.ru_utime + used.ru_stime:.0f} s of CPU, {elapsed:.0f} s in all, {peak / 1e6:.0f} MB at most")


if __name__ == "__main__":
    main()
