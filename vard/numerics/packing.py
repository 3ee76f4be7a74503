"""Nested records of arrays and word lists as one `.npz` file. Nothing is pickled, since users exchange profiles.

Compiled loops do not check bounds, so a record that they read has a `check` method, which is called on loading.
"""

import io
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

import msgspec
import numpy as np
from numpy.typing import NDArray

from vard.errors import VardError

Record = TypeVar("Record")
_FRACTIONS = (1, 2, 16, 64)
_LARGEST = 2_000_000_000  # bytes, unpacked


class ModelError(VardError):
    """A model's file is damaged, or was made for other code."""


def require(condition: object, what: str) -> None:
    if not condition:
        raise ModelError(f"damaged in {what}")


def are_within(indices: NDArray[Any], low: int, high: int) -> bool:
    """Whether every one is at least `low` and less than `high`."""
    return not indices.size or bool(indices.min() >= low and indices.max() < high)


def have_length(length: int, *arrays: NDArray[Any]) -> bool:
    return all(array.shape == (length,) for array in arrays)


def pack(record: object, version: int, key: str = "", *, small: bool = True) -> bytes:
    """The same record always gives the same bytes. Unless it must be `small`, it is stored to be quick to read."""
    out, compression = io.BytesIO(), zipfile.ZIP_DEFLATED if small else zipfile.ZIP_STORED
    arrays = [("version", np.array(version)), ("key", _bytes(key.encode())), *_flatten("model", type(record), record)]
    with zipfile.ZipFile(out, "w") as archive:
        for whole in arrays:
            for name, array in _shrunk(*whole) if small and whole[1].dtype != np.uint8 and whole[1].ndim else [whole]:
                data = io.BytesIO()
                np.save(data, array, allow_pickle=False)
                archive.writestr(zipfile.ZipInfo(f"{name}.npy"), data.getvalue(), compression)
    return out.getvalue()


def unpack(kind: type[Record], path: Path, version: int, key: str = "") -> Record:
    """The key says what the record must have been made from."""
    try:
        with np.load(path, allow_pickle=False) as file:
            require(sum(member.file_size for member in file.zip.infolist()) < _LARGEST, "its size")
            if file["version"].tolist() != version or file["key"].tobytes() != key.encode():
                raise ModelError("made by another version of vard, or from other lessons")
            record: Record = _restore("model", kind, dict(file))
    except ModelError as error:
        raise ModelError(f"{path}: {error}") from None
    except OSError:
        raise
    except Exception as error:  # each layer of the file fails in its own way
        raise ModelError(f"{path}: damaged ({error})") from None
    return record


def digest(path: Path) -> str:
    """A quick fingerprint, from the checksums that the file holds."""
    with zipfile.ZipFile(path) as archive:
        return f"{zlib.crc32(repr([member.CRC for member in archive.infolist()]).encode()):08x}"


def _bytes(data: bytes) -> NDArray[np.uint8]:
    return np.frombuffer(data, np.uint8)


def _is_plain(kind: Any) -> bool:
    """Whether a record holds only settings, and is stored as JSON."""
    return bool(getattr(kind, "STORED_AS_JSON", False))


def _flatten(name: str, kind: Any, value: Any) -> Iterator[tuple[str, NDArray[Any]]]:
    if isinstance(value, np.ndarray):
        yield name, value
    elif kind == list[str]:
        yield name, _bytes("".join(word + "\n" for word in value).encode(errors="surrogatepass"))
    elif _is_plain(kind):
        yield name, _bytes(msgspec.json.encode(value))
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
    if _is_plain(kind):
        return msgspec.json.decode(arrays[name].tobytes(), type=kind)
    if get_origin(kind) is list:
        count = sum(key.removeprefix(f"{name}.").isdigit() for key in arrays)
        return [_restore(f"{name}.{index}", get_args(kind)[0], arrays) for index in range(count)]
    if get_origin(kind) in (np.ndarray, NDArray):
        # NDArray[x] is ndarray[shape, dtype[x]] in older numpy, and an alias with the one argument in newer.
        scalar = get_args(kind)[-1]
        array = _expanded(arrays[name], arrays.get(f"{name}.form"), (get_args(scalar) or [scalar])[0])
        require(array.ndim and (array.dtype.kind != "f" or np.isfinite(array).all()), name)
        return array
    if get_origin(kind) is UnionType:
        return _restore(name, get_args(kind)[0], arrays) if any(key.startswith(f"{name}.") for key in arrays) else None
    record = kind(**{field: _restore(f"{name}.{field}", hint, arrays) for field, hint in get_type_hints(kind).items()})
    if hasattr(record, "check"):
        record.check()
    return record


def _expanded(stored: NDArray[Any], form: NDArray[Any] | None, dtype: Any) -> NDArray[Any]:
    if form is None:
        return np.ascontiguousarray(stored, dtype)
    fraction, rising, least, *shape = form.tolist()
    array: NDArray[Any] = np.stack(list(stored), axis=1).view(f"<u{len(stored)}").astype(dtype).ravel() + dtype(least)
    if rising:
        array = np.cumsum(array, dtype=dtype)
    return (array if fraction == 1 else array / dtype(fraction)).reshape(shape)
