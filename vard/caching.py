"""Remembering a method's results."""

import weakref
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, TypeVar, cast

Method = TypeVar("Method", bound=Callable[..., object])


def memoised(method: Method, size: int | None) -> Method:
    """A cache for an object to keep on itself.

    It holds the object weakly. A cycle would keep a whole model in memory until the collector next ran, which
    large arrays do nothing to hasten.
    """
    bound: Any = method
    return cast(Method, lru_cache(size)(partial(bound.__func__, weakref.proxy(bound.__self__))))
