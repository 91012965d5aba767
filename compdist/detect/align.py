"""Local alignment by seed and extend, scored in the bits that a source saves in coding a suspect.

Inside a piece (one local alignment), each token is predicted by a mixture of four models: the source's next token, a
token just ahead of the last match, any token of a window around it, and the background. The weights adapt as the piece
goes on, so one mixture serves a verbatim copy, an edited one and a shuffled one. A piece ends where it has saved most.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from compdist.detect import align_kernel
from compdist.measure.ngrams import ngrams
from compdist.model.scores import Match
from compdist.model.tokens import Floats, Ints, Keys

_HALF = np.uint64(32)
_BLOCK = 32  # matches count toward one seed if they lie within about this many tokens in the source
_BLOCK_BITS = 6  # what it costs to say where in two blocks a lone token is
_MOST_PLACES = 8  # a run that the source has more often says little about the place


@dataclass(frozen=True, slots=True)
class AlignerParameters:
    """What a copy looks like in one kind of text."""

    seed_lengths: tuple[int, ...]  # runs of this many equal symbols count toward a seed
    seed_bits: float  # what the runs in one neighbourhood must be worth before it is parsed
    min_bits: float  # what a piece must save
    reach: int = 64  # how far, in tokens, a piece looks around its place in the source
    drop: float = 25.0  # a piece ends when it has lost this many bits since its best,
    patience: int = 50  # or gone this many tokens without gain
    memory: float = 0.95  # how much of the weights learnt so far is kept at each token
    # Starting weights of (next, near, window, background), after 0, 1, 2 and more tokens that matched in a row.
    priors: tuple[float, ...] = (0, 1.5, 1.5, 4, 1.5, 1, 1.5, 3, 3, 0.5, 1, 2, 4, 0.3, 0.5, 1)
    decay: float = 0.6  # the bits that a seed's score loses at each token


class IndexedSequence:
    """A sequence of symbols, with the place of every run in it. Build one a document and use it for many pairs."""

    def __init__(self, symbols: Ints, cuts: Sequence[int] = (0,)) -> None:
        self.symbols = symbols
        self.bounds = np.array([*cuts, len(symbols)], np.int32)
        self._runs: dict[int, NgramIndex] = {}

    def runs(self, length: int) -> "NgramIndex":
        if length not in self._runs:
            self._runs[length] = NgramIndex(ngrams(self.symbols, length))
        return self._runs[length]

    def file_bounds(self, tokens: Ints) -> tuple[Ints, Ints]:
        """Where the file of each of these tokens starts and ends."""
        files = self.bounds.searchsorted(tokens, "right")
        return self.bounds[files - 1], self.bounds[files]


class NgramIndex:
    """The runs of one length in a sequence, grouped: `places[starts[k] : starts[k + 1]]` hold `distinct[k]`."""

    def __init__(self, hashes: Keys) -> None:
        packed = hashes >> _HALF
        self.keys = packed.astype(np.uint32)  # for each place
        packed <<= _HALF
        packed |= np.arange(len(hashes), dtype=np.uint64)
        packed.sort()
        self.places = packed.astype(np.int32)
        ordered = (packed >> _HALF).astype(np.uint32)
        new = np.ones(len(ordered) + 1, np.bool_)
        np.not_equal(ordered[1:], ordered[:-1], out=new[1:-1])
        self.starts = new.nonzero()[0].astype(np.int32)
        self.distinct = ordered.take(self.starts[:-1])
        self._last: tuple[Ints, tuple[Ints, Ints]] | None = None  # one pair asks for the same ranges several times

    def within(self, other: "NgramIndex") -> tuple[Ints, Ints]:
        """For each run of this sequence, the range of `other.places` at which the other one has it."""
        if self._last and self._last[0] is other.places:
            return self._last[1]
        firsts, afters = np.empty((2, len(self.places)), np.int32)
        arrays = self.distinct, self.starts, self.places, other.distinct, other.starts, firsts, afters
        align_kernel.merge(*(array.data for array in arrays))
        self._last = other.places, (firsts, afters)
        return firsts, afters


@dataclass(frozen=True, slots=True)
class Alignment:
    pieces: list[Match]  # in the suspect's order, and never overlapping there
    links: Ints  # for each token of the suspect inside a piece, the like token of the source, or -1
    gains: Floats  # for each token inside a piece, the bits it saves; negative for a token that the source lacks


def align(suspect: IndexedSequence, source: IndexedSequence, costs: Floats, parameters: AlignerParameters) -> Alignment:
    """The stretches of `suspect` that are cheaper to code from `source` than at `costs`, in bits a token."""
    size = len(suspect.symbols)
    owners, links = np.full((2, size), -1, np.int32)
    gains = np.zeros(size)
    seeds = _seeds(suspect, source, costs, parameters)
    if not len(seeds):
        return Alignment([], links, gains)
    slots = 4 * parameters.reach + 2  # for the window's matches of this token and of the one before
    priors, odds = np.array(parameters.priors, np.float64), np.empty(size)
    matches = *suspect.runs(1).within(source.runs(1)), source.runs(1).places
    model = np.exp2(-costs), priors, priors.copy(), np.empty(slots), np.empty(slots, np.int32)
    views = [array.data for array in (*matches, *model, owners, links, odds)]
    limits = parameters.reach, parameters.memory, 2**-parameters.drop, parameters.patience
    extender = align_kernel.Extender(*views, *limits)  # type: ignore[call-arg,arg-type]
    extender.grow(seeds.data, 2**parameters.min_bits)
    inside = owners >= 0
    links[~inside] = -1
    np.log2(odds, out=gains, where=inside)
    return Alignment(_pieces(owners, links, gains), links, gains)


def _pieces(owners: Ints, links: Ints, gains: Floats) -> list[Match]:
    starts = np.append(0, (owners[1:] != owners[:-1]).nonzero()[0] + 1)
    sure = (gains > 0) & (links >= 0)
    lows = np.minimum.reduceat(np.where(sure, links, np.iinfo(np.int32).max), starts)
    highs = np.maximum.reduceat(np.where(sure, links + 1, 0), starts)
    columns = starts, np.append(starts[1:], len(owners)), lows, highs, np.add.reduceat(gains, starts)
    return [Match(*row) for row in zip(*(column[highs > 0].tolist() for column in columns), strict=True)]


def _seeds(suspect: IndexedSequence, source: IndexedSequence, costs: Floats, parameters: AlignerParameters) -> Ints:
    """Rows for `Extender.grow`, the strongest first."""
    size = len(suspect.symbols)
    strengths, targets = np.zeros(size), np.zeros(size, np.int32)
    sums = np.zeros(size + 1)
    costs.cumsum(out=sums[1:])
    for length in parameters.seed_lengths:
        if length > min(size, len(source.symbols)):
            continue
        firsts, afters = suspect.runs(length).within(source.runs(length))
        # NgramIndex overlap, so each is worth half of its cost.
        worth = costs - _BLOCK_BITS if length == 1 else (sums[length:] - sums[:-length]) / 2
        if length < max(parameters.seed_lengths):
            worth[afters - firsts > _MOST_PLACES] = 0
        scores = np.zeros(len(source.symbols) // _BLOCK + 3)
        matches = firsts.data, afters.data, source.runs(length).places.data, worth.data
        align_kernel.find_seeds(
            *matches, _MOST_PLACES, _BLOCK, parameters.decay, scores.data, strengths.data, targets.data
        )
    tokens = (strengths >= parameters.seed_bits).nonzero()[0].astype(np.int32)
    if not len(tokens):
        return tokens
    tokens = tokens[np.argsort(-strengths[tokens], kind="stable")]
    places = targets[tokens]
    return np.array([tokens, places, *suspect.file_bounds(tokens), *source.file_bounds(places)]).T.ravel()
