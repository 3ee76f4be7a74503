"""The command line: argument parsing and printing only.

To add a command, write a module here with `add_arguments(parser)` and `run(args)`, which returns the exit status,
and name it in `COMMANDS`. Its docstring is its help. Only the module of the command that is run is imported.
"""

import glob
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from vard.cli import console
from vard.cli.parser import Parser, UsageError
from vard.errors import VardError, describe

COMMANDS = {
    "normalise": "normalise one file, to standard output",
    "annotate": "add sentences, parts of speech and lemmas to one file",
    "batch": "normalise a folder of files",
    "train": "teach a profile from normalised files",
    "evaluate": "measure accuracy against normalised files",
    "curve": "choose a threshold from precision and recall on held-out text",
    "correct": "stop a profile from making one wrong change",
    "suggest": "list the candidates for one word",
    "restore": "get the source back from a tagged file",
    "merge": "combine several people's decisions on one text",
    "sample": "draw random passages to normalise by hand",
    "rules": "count the character edits in normalised files (DICER)",
    "report": "describe the changes to a corpus in a web page",
    "search": "find the old spellings of a modern word",
    "phrases": "list the multi-word units of a corpus",
    "names": "list the names of a corpus with their variants",
    "regularise": "give each word one spelling, with no dictionary",
    "serve": "answer programs over HTTP, and take files in a web page",
    "export-profile": "write a profile as one file, to send to a colleague",
    "import-profile": "make a profile from such a file, or merge it into one",
    "import-setup": "make a profile from a VARD 2 setup folder",
    "clui": "run a batch with VARD 2's arguments and folder names",
}
_ALIASES = {"normalize": "normalise"}
_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command. The status is 0 if all was done, 1 if some input failed, and 2 for wrong usage."""
    console.prepare_streams()
    # threadpoolctl cannot reach macOS's BLAS, which reads this as it loads.
    os.environ.setdefault("VECLIB_MAXIMUM_THREADS", "1")
    try:
        return _run(_typed() if arguments is None else list(arguments))
    except console.PipeClosedError:
        return 0
    except (VardError, OSError) as error:
        console.complain(describe(error))
        return 2 if isinstance(error, UsageError) else 1
    except MemoryError:
        console.complain("there is not enough memory; close other programs or split the input")
        return 1
    except KeyboardInterrupt:
        console.complain("interrupted")
        return _INTERRUPTED


def _typed() -> list[str]:
    """Windows's shells leave * and ? for the program to expand. A bracket there is part of a name."""
    if sys.platform != "win32":
        return sys.argv[1:]
    arguments = []
    for typed in sys.argv[1:]:
        found = glob.glob(typed.replace("[", "[[]")) if "*" in typed or "?" in typed else []  # noqa: PTH207
        arguments += sorted(found) or [typed]
    return arguments


def _run(arguments: list[str]) -> int:
    name = _ALIASES.get(arguments[0], arguments[0]) if arguments else ""
    if name in COMMANDS:
        module, program, arguments = name.replace("-", "_"), f"vard {name}", arguments[1:]
    else:
        module, program = "app", "vard"
    command = import_module(f"vard.cli.{module}")
    parser = Parser(program, command.__doc__)
    command.add_arguments(parser)
    return int(command.run(parser.parse_intermixed_args(arguments)))
