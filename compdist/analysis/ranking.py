"""Which pairs of a field are flagged, which are listed, and in what order."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from compdist.model.findings import (
    HISTOGRAM_BINS,
    ORDINARY,
    SCORED_PAIR,
    STANDS_OUT,
    TOO_SHORT,
    Detector,
    Field,
    Ranking,
    histogram_of,
    unjudged,
)
from compdist.model.tokens import Floats

Rows = NDArray[np.void]  # of SCORED_PAIR
Codes = NDArray[np.int64]  # pairs as single numbers, which sort by a and then by b
Blocks = Iterable[tuple[int, Floats]]  # the first row of each block of scores [rows, all works]

DIGITS = 4  # of a score as shown; a threshold is held against the same figure
_B_BITS = 32


def codes_of(a: NDArray[np.integer], b: NDArray[np.integer]) -> Codes:
    return a.astype(np.int64) << _B_BITS | b


def sides_of(codes: Codes) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    return (codes >> _B_BITS).astype(np.int32), codes.astype(np.int32)


def pairs_sharing_a_key(keys: Sequence[Iterable[object]]) -> Codes:
    holders: dict[object, list[int]] = {}
    for index, held in enumerate(keys):
        for key in set(held):
            holders.setdefault(key, []).append(index)
    pairs = {a << _B_BITS | b for sharers in holders.values() for a, b in combinations(sharers, 2)}
    return np.array(sorted(pairs), np.int64)


def pair_count(field: Field) -> int:
    return field.subjects * (field.subjects - 1) // 2 + field.subjects * (len(field.works) - field.subjects)


def rounded(scores: NDArray[np.floating]) -> Floats:
    return scores.astype(np.float64).round(DIGITS)


def rank_down_to(detector: Detector, keep: int | None, threshold: float | None) -> Ranking:
    """The detector's ranking, long enough to hold every pair that reaches the threshold."""
    ranking = detector.rank(keep)
    if threshold is None or keep is None:
        return ranking
    lowest_bin = max(int((threshold - 10**-DIGITS) * HISTOGRAM_BINS), 0)
    reaching = int(ranking.histogram[lowest_bin:].sum())
    return detector.rank(reaching) if reaching > keep else ranking


def merged(parts: Sequence[Rows]) -> Rows:
    """One row for each pair. Where its code and its prose were both judged, the graver finding stands."""
    if len(parts) == 1:
        return parts[0]
    rows = np.concatenate([np.empty(0, SCORED_PAIR), *parts])
    codes = codes_of(rows["a"], rows["b"])
    order = np.lexsort((-rows["score"], unjudged(rows), rows["verdict"] != STANDS_OUT, codes))
    gravest: Rows = rows[order[np.diff(codes[order], prepend=-1) != 0]]
    return gravest


def merged_histogram(histograms: Sequence[NDArray[np.int64]], total: int) -> NDArray[np.int64]:
    """Of `total` pairs: a pair that two detectors counted keeps the higher bin, and one that none did scores 0."""
    from_top = np.minimum(sum(histograms, np.zeros(HISTOGRAM_BINS, np.int64)).clip(0)[::-1].cumsum(), total)
    from_top[-1] = total
    histogram: NDArray[np.int64] = np.diff(from_top, prepend=0)[::-1]
    return histogram


def rows_of(field: Field, detectors: Mapping[str, Detector], codes: Codes) -> Rows:
    """The rows of just these pairs, by code. Two works that have no kind of text in common score 0."""
    a, b = sides_of(codes)
    parts, scored = [], np.zeros(len(codes), np.bool_)
    for stream, detector in detectors.items():
        has = np.array([bool(getattr(work, stream)) for work in field.works])
        if (both := has[a] & has[b]).any():
            parts.append(detector.scores(a[both], b[both]))
            scored |= both
    has_any = np.array([bool(work.code or work.prose) for work in field.works])
    rest = np.zeros(len(codes), SCORED_PAIR)
    rest["a"], rest["b"], rest["verdict"] = a, b, np.where(has_any[a] & has_any[b], ORDINARY, TOO_SHORT)
    return merged([*parts, rest[~scored]])


def filled(field: Field, detectors: Mapping[str, Detector], rows: Rows, keep: int | None) -> Rows:
    """With more pairs, where the detectors gave fewer than `keep`."""
    wanted = min(pair_count(field), keep or pair_count(field))
    if len(rows) >= wanted:
        return rows
    first_pairs, count = [], 0
    for a in range(field.subjects):
        others = np.arange(a + 1, len(field.works))[: wanted - count]
        first_pairs.append(codes_of(np.array(a), others))
        if (count := count + len(others)) == wanted:
            break
    absent = np.setdiff1d(np.concatenate(first_pairs), codes_of(rows["a"], rows["b"]), assume_unique=True)
    return np.concatenate([rows, rows_of(field, detectors, absent)])


def best_measured(
    blocks: Blocks, keep: int | None, threshold: float | None, also: Codes
) -> tuple[Codes, Floats, NDArray[np.int64]]:
    """By code: the best `keep` pairs, those that reach the threshold, and `also`. Then all pairs' histogram."""
    kept_codes, kept_scores = [], []
    histogram = np.zeros(HISTOGRAM_BINS, np.int64)
    for first_row, block in blocks:
        rows, columns = np.triu_indices(len(block), first_row + 1, block.shape[1])
        codes, scores = codes_of(rows + first_row, columns), block[rows, columns]
        histogram += histogram_of(scores)
        wanted = np.isin(codes, also)
        wanted[np.argsort(-scores, kind="stable")[:keep]] = True
        if threshold is not None:
            wanted |= rounded(scores) >= threshold
        kept_codes.append(codes[wanted])
        kept_scores.append(scores[wanted])
    return np.concatenate(kept_codes), np.concatenate(kept_scores), histogram
