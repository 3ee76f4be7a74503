"""How long work tells its caller where it has got to."""

from collections.abc import Callable

# Given what is being done and the share that is finished. It may raise CancelledError to stop the work.
Progress = Callable[[str, float], None]


def silent(_doing: str, _done: float) -> None:
    return


def part_of(progress: Progress, start: float, end: float) -> Progress:
    """Report a step's own 0 to 1 as a stretch of the whole."""
    return lambda doing, done: progress(doing, start + done * (end - start))
