"""A table of evidence with a name for every column."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from vard.numerics.arrays import Floats, Indices, Mask


@dataclass(frozen=True, eq=False)
class Features:
    """A row for each candidate. The first column is a rough score, which a network learns to correct.

    >>> Features.of({"rough": np.array([1, 2]), "age": 0.5})["age"]
    array([0.5, 0.5], dtype=float32)
    """

    names: tuple[str, ...]
    values: Floats

    @classmethod
    def of(cls, *parts: "Features | Mapping[str, object]") -> "Features":
        """Tables and named columns side by side. A plain number is repeated down the rows."""
        blocks: list[tuple[tuple[str, ...], np.ndarray]] = []
        for part in parts:
            if isinstance(part, Features):
                blocks.append((part.names, part.values))
            else:
                blocks += [((name,), np.asarray(column)[..., None]) for name, column in part.items()]
        names = tuple(name for own, _ in blocks for name in own)
        values, at = np.empty((max(len(block) for _, block in blocks if block.ndim == 2), len(names)), np.float32), 0
        for own, block in blocks:
            values[:, at : at + len(own)] = block
            at += len(own)
        return cls(names, values)

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, name: str) -> Floats:
        return self.values[:, self.names.index(name)]

    def take(self, rows: Indices) -> "Features":
        return Features(self.names, self.values.take(rows, axis=0))

    def where(self, kept: Mask) -> "Features":
        return Features(self.names, self.values[kept])

    def renamed(self, pattern: str) -> "Features":
        """With each name put into a pattern such as "{} of the original"."""
        return Features(tuple(map(pattern.format, self.names)), self.values)

    def without_rough_score(self) -> "Features":
        return Features(self.names[1:], self.values[:, 1:])
