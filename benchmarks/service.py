"""Twenty clients at once on vard serve, and its memory round by round: python -m benchmarks.service"""

import argparse
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import psutil  # type: ignore[import-untyped]

from benchmarks.data import add_data_option
from vard import Normaliser
from vard.training.train import read_labelled

CLIENTS, ROUNDS, PLAYS, PASSAGES, CHARACTERS = 20, 8, 20, 5, 5000
VARD = [sys.executable, "-m", "vard"]


def passages(data: Path) -> list[str]:
    pipeline = Normaliser.blank().pipeline
    plays = (read_labelled(pipeline, path).text for path in sorted(data.glob("english/earlyprint/*.tsv.gz"))[:PLAYS])
    return [play[part * CHARACTERS : (part + 1) * CHARACTERS] for play in plays for part in range(PASSAGES)]


def by_the_command_line(texts: list[str]) -> list[str]:
    with TemporaryDirectory() as given, TemporaryDirectory() as made:
        for number, text in enumerate(texts):
            Path(given, f"{number}.txt").write_bytes(text.encode())
        subprocess.run([*VARD, "batch", given, made, "--format", "text", "-j1"], check=True, capture_output=True)
        return [Path(made, f"{number}.txt").read_bytes().decode() for number in range(len(texts))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_data_option(parser)
    texts = passages(parser.parse_args().data)
    wanted = by_the_command_line(texts)
    with subprocess.Popen([*VARD, "serve", "--port", "0"], stderr=subprocess.PIPE, text=True) as server:
        try:
            (address,) = re.findall(r"http://\S+", server.stderr.readline() if server.stderr else "")
            process = psutil.Process(server.pid)
            with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
                for number in range(1, ROUNDS + 1):
                    started, before = time.perf_counter(), sum(process.cpu_times()[:2])
                    with ThreadPoolExecutor(CLIENTS) as pool:
                        answers = pool.map(lambda text: client.post("v1/normalise", json={"text": text}), texts)
                    same = sum(answer.json()["text"] == own for answer, own in zip(answers, wanted, strict=True))
                    print(
                        f"round {number}: {same} of {len(texts)} as the command line; "
                        f"{sum(process.cpu_times()[:2]) - before:.1f} s of CPU, {time.perf_counter() - started:.1f} s; "
                        f"{process.memory_info().rss / 1e6:.0f} MB"
                    )
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
