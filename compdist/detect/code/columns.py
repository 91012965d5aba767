"""The code of many submissions as flat arrays, and the features that can be read off them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np

from compdist.detect.code.outline_kernel import Outliner, link_uses
from compdist.measure.ngrams import extend, ngrams
from compdist.model.symbols import SYMBOL_MASK, Symbol
from compdist.model.tokens import Ints, Keys, Mask, Tokens

Features = tuple[Keys, Ints]  # and the submission that holds each

_NAME_BITS = 18  # of a name's hash, as an index: two names of one submission hardly ever share them
_FARTHEST_USE = 12  # names; a use further back than this is only "far"
_BINDING = SYMBOL_MASK + 1  # above every plain symbol


@dataclass(frozen=True)
class TokenColumns:
    """The tokens of many submissions end to end, or a selection of them."""

    kinds: Ints
    forms: Ints
    submissions: Ints
    files: Ints

    @classmethod
    def of(cls, submissions: Sequence[Tokens]) -> "TokenColumns":
        lengths = [len(submission) for submission in submissions]
        offsets = np.cumsum([0, *lengths]).tolist()
        starts = [
            offset + cut for offset, submission in zip(offsets, submissions, strict=False) for cut in submission.cuts
        ]
        return cls(
            np.concatenate([submission.ids for submission in submissions]),
            np.concatenate([submission.forms for submission in submissions]),
            np.arange(len(submissions), dtype=np.int32).repeat(lengths),
            np.arange(len(starts), dtype=np.int32).repeat(np.diff([*starts, offsets[-1]])),
        )

    def where(self, wanted: Mask) -> "TokenColumns":
        places = np.flatnonzero(wanted)
        return TokenColumns(
            self.kinds.take(places), self.forms.take(places), self.submissions.take(places), self.files.take(places)
        )

    @property
    def names(self) -> Ints:
        return self.forms & np.int32((1 << _NAME_BITS) - 1)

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
        link_uses(self.kinds.data, self.names.data, self.files.data, latest.data, previous.data)
        return previous

    def bindings(self) -> Ints:
        """Kinds, but each name as the number of names since its last use."""
        is_name = self.kinds == Symbol.NAME.value
        counts = is_name.cumsum(dtype=np.int32)
        distances = np.where(self.previous < 0, _FARTHEST_USE, counts - counts.take(self.previous))
        return np.where(is_name, _BINDING + np.minimum(distances, _FARTHEST_USE), self.kinds)

    def within_a_file(self, length: int) -> Mask:
        """For each run of `length` tokens."""
        last = self.files[length - 1 :]
        whole: Mask = self.files[: len(last)] == last
        return whole

    def runs(self, symbols: Ints, length: int) -> Features:
        whole = self.within_a_file(length)
        return ngrams(symbols, length)[whole], self.submissions[: len(whole)][whole]

    def chains(self, symbols: Ints, length: int, uses: int = 2) -> Features:
        """The surroundings of some uses of one name in a row. What stands between them makes no difference."""
        before = length // 2
        whole = np.concatenate([np.zeros(before, np.bool_), self.within_a_file(length), np.zeros(length, np.bool_)])
        chain = [np.flatnonzero(whole[: len(symbols)] & (self.previous >= 0)).astype(np.int32)]
        while len(chain) < uses:
            earlier = self.previous[chain[-1]]
            kept = whole[earlier]  # -1, which is no use, falls on the False at the end
            chain = [places[kept] for places in (*chain, earlier)]
        runs = ngrams(symbols, length)
        return reduce(extend, (runs[places - before] for places in chain)), self.submissions[chain[0]]


class Outline(NamedTuple):
    """The code once the usual disguises make no difference."""

    tokens: TokenColumns
    places: Ints  # where each of its tokens stands in the code
    clauses: Ints  # a number that the tokens of one clause share

    @classmethod
    def of(cls, code: TokenColumns, marks: Ints) -> "Outline":
        scratch = np.zeros((3, 1 << _NAME_BITS), np.int32)
        written = np.empty((4, len(marks)), np.int32)
        outliner = Outliner(*(array.data for array in (code.kinds, code.names, marks, *scratch, *written)))
        start = length = 0
        for end in np.bincount(code.submissions).cumsum().tolist():
            start, length = end, outliner.outline(start, end)
        places, meanings, shapes, clauses = written[:, :length].copy()
        columns = TokenColumns(
            shapes, code.forms.take(meanings), code.submissions.take(places), code.files.take(places)
        )
        return cls(columns, places, clauses)

    def phrases(self, length: int) -> Features:
        """Each token with up to `length` before it in its clause. The order of the clauses makes no difference."""
        columns, places = self.tokens, np.arange(len(self.places), dtype=np.int32)
        repeated = (columns.previous >= 0) & (self.clauses.take(columns.previous) == self.clauses)
        symbols = np.where(repeated, _BINDING + places - columns.previous, columns.values())
        keys = ngrams(symbols, 1)
        for back in range(1, length + 1):
            keys[back:] = extend(keys[back:], symbols[:-back] * (self.clauses[back:] == self.clauses[:-back]))
            keys[:back] = extend(keys[:back], np.zeros(1, np.int32))
        return keys, columns.submissions
