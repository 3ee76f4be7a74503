"""Nested records of arrays and word lists as one `.npz` file. Nothing is pickled, since users exchange profiles."""

import io
import zipfile
from collections.abc import Iterator
from pathlib import Path
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

Record = TypeVar("Record")
_FRACTIONS = (1, 2, 16, 64)


def pack(record: object, version: int) -> bytes:
    """The same record always gives the same bytes."""
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, array in [("version", np.array(version)), *_flatten("model", type(record), record)]:
            data = io.BytesIO()
            np.save(data, array, allow_pickle=False)
            archive.writestr(zipfile.ZipInfo(f"{name}.npy"), data.getvalue(), zipfile.ZIP_DEFLATED)
    return out.getvalue()


def unpack(kind: type[Record], path: Path, version: int) -> Record | None:
    """None if the file is of another version."""
    with np.load(path, allow_pickle=False) as file:
        if file["version"] != version:
            return None
        record: Record = _restore("model", kind, dict(file))
    return record


def _flatten(name: str, kind: Any, value: Any) -> Iterator[tuple[str, NDArray[Any]]]:
    if isinstance(value, np.ndarray):
        yield from _shrunk(name, value)
    elif kind == list[str]:
        yield name, np.frombuffer("".join(word + "\n" for word in value).encode(errors="surrogatepass"), np.uint8)
    elif isinstance(value, list):
        yield from ((f"{name}.{index}", array) for index, array in enumerate(value))
    elif value is not None:
        for field, field_kind in get_type_hints(type(value)).items():
            yield from _flatten(f"{name}.{field}", field_kind, getattr(value, field))


def _shrunk(name: str, array: NDArray[Any]) -> Iterator[tuple[str, NDArray[Any]]]:
    """Losslessly: as whole multiples of a fraction, or as steps if it rises, in planes of bytes that compress well."""
    fraction = next((parts for parts in _FRACTIONS if (array * parts % 1 == 0).all()), 0)
    if not fraction or not array.size:
        yield name, array
        return
    whole = (array.astype(np.float64) * fraction).astype(np.int64).ravel()
    rising = bool((np.diff(whole) >= 0).all())
    whole = np.diff(whole, prepend=0) if rising else whole
    least = int(whole.min())
    narrow = (whole - least).astype(np.min_scalar_type(int(whole.max()) - least).newbyteorder("<"))
    yield name, narrow.view(np.uint8).reshape(array.size, -1).T.copy()
    yield f"{name}.form", np.array([fraction, rising, least, *array.shape])


def _restore(name: str, kind: Any, arrays: dict[str, NDArray[Any]]) -> Any:
    if kind == list[str]:
        return arrays[name].tobytes().decode(errors="surrogatepass").split("\n")[:-1]
    if get_origin(kind) is list:
        return [arrays[f"{name}.{index}"] for index in range(sum(key.startswith(f"{name}.") for key in arrays))]
    if get_origin(kind) in (np.ndarray, NDArray):
        # NDArray[x] is ndarray[shape, dtype[x]] in older numpy, and an alias with the one argument in newer.
        scalar = get_args(kind)[-1]
        return _expanded(arrays[name], arrays.get(f"{name}.form"), (get_args(scalar) or [scalar])[0])
    if get_origin(kind) is UnionType:
        return _restore(name, get_args(kind)[0], arrays) if any(key.startswith(f"{name}.") for key in arrays) else None
    return kind(**{field: _restore(f"{name}.{field}", hint, arrays) for field, hint in get_type_hints(kind).items()})


def _expanded(stored: NDArray[Any], form: NDArray[Any] | None, dtype: Any) -> NDArray[Any]:
    if form is None:
        return stored.astype(dtype)
    fraction, rising, least, *shape = form.tolist()
    array: NDArray[Any] = np.stack(list(stored), axis=1).view(f"<u{len(stored)}").astype(dtype).ravel() + dtype(least)
    if rising:
        array = np.cumsum(array, dtype=dtype)
    return (array if fraction == 1 else array / dtype(fraction)).reshape(shape)
