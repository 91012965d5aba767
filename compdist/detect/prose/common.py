"""Text that is no evidence because it was handed out, or because most of the works repeat it.

Copies of one text must not make it look common. So only witnesses count: works with much text of their own.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from compdist.detect.candidates import repeats
from compdist.detect.masks import bridged, covered, long_runs, runs_of
from compdist.detect.prose.fingerprints import placed_prints
from compdist.detect.prose.text import word_weights
from compdist.measure.ngrams import ngrams
from compdist.model.plan import AllPairs, ComparisonPlan, OneAgainstMany
from compdist.model.tokens import Floats, Ints, Mask, Tokens

_BASE_RUN = 4  # words in a row that are recognised as the handed-out text
_SHARED_RUN = 7  # words in a row that writers seldom share by chance
_EDIT = 4  # so many words between two stretches of common text are an edit of it
_OWN_RUN = 12  # unshared words in a row that are a writer's own, and no mere edit

_WITNESS_SHARE = 0.5  # of a witness's words are its own
_MOST = (1 / 2, 3)  # text is common if more than this share of the witnesses hold it, and at least this many
_MANY = (1 / 3, 8)  # or these
# A worksheet outweighs its answers. It is common if nearly everyone holds it, and enough of them add something.
_NEARLY_ALL, _LEAST_CLASS, _ANSWER_SHARE = 0.85, 4, 0.1

_UNSEEN_WORDS = 2000  # a small collection says little about how common its words are
_MOST_SLOTS = 1 << 20
_SAMPLE_STEP = 16


@dataclass(frozen=True, slots=True)
class Common:
    """What the works of a plan have in common."""

    masks: list[Mask]  # for each work, the words that are no evidence
    witnesses: Mask  # for each work
    inferred: int  # the most words of one subject that are common though they are not in the base
    _frequencies: Floats  # by the hash of a stem

    def frequencies(self, tokens: Tokens) -> Floats:
        """How often the witnesses use each of these words."""
        return self._frequencies.take(tokens.forms & (len(self._frequencies) - 1))


def find_common(plan: ComparisonPlan) -> Common:
    texts = plan.tokens("prose")
    stems = np.concatenate([text.forms for text in texts])
    sizes = np.array([len(text) for text in texts])
    bounds = np.append(0, sizes.cumsum())
    given = _handed_out(stems, plan.base.prose)
    if len(texts) < _MOST[1]:
        return Common(np.split(given, bounds[1:-1]), np.zeros(len(texts), np.bool_), 0, np.zeros(1))

    per_word = _tokens_per_word(texts)
    shared = _SharedRuns(stems, bounds, round(_SHARED_RUN * per_word))
    own = long_runs(~(shared.covered() | given), round(_OWN_RUN * per_word))
    own_shares = _counts(own, bounds) / np.maximum(sizes - _counts(given, bounds), 1)
    judges = (sizes > 0) & (np.arange(len(texts)) >= (0 if isinstance(plan, AllPairs) else plan.subjects))
    witnesses = judges & (own_shares >= _WITNESS_SHARE)
    repeated = shared.covered(_are_common(plan, shared, judges, witnesses, own_shares))
    if isinstance(plan, OneAgainstMany) and plan.widespread is not None:
        repeated = _confirmed(repeated, texts[0], plan.widespread)
    masks = [bridged(mask, round(_EDIT * per_word)) for mask in np.split(given | repeated, bounds[1:-1])]
    inferred = _counts(repeated & ~given, bounds)[: plan.subjects].max() / per_word
    return Common(masks, witnesses, int(inferred), _frequencies(stems[np.repeat(witnesses, sizes)]))


class _SharedRuns:
    """Every place of a run that two works or more hold."""

    def __init__(self, stems: Ints, bounds: NDArray[np.int64], length: int) -> None:
        self._size, self._length = len(stems), length
        places, new_run = repeats(ngrams(stems, length))
        runs, works = new_run.cumsum() - 1, bounds.searchsorted(places, "right") - 1
        first_in_work = new_run | (np.diff(works, prepend=-1) != 0)
        wanted = np.bincount(runs, first_in_work)[runs] > 1
        self._places, self._runs, self._works = places[wanted], runs[wanted], works[wanted]
        self._first_in_work = first_in_work[wanted]

    def holders(self, among: Mask) -> Floats:
        """For each place, how many of these works hold its run."""
        counts = np.bincount(self._runs, self._first_in_work & among[self._works])
        return np.asarray(counts[self._runs], np.float64)

    def covered(self, chosen: Mask | None = None) -> Mask:
        """The tokens in the runs at these places, or at all."""
        return covered(self._places if chosen is None else self._places[chosen], self._length, self._size)


def _are_common(plan: ComparisonPlan, shared: _SharedRuns, judges: Mask, witnesses: Mask, own_shares: Floats) -> Mask:
    holders, vouching = shared.holders(judges), shared.holders(witnesses)
    share = np.minimum(holders / max(judges.sum(), 1), vouching / max(witnesses.sum(), 1))
    common: Mask = (share > _MOST[0]) & (vouching >= _MOST[1])
    if isinstance(plan, AllPairs):
        common |= (share > _MANY[0]) & (vouching >= _MANY[1])
        answering = shared.holders(own_shares >= _ANSWER_SHARE)
        common |= (holders >= max(_NEARLY_ALL * judges.sum(), _LEAST_CLASS)) & (answering >= _MOST[1])
    return common


def _confirmed(repeated: Mask, suspect: Tokens, widespread: NDArray[np.uint32]) -> Mask:
    """A shortlist is chosen for sharing text with the suspect. Keep what the whole collection repeats as well."""
    confirmed = np.zeros_like(repeated)
    starts, ends = runs_of(repeated[: len(suspect)])
    if len(starts):
        prints, places = placed_prints(suspect)
        found = np.isin(prints, widespread)
        for start, end in zip(starts, ends, strict=True):
            inside = found[slice(*places.searchsorted([start, end]))]
            confirmed[start:end] = 2 * inside.sum() > len(inside)
    return confirmed


def _handed_out(stems: Ints, base: Tokens) -> Mask:
    if len(base) < _BASE_RUN:
        return np.zeros(len(stems), np.bool_)
    per_word = _tokens_per_word([base])
    length = min(round(_BASE_RUN * per_word), len(base))
    known, runs = np.sort(ngrams(base.forms, length)), ngrams(stems, length)
    firsts = (known.take(known.searchsorted(runs), mode="clip") == runs).nonzero()[0]
    return bridged(covered(firsts, length, len(stems)), round(_EDIT * per_word))


def _tokens_per_word(texts: list[Tokens]) -> float:
    return 1 / float(word_weights(np.concatenate([text.marks[::_SAMPLE_STEP] for text in texts])).mean())


def _counts(mask: Mask, bounds: NDArray[np.int64]) -> NDArray[np.int64]:
    return np.array([np.count_nonzero(mask[start:end]) for start, end in pairwise(bounds)])


def _frequencies(stems: Ints) -> Floats:
    slots = min(1 << (4 * len(stems)).bit_length(), _MOST_SLOTS)
    return np.bincount(stems & (slots - 1), minlength=slots) / (len(stems) + _UNSEEN_WORDS)
