"""Data goes to standard output, and everything else to standard error."""

import errno
import io
import json
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from vard.errors import VardError
from vard.progress import Progress, silent

STANDARD_STREAM = Path("-")


class PipeClosedError(Exception):
    """The program that was reading the output, such as head, has all that it wants."""


def prepare_streams() -> None:
    """Redirected output is UTF-8 everywhere; on Windows it would otherwise be a code page without ſ or ȝ."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")


@contextmanager
def _writing(stream: TextIO) -> Iterator[None]:
    """Meet a closed pipe or a full disk now, and not again while Python exits."""
    try:
        yield
        stream.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        if error.errno in (errno.EPIPE, errno.EINVAL):  # Windows gives the second
            raise PipeClosedError from None
        raise


def show(*lines: str) -> None:
    with _writing(sys.stdout):
        print(*lines, sep="\n")


def tell(message: str) -> None:
    """Work goes on even if nobody is listening."""
    if sys.stderr:
        # Once a progress bar may be showing, tqdm must move it out of the way.
        write = sys.modules["tqdm"].tqdm.write if "tqdm" in sys.modules else print
        with suppress(PipeClosedError, OSError), _writing(sys.stderr):
            write(" ".join(message.splitlines()), file=sys.stderr)


def complain(message: str) -> None:
    tell(f"vard: {message}")


def report(failures: Sequence[str]) -> int:
    """Show each failure, and give the exit status."""
    for failure in failures:
        complain(failure)
    return 1 if failures else 0


def read_input(path: Path) -> tuple[bytes, str]:
    """The contents, and the name to use in messages."""
    from vard.formats.decoding import load

    if path != STANDARD_STREAM and path.is_dir():
        raise VardError(f"{path}: this is a folder; name one file, or normalise a folder with vard batch")
    return (sys.stdin.buffer.read(), "standard input") if path == STANDARD_STREAM else (load(path), str(path))


def is_stream(path: Path) -> bool:
    """Standard output, a device or a pipe, which must not be replaced by a file."""
    return path == STANDARD_STREAM or (path.exists() and not path.is_file())


def write_output(path: Path, data: bytes, source: Path | None = None) -> None:
    """A file that this would destroy is refused if it is the source, and otherwise kept beside the new one."""
    if path == STANDARD_STREAM:
        with _writing(sys.stdout):
            sys.stdout.buffer.write(data)
    elif is_stream(path):
        path.write_bytes(data)
    else:
        from vard.corpus.single import save_data

        for notice in save_data(source, path, data):
            complain(notice)


def print_json(value: object) -> None:
    show(json.dumps(value, ensure_ascii=False, indent=2))


def print_table(rows: Iterable[Sequence[object]], alignment: str) -> None:
    """`alignment` has < or > for each column."""
    cells = [[f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = (f"{cell:{side}{width}}" for cell, side, width in zip(row, alignment, widths, strict=True))
        show("  ".join(padded).rstrip())


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Drawn only on a terminal, so that logs stay readable."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield silent
        return
    from tqdm import tqdm

    with tqdm(total=1, leave=False, miniters=0, bar_format="{percentage:3.0f}% |{bar:20}| {desc}") as bar:

        def draw(doing: str, done: float) -> None:
            bar.set_description_str(doing, refresh=False)
            bar.update(done - bar.n)

        yield draw
