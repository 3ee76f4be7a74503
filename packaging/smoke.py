"""Use a built program as a newcomer would: `python packaging/smoke.py PROGRAM`.

PROGRAM may be several words, such as `wine vard.exe`. Every step is tried, and the status is 1 if any failed.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, replace
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

OLD = "I haue receiued your letter, and am gladde to heare of it.\n"
MODERN = "I have received your letter, and am glad to hear of it.\n"
PATIENCE = 600  # seconds; a first run compiles the engine for this computer


class SmokeError(Exception):
    pass


def expect(wanted: str, given: str) -> None:
    if wanted not in given:
        raise SmokeError(f"expected {wanted!r} in {given[:500]!r}")


@dataclass
class Trial:
    program: list[str]
    folder: Path
    window_within: float

    def run(self, *arguments: str, inside: str = ".") -> str:
        command = [*self.program, *arguments]
        done = subprocess.run(command, cwd=self.folder / inside, input=b"", capture_output=True, timeout=PATIENCE)
        if done.returncode or b"Traceback" in done.stderr:
            raise SmokeError(f"status {done.returncode}: {done.stderr.decode(errors='replace')[-2000:]}")
        return done.stdout.decode()

    def write(self, name: str, text: str) -> str:
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_bytes(text.encode())
        return name

    def read(self, name: str) -> str:
        return (self.folder / name).read_text("utf-8")

    def compiled(self) -> dict[Path, int]:
        return {path: path.stat().st_mtime_ns for path in self.folder.glob("cache/compiled/*/*")}


def window(trial: Trial) -> None:
    started = time.time()
    windowed = Path(trial.program[-1]).with_name("vard-window.exe")  # what Windows's Start menu runs
    starter = replace(trial, program=[*trial.program[:-1], str(windowed)]) if windowed.exists() else trial
    starter.run("--check-window", trial.write("lettre à Zoë.txt", OLD), "window.json")
    seen = json.loads(trial.read("window.json"))
    if seen["errors"] or not seen["shown_at"] or seen["texts"] != ["lettre à Zoë.txt"] or not seen["manual"]:
        raise SmokeError(str(seen)[:2000])
    shown, ready = seen["shown_at"] - started, seen["ready_at"] - started
    print(f"The window showed after {shown:.1f} s, and had candidates after {ready:.1f} s.")
    if shown > trial.window_within:
        raise SmokeError(f"the window may take {trial.window_within} s")


def normalise(trial: Trial) -> None:
    trial.run("normalise", trial.write("letter.txt", OLD), "-o", "letter.xml")
    expect('<normalised orig="haue" auto="true">have</normalised>', trial.read("letter.xml"))
    expect(OLD, trial.run("restore", "letter.xml"))


def compiled_code_is_kept(trial: Trial) -> None:
    before = trial.compiled()
    trial.write("elsewhere/letter.txt", OLD)
    expect(MODERN, trial.run("normalise", "letter.txt", "--format", "text", inside="elsewhere"))
    if not before or trial.compiled() != before:
        raise SmokeError("the engine was compiled again")


def annotate(trial: Trial) -> None:
    expect("\treceive\tVERB\t", trial.run("annotate", trial.write("annotated.txt", OLD)))


def batch(trial: Trial) -> None:
    """A small batch would not be shared between workers."""
    for number in range(4):
        trial.write(f"corpus/{number}.txt", OLD * 10_000)
    trial.run("batch", "corpus", "normalised", "--jobs", "2", "--format", "text")
    outputs = [path.read_text("utf-8") for path in trial.folder.glob("normalised/[0-9]*")]
    if outputs != [MODERN * 10_000] * 4:
        raise SmokeError(f"wrong outputs: {[output[:80] for output in outputs]}")


def training(trial: Trial) -> None:
    corrected = 'Send me the <normalised orig="qwyshyn" auto="false">cushion</normalised> by the carrier.\n'
    trial.run("train", "./taught", trial.write("corrected.xml", corrected * 3))
    unseen = trial.write("unseen.txt", "Her qwyshyn is red.\n")
    expect("Her cushion is red.", trial.run("normalise", unseen, "--profile", "./taught", "--format", "text"))


def service(trial: Trial) -> None:
    command = [*trial.program, "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=trial.folder, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as server:
        try:
            said = server.stderr.readline().decode() if server.stderr else ""
            expect("Serving http://127.0.0.1:", said)
            connection = HTTPConnection(urlsplit(said.split()[1]).netloc, timeout=PATIENCE)
            connection.request("POST", "/v1/normalise", json.dumps({"text": OLD}), {"Content-Type": "application/json"})
            expect(MODERN.strip(), connection.getresponse().read().decode())
            connection.request("GET", "/")
            expect("<html", connection.getresponse().read().decode())
        finally:
            server.terminate()


def every_command(trial: Trial) -> None:
    """Each is imported by name, where PyInstaller cannot see it."""
    listed = trial.run("--help").replace("\r", "").partition("commands:\n")[2].partition("\n\n")[0]
    expect("normalise", listed)
    for name in (line.split()[0] for line in listed.splitlines()):
        expect(f"usage: vard {name}", trial.run(name, "--help"))


STEPS = [window, normalise, compiled_code_is_kept, annotate, batch, training, service, every_command]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", type=Path, help="a new folder to work in, which is kept")
    parser.add_argument("--window-within", type=float, default=3, metavar="SECONDS", help="default: 3")
    parser.add_argument("program", nargs="+", metavar="PROGRAM")
    args = parser.parse_args()
    program = [str(Path(word).absolute()) if Path(word).is_file() else word for word in args.program]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        trial = Trial(program, (args.folder or Path(scratch, "vard")).absolute(), args.window_within)
        trial.folder.mkdir(parents=True)
        os.environ["VARD_CACHE"] = str(trial.folder / "cache")  # so that this is a first start
        failures = 0
        for step in STEPS:
            try:
                step(trial)
                print(f"passed: {step.__name__}", flush=True)
            except (SmokeError, OSError, subprocess.TimeoutExpired) as error:
                print(f"FAILED: {step.__name__}: {error}", flush=True)
                failures += 1
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
