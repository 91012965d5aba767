"""Scores the prose of a plan."""

import hashlib
import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from compdist.detect import candidates
from compdist.detect.prose.boilerplate import find_boilerplate
from compdist.detect.prose.evidence import Evidence, PairOptions, chance_for_length, pair_evidence
from compdist.detect.prose.fingerprints import Prints, placed_prints
from compdist.detect.prose.parameters import DEFAULTS, ProseParameters
from compdist.detect.prose.text import IndexedText
from compdist.detect.protocol import ParallelMap
from compdist.model.plan import AllPairs, ComparisonPlan
from compdist.model.prose import CITED, QUOTED
from compdist.model.scores import Match, PairScores
from compdist.model.settings import Settings
from compdist.model.tokens import Floats, Ints, Mask, Streams, Tokens

_LEAST_ADDED = 10  # words; a text with fewer beside the boilerplate is that text alone
_NOTICED_WORDS = 20  # of boilerplate
_WEAK_PER_TEXT = 8  # of the pairs without a strong burst
_SECONDS_PER_WORD = 2e-7  # of a pair that is aligned
_NEAR_MISS = 0.85  # of chance
_KEPT_TEXTS = 256


def fingerprints(streams: Streams) -> Prints:
    return np.sort(probes(streams))


def probes(streams: Streams) -> Prints:
    """The fingerprints in reading order."""
    return placed_prints(streams.prose)[0]


