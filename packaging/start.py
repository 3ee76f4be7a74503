"""Where the built program starts. It takes the command line's arguments, and three more for setup and checking."""

import multiprocessing
import os
import sys
from pathlib import Path


def keep_libraries_private() -> None:
    """A browser or file manager that the window starts must not load our copies. A worker then finds them afresh."""
    os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"


def main() -> int:
    if sys.platform == "linux":
        keep_libraries_private()
    os.environ["NUMBA_CACHE_LOCATOR_CLASSES"] = "frozen_cache.Locator"
    os.environ["RAPIDFUZZ_IMPLEMENTATION"] = "cpp"  # or a missing library would only make it slow, and pass unseen
    multiprocessing.freeze_support()  # a worker is this program again, and goes no further
    match sys.argv[1:]:
        case ["--check-window", text, report]:
            from window_check import check_window

            return check_window(Path(text), Path(report))
        case ["--add-to-path" | "--remove-from-path" as option] if sys.platform == "win32":
            from windows_path import set_on_path

            set_on_path(Path(sys.executable).parent, wanted=option == "--add-to-path")
            return 0
    from vard.cli import main as run_command

    return run_command()


if __name__ == "__main__":
    sys.exit(main())
