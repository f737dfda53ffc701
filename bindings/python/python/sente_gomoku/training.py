"""Sente's self-play games as NumPy arrays, for training a network of your own."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from ._native import League, read_shards
from .results import Batch


class TrainingData:
    """The searched positions of some shards, held in memory.

    `paths` names a shard or a folder of them, such as Sente's `training-data`, or is a list of such.
    Only games of this `rule` and `size` are kept, if they are given. Raises ValueError if a shard is
    damaged, or if no position is left.

    Attributes:
        leagues: The positions of each rule and size, which `League.take` gives by index.
    """

    leagues: list[League]

    def __init__(
        self,
        paths: str | os.PathLike[str] | Iterable[str | os.PathLike[str]],
        *,
        rule: str | None = None,
        size: int | tuple[int, int] | None = None,
    ) -> None:
        named = [Path(paths)] if isinstance(paths, str | os.PathLike) else map(Path, paths)
        files = [file for path in named for file in _shards_at(path)]
        self.leagues = read_shards(((str(file), file.read_bytes()) for file in files), rule, size)
        if len(self) == 0:
            raise ValueError(f"no position is left of {len(files)} shards, for rule={rule!r}, size={size!r}")

    def __len__(self) -> int:
        return sum(map(len, self.leagues))

    def batches(
        self, batch_size: int = 256, *, shuffle: bool = True, seed: int | None = None
    ) -> Iterator[Batch]:
        """One epoch: every position once, in a random order that a `seed` repeats.

        A batch has one rule and size, so the last of each league can be smaller than `batch_size`.
        """
        # NumPy takes longer to import than all the rest, and many programs never need it.
        import numpy as np

        if batch_size < 1:
            raise ValueError(f"batch_size must be 1 or more, not {batch_size}")
        rng = np.random.default_rng(seed)
        parts = []
        for league in self.leagues:
            order = rng.permutation(len(league)) if shuffle else np.arange(len(league))
            parts += [(league, order[at : at + batch_size]) for at in range(0, len(league), batch_size)]
        if shuffle:
            parts = [parts[place] for place in rng.permutation(len(parts))]
        return (league.take(indices.tolist()) for league, indices in parts)


def _shards_at(path: Path) -> list[Path]:
    return sorted(path.glob("*.shard")) if path.is_dir() else [path]
