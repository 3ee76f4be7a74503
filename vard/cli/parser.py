"""An argument parser whose complaints are one line."""

from argparse import ArgumentParser, ArgumentTypeError, RawDescriptionHelpFormatter
from typing import NoReturn

from vard.errors import VardError


class UsageError(VardError):
    """The command itself is wrong, whatever the files hold."""


class Parser(ArgumentParser):
    def __init__(self, program: str, description: str | None) -> None:
        # Abbreviated options would break users' scripts whenever an option is added.
        super().__init__(
            program, description=description, formatter_class=RawDescriptionHelpFormatter, allow_abbrev=False
        )

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see {self.prog} --help)")


def positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise ArgumentTypeError(f"{text} is not a whole number above 0")
    return int(text)
