"""What a detector is given and what it finds, by index and in tokens."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from compdist.model.tokens import Ints, Mask, Streams
from compdist.model.verdicts import PassageKind, Verdict

HISTOGRAM_BINS = 50
VERDICTS = tuple(Verdict)
STANDS_OUT, ORDINARY, TOO_SHORT, STARTER_ONLY, OWN_WORK = (
    VERDICTS.index(verdict)
    for verdict in (Verdict.STANDS_OUT, Verdict.ORDINARY, Verdict.TOO_SHORT, Verdict.STARTER_ONLY, Verdict.OWN_WORK)
)

# One row a pair. `a` and `b` index `Field.works`, with a < b; `verdict` indexes VERDICTS.
SCORED_PAIR = np.dtype(
    [
        ("a", np.int32),
        ("b", np.int32),
        ("score", np.float32),
        ("verdict", np.int8),
        ("bits", np.float32),  # what the two share beyond the collection's common knowledge
        ("chance_bits", np.float32),  # what chance gives in this collection, among this many pairs, at this length
        ("share_a", np.float32),
        ("share_b", np.float32),
    ]
)


_Item = TypeVar("_Item")
_Outcome = TypeVar("_Outcome")


class Spread(Protocol):
    """`map`, on all cores if about so many `seconds` of work make that pay. Only what is returned comes back."""

    def __call__(
        self, function: Callable[[_Item], _Outcome], items: Sequence[_Item], seconds: float
    ) -> Iterator[_Outcome]: ...


def in_turn(function: Callable[[_Item], _Outcome], items: Sequence[_Item], seconds: float) -> Iterator[_Outcome]:
    return map(function, items)


@dataclass(frozen=True, slots=True)
class Field:
    """Who is compared with whom. Each of the first `subjects` works is compared with each of the rest."""

    works: Sequence[Streams]
    subjects: int
    mutual: bool  # the subjects are also compared with each other, and no pair has a suspect side (scan)
    base: Streams = field(default_factory=Streams)
    count_quotes: bool = False
    # When the works are a shortlist: the suspect's fingerprints that most of the whole collection holds.
    widespread: NDArray[np.uint32] | None = None
    spread: Spread = in_turn
    languages: Sequence[str] = ()  # of most of each work's code


@dataclass(frozen=True, slots=True)
class Ranking:
    pairs: NDArray[np.void]  # of SCORED_PAIR, in any order; a pair that is left out scored lower than those kept
    histogram: NDArray[np.int64]  # of all pairs' scores, in HISTOGRAM_BINS equal bins from 0 to 1
    notes: tuple[tuple[int, str], ...] = ()  # about single works: (index, "starter code only")
    notices: tuple[str, ...] = ()  # about the whole run
    omitted: int = 0  # flagged pairs of huge groups that `groups.thinned` has left out


def unjudged(rows: NDArray[np.void]) -> Mask:
    sunk: Mask = (rows["verdict"] == TOO_SHORT) | (rows["verdict"] == STARTER_ONLY)
    return sunk


def histogram_of(scores: NDArray[np.floating]) -> NDArray[np.int64]:
    bins = np.minimum((scores * HISTOGRAM_BINS).astype(np.intp), HISTOGRAM_BINS - 1)
    return np.bincount(bins, minlength=HISTOGRAM_BINS)


@dataclass(frozen=True, slots=True)
class Match:
    """A passage as token ranges, ends exclusive. Neither side crosses from one file into the next."""

    a_start: int
    a_end: int
    b_start: int
    b_end: int
    bits: float
    kind: PassageKind = PassageKind.COPY


class Detector(Protocol):
    """Judges one stream, code or prose, of a Field. Works in which that stream is empty take no part."""

    def rank(self, keep: int | None) -> Ranking:
        """Every flagged pair, and at least the best `keep` (per subject, unless mutual). None keeps all."""

    def scores(self, a: Ints, b: Ints) -> NDArray[np.void]:
        """The SCORED_PAIR rows of just these pairs."""

    def matches(self, a: int, b: int) -> list[Match]: ...

    def discounted(self, work: int) -> Mask:
        """Per token: it is starter code, assignment text, quotation or bibliography, and so no evidence."""
