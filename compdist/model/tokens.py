"""Normalised text as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int32]
Keys = NDArray[np.uint64]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Prints = NDArray[np.uint32]
Indexed = Sequence[Prints] | str  # a document's sorted fingerprints for each stream, or why it cannot be read

TOKEN_ROWS = 5
STREAMS = ("code", "prose")  # those that have a detector


@dataclass(frozen=True, slots=True)
class Tokens:
    """The tokens of one file, or of several files end to end."""

    table: Ints = field(default_factory=lambda: np.empty((TOKEN_ROWS, 0), np.int32))
    cuts: tuple[int, ...] = (0,)  # the index of each file's first token

    @classmethod
    def of(cls, ids: Ints, forms: Ints, marks: Ints, starts: Ints, ends: Ints) -> Self:
        return cls(np.array([ids, forms, marks, starts, ends], np.int32))

    @classmethod
    def join(cls, files: Sequence[Self]) -> Self:
        """The tokens of a submission, from those of each of its files."""
        if len(files) < 2:
            return files[0] if files else cls()
        starts = np.cumsum([0, *map(len, files[:-1])]).tolist()
        cuts = tuple(start + cut for start, file in zip(starts, files, strict=True) for cut in file.cuts)
        return cls(np.concatenate([file.table for file in files], axis=1), cuts)

    def __len__(self) -> int:
        return int(self.table.shape[1])

    @property
    def ids(self) -> Ints:
        """What disguise leaves alone: a code token's kind, or the hash of a folded word."""
        return self._row(0)

    @property
    def forms(self) -> Ints:
        """A second hash: a code token's exact spelling, or a word's stem."""
        return self._row(1)

    @property
    def marks(self) -> Ints:
        """Facts about the token's place, packed by its tokeniser: layout, sentence starts, quotation."""
        return self._row(2)

    @property
    def starts(self) -> Ints:
        """Code points from the start of the token's own file."""
        return self._row(3)

    @property
    def ends(self) -> Ints:
        return self._row(4)

    def _row(self, row: int) -> Ints:
        values: Ints = self.table[row]
        return values


@dataclass(frozen=True, slots=True)
class Streams:
    """All tokens of a file or submission. Any stream may be empty."""

    code: Tokens = field(default_factory=Tokens)
    comments: Tokens = field(default_factory=Tokens)
    prose: Tokens = field(default_factory=Tokens)

    def __getitem__(self, stream: str) -> Tokens:
        tokens: Tokens = getattr(self, stream)
        return tokens

    @property
    def size(self) -> int:
        """Tokens of code and prose."""
        return len(self.code) + len(self.prose)

    @classmethod
    def join(cls, files: Sequence[Self]) -> Self:
        return cls(
            Tokens.join([file.code for file in files]),
            Tokens.join([file.comments for file in files]),
            Tokens.join([file.prose for file in files]),
        )
