"""Compiling inner loops with numba. This is the only module that uses its private names; pyproject.toml bounds it."""

import pickle
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache, IndexDataCacheFile

Function = TypeVar("Function", bound=Callable[..., object])

# Other threads run meanwhile, so the window stays alive.
_OPTIONS: dict[str, Any] = {"nogil": True, "fastmath": True, "error_model": "numpy"}


class _CheckedFiles(IndexDataCacheFile):
    """Machine code is stored with zlib's checksum, since a wrong byte in it could crash the process."""

    def _save_data(self, name: str, data: object) -> None:
        with self._open_for_write(self._data_path(name)) as file:
            file.write(zlib.compress(self._dump(data), 1))

    def _load_data(self, name: str) -> object:
        return pickle.loads(zlib.decompress(Path(self._data_path(name)).read_bytes()))


class _Cache(FunctionCache):
    """A cache that is damaged, full or read-only costs only the time to compile again."""

    def __init__(self, function: Callable[..., object]) -> None:
        super().__init__(function)
        self._cache_file.__class__ = _CheckedFiles

    def load_overload(self, sig: object, target_context: object) -> object:
        try:
            return super().load_overload(sig, target_context)
        except Exception:  # unpickling fails in many ways
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: object, data: object) -> None:
        with suppress(Exception):
            super().save_overload(sig, data)


def compiled_making_arrays(function: Function, **options: bool) -> Function:
    """Compiled on first use, and cached on disk. It does not check bounds."""
    chosen: dict[str, Any] = _OPTIONS | options
    dispatcher: Any = numba.njit(**chosen)(function)
    with suppress(RuntimeError):  # there is no folder that could hold a cache
        dispatcher._cache = _Cache(function)
    return cast(Function, dispatcher)


def compiled(function: Function) -> Function:
    """The function cannot make arrays, since `_nrt` turns off their reference counts, which cost more than the work."""
    return compiled_making_arrays(function, _nrt=False)
