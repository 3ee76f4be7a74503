"""Normalise historical spelling and keep the original in XML."""

from importlib import import_module
from typing import TYPE_CHECKING

from vard.errors import VardError

if TYPE_CHECKING:
    from vard.api import Change, Normaliser, Result

__version__ = "2.0.0.dev0"
__all__ = ["Change", "Normaliser", "Result", "VardError"]


def __getattr__(name: str) -> object:
    """The engine loads on first use, so that `vard --help` need not wait for it."""
    if name in __all__:
        return getattr(import_module("vard.api"), name)
    raise AttributeError(f"module 'vard' has no attribute {name!r}")