class ProseDetector:
    """Pairs are scored by their passages. In a large class, a pair with no burst of shared fingerprints scores 0."""

    base_only_note = "assignment text only"

    def __init__(
        self, plan: ComparisonPlan, settings: Settings, parallel: ParallelMap, parameters: ProseParameters = DEFAULTS
    ) -> None:
        self._parameters = parameters
        self._plan, self._options = plan, PairOptions(isinstance(plan, AllPairs), settings.count_quotes)
        self._prose = plan.tokens("prose")
        self._boilerplate = find_boilerplate(plan, parameters)
        self._text = lru_cache(_KEPT_TEXTS)(self._prepare)

        self._sizes = np.array([len(text) for text in self._prose])
        self._counted = np.array([np.count_nonzero(~self.discounted(at)) for at in range(len(self._prose))])
        own = self._sizes - [np.count_nonzero(mask) for mask in self._boilerplate.masks]
        self.base_only: Mask = (own < _LEAST_ADDED) & (own < self._sizes - own)
        # Each submission stands for the first that has the same words, so a pair of texts is aligned only once.
        firsts: dict[object, int] = {}
        self._originals = np.array([firsts.setdefault(_identity(text), at) for at, text in enumerate(self._prose)])

        present = self._sizes.nonzero()[0]
        subjects = int(present.searchsorted(plan.subjects))
        pairs = subjects * (len(present) - subjects) + subjects * (subjects - 1) // 2
        if self._options.symmetric and pairs > parameters.all_aligned:
            self._aligned = self._candidates()
        else:
            self._aligned = np.concatenate([present[at] << 32 | present[at + 1 :] for at in range(subjects)])
        a, b = (self._originals[side].tolist() for side in divmod(self._aligned, 1 << 32))
        duplicates = np.flatnonzero(np.bincount(self._originals[present]) > 1).tolist()
        distinct = list(dict.fromkeys([*zip(a, b, strict=True), *zip(duplicates, duplicates, strict=True)]))
        seconds = _SECONDS_PER_WORD * float(self._sizes.take(np.array(distinct, np.intp)).sum())
        self._evidence = dict(zip(distinct, parallel(self._compare, distinct, seconds), strict=True))
        self._chance = self._chance_among(pairs, [self._evidence[pair].bits for pair in zip(a, b, strict=True)])
        self.too_short: Mask = own * parameters.most_per_word < self._chance  # even if copied whole

    def score(self, rows: Ints) -> PairScores:
        a, b = self._plan.block(rows)
        duplicates = self._originals[a] == self._originals[b]
        bits, words, likeness = np.zeros((3, *duplicates.shape))
        for line, column in np.argwhere(self._are_aligned(a, b) & (b > a)).tolist():
            evidence = self._evidence[self._originals[rows[line]], self._originals[b[column]]]
            bits[line, column], words[line, column] = evidence.bits, evidence.words
            likeness[line, column] = evidence.likeness
        chance = self._chance + chance_for_length(self._sizes[a], self._sizes[b], self._parameters)
        share_a, share_b = (np.where(duplicates, 1, self._share(words, side)) for side in (a, b))

        # An ordinary pair scores less than the least passage that counts would give it.
        counts = (bits > chance) | self.too_short[a] | self.too_short[b]
        words = np.where(counts, words, likeness * self._parameters.passage_bits / self._parameters.most_per_word)
        score = self._share(words, a)
        if self._options.symmetric:  # the shorter text matters more: it may have been copied whole and padded
            other = self._share(words, b)
            score = np.maximum(score, other) ** 0.75 * np.minimum(score, other) ** 0.25
        columns = np.where(duplicates, 1, score), bits, chance, share_a, share_b
        return PairScores._make([*(column.astype(np.float32) for column in columns), bits > _NEAR_MISS * chance])

    def locate(self, a: int, b: int) -> list[Match]:
        aligned = self._are_aligned(np.array([a]), np.array([b]))[0]
        return self._evidence[self._originals[a], self._originals[b]].matches if aligned else []

    def discounted(self, submission: int) -> Mask:
        credited = self._prose[submission].marks & (0 if self._options.count_quotes else QUOTED | CITED) > 0
        discounted: Mask = self._boilerplate.masks[submission] | credited
        return discounted

    def _chance_among(self, pairs: int, bits: list[float]) -> float:
        """The bits that the best of so many honest pairs reaches."""
        least = self._parameters.passage_bits
        if self._options.symmetric:
            return least + self._parameters.class_bits * math.log2(max(pairs, 1))
        # As in controlling a false discovery rate: each clear source of a suspect makes the next less of a surprise.
        clear = least + self._parameters.collection_bits * math.log2(max(pairs, 1))
        return least + self._parameters.collection_bits * math.log2(
            max(pairs / (sum(one >= clear for one in bits) + 1), 1)
        )

    def _share(self, words: Floats, submissions: Ints) -> Floats:
        shares: Floats = np.minimum(words / np.maximum(self._counted[submissions], 1), 1)
        return shares

    def _prepare(self, submission: int) -> IndexedText:
        return IndexedText(
            self._prose[submission],
            self._boilerplate.masks[submission],
            self._boilerplate.frequencies(self._prose[submission]),
            self._parameters,
        )

    def _compare(self, pair: tuple[int, int]) -> Evidence:
        return pair_evidence(self._text(pair[0]), self._text(pair[1]), self._options, self._parameters)

    def _are_aligned(self, a: Ints, b: Ints) -> Mask:
        codes = a.astype(np.int64) << 32 | b
        aligned: Mask = np.append(self._aligned, -1)[self._aligned.searchsorted(codes)] == codes
        aligned |= (self._originals[a] == self._originals[b]) & (self._sizes[a] > 0)
        return aligned

    def _candidates(self) -> NDArray[np.int64]:
        """The pairs of a class that are worth aligning, each as one number, sorted."""
        prints = []
        for text, boilerplate in zip(self._prose, self._boilerplate.masks, strict=True):
            own, places = placed_prints(text)
            prints.append(own[~boilerplate[places]])
        codes, bits = [], []
        for a, found in enumerate(candidates.bursts(prints, self._plan.subjects, self._boilerplate.independent)):
            b = found.nonzero()[0]
            b = b[
                np.argsort(-found[b], kind="stable")[
                    : np.count_nonzero(found >= self._parameters.strong_burst) + _WEAK_PER_TEXT
                ]
            ]
            codes.append(a << 32 | b)
            bits.append(found[b])
        strengths = np.concatenate(bits)
        count = np.count_nonzero(strengths >= self._parameters.strong_burst) + max(
            self._parameters.weak_aligned, self._plan.subjects
        )
        return np.sort(np.concatenate(codes)[np.argsort(-strengths, kind="stable")[:count]])

    def notices(self, flags: Ints) -> tuple[str, ...]:
        notices = []
        if self._boilerplate.inferred >= _NOTICED_WORDS:
            among = "submissions" if self._options.symmetric else "documents of the collection"
            notices.append(
                f"Text that many {among} repeat (up to {self._boilerplate.inferred} words) was taken to be "
                "the assignment's or a standard wording, and is no evidence."
            )
        texts = self._originals[(self._sizes > 0) & ~self.base_only]
        if self._options.symmetric and len(texts) > 2 and (texts == texts[0]).all():
            notices.append(
                "All submissions have the same text. It may be the assignment's own: if so, give it as --base."
            )
        return tuple(notices)


def _identity(text: Tokens) -> object:
    return text.cuts, hashlib.blake2b(text.ids.tobytes() + (text.marks & (QUOTED | CITED)).tobytes()).digest()
