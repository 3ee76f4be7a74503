"""The short lists in `lists/`, written for this project and model-labelled."""

from pathlib import Path


def listed_lines(name: str) -> list[str]:
    lines = (Path(__file__).parent / "lists" / name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def listed_words(name: str) -> list[str]:
    return [word for line in listed_lines(name) for word in line.split()]


def listed_spellings(name: str) -> dict[str, list[str]]:
    """From lines of the form `modern: spelling spelling`."""
    return {modern: spellings.split() for modern, spellings in (line.split(": ") for line in listed_lines(name))}
