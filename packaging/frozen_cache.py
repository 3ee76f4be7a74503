"""Where the built program keeps the machine code that numba compiles for this computer.

numba's own choice follows the source file's path, which here is relative, and the executable, of which Windows has two.
It would compile everything again in each new working folder, and after each change between window and command line.
"""

from collections.abc import Callable

from numba.core.caching import UserWideCacheLocator

from vard.files import cache_folder, resource


class Locator(UserWideCacheLocator):
    def __init__(self, function: Callable[..., object], source: str) -> None:
        super().__init__(function, source)  # type: ignore[no-untyped-call]
        self._folder = cache_folder("compiled") / function.__module__

    def get_cache_path(self) -> str:
        return str(self._folder)

    def get_source_stamp(self) -> str:
        """Each build has its own, so an upgrade never runs the last version's code."""
        return resource("build-id.txt").read_text("ascii")
