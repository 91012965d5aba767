"""The code of many submissions as flat arrays, and the features that can be read off them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from compdist.detect.code import columns_kernel
from compdist.detect.code.outline_kernel import Outliner
from compdist.measure.ngrams import ngrams
from compdist.model.symbols import Symbol
from compdist.model.tokens import Ints, Keys, Mask, Tokens

Features = Keys  # each hash above the submission that holds it
NOBODY = -1  # the holder of features that are not compared

_NAME_BITS = 18  # of a name's hash, as an index: two names of one submission hardly ever share them


@dataclass
class TokenColumns:
    """The tokens of many submissions end to end, or a selection of them."""

    kinds: Ints
    forms: Ints
    submissions: Ints
    files: Ints  # the same array, if each submission is one file

    @classmethod
    def of(cls, submissions: Sequence[Tokens]) -> "TokenColumns":
        lengths = [len(submission) for submission in submissions]
        offsets = np.cumsum([0, *lengths]).tolist()
        starts = [
            offset + cut for offset, submission in zip(offsets, submissions, strict=False) for cut in submission.cuts
        ]
        holders = np.arange(len(submissions), dtype=np.int32).repeat(lengths)
        return cls(
            np.concatenate([submission.ids for submission in submissions]),
            np.concatenate([submission.forms for submission in submissions]),
            holders,
            holders
            if len(starts) == len(submissions)
            else np.arange(len(starts), dtype=np.int32).repeat(np.diff([*starts, offsets[-1]])),
        )

    def where(self, wanted: Mask) -> "TokenColumns":
        return self.at(np.flatnonzero(wanted))

    def at(self, places: NDArray[np.integer]) -> "TokenColumns":
        holders = self.submissions.take(places)
        files = holders if self.files is self.submissions else self.files.take(places)
        return TokenColumns(self.kinds.take(places), self.forms.take(places), holders, files)

    def values(self) -> Ints:
        """Kinds, but numbers and strings as they are spelled."""
        return np.where(
            (self.kinds == Symbol.NUMBER.value) | (self.kinds == Symbol.STRING.value), self.forms, self.kinds
        )

    @cached_property
    def previous(self) -> Ints:
        """For each name, where it last stood in its file, or -1."""
        previous = np.empty(len(self.kinds), np.int32)
        latest = np.full(1 << _NAME_BITS, -1, np.int32)
        columns_kernel.link_uses(self.kinds.data, self.forms.data, self.files.data, latest.data, previous.data)
        return previous

    def bindings(self) -> Ints:
        """Kinds, but each name as the number of names since its last use."""
        symbols = np.empty_like(self.kinds)
        columns_kernel.bind(self.kinds.data, self.previous.data, symbols.data)
        return symbols

    def runs(self, symbols: Ints, length: int) -> Features:
        return self.held(ngrams(symbols, length), length)

    def held(self, keys: Keys, length: int) -> Features:
        """The features that take the place of these hashes, one for each run of `length` tokens."""
        return keys[: columns_kernel.keep_runs(keys.data, length, self.files.data, self.submissions.data)]

    def chains(self, symbols: Ints, length: int, uses: int = 2) -> Features:
        """The surroundings of some uses of one name in a row. What stands between them makes no difference."""
        found = np.empty(np.count_nonzero(self.previous >= 0), np.uint64)
        arrays = (array.data for array in (self.previous, self.files, self.submissions, found))
        return found[: columns_kernel.chain_uses(ngrams(symbols, length).data, length, uses, *arrays)]


class Outline(NamedTuple):
    """The code once the usual disguises make no difference."""

    tokens: TokenColumns
    places: Ints  # where each of its tokens stands in the code
    clauses: Ints  # a number that the tokens of one clause share

    @classmethod
    def of(cls, code: TokenColumns, marks: Ints) -> "Outline":
        scratch = np.zeros((3, 1 << _NAME_BITS), np.int32)
        written = np.empty((4, len(marks)), np.int32)
        outliner = Outliner(*(array.data for array in (code.kinds, code.forms, marks, *scratch, *written)))
        ends = np.flatnonzero(np.append(code.submissions[1:] != code.submissions[:-1], len(marks) > 0)) + 1
        places, meanings, shapes, clauses = written[:, : outliner.outline(ends.astype(np.int32).data)]
        columns = replace(code.at(places), kinds=shapes.copy(), forms=code.forms.take(meanings))
        return cls(columns, places.copy(), clauses.copy())

    def phrases(self, length: int) -> Features:
        """Each token with up to `length` before it in its clause. The order of the clauses makes no difference."""
        columns, places = self.tokens, np.arange(len(self.places), dtype=np.int32)
        repeated = (columns.previous >= 0) & (self.clauses.take(columns.previous) == self.clauses)
        symbols = np.where(repeated, columns_kernel.BINDING + places - columns.previous, columns.values())
        keys = ngrams(symbols, 1)
        columns_kernel.extend_phrases(keys.data, symbols.data, self.clauses.data, length)
        return columns.held(keys, 1)
