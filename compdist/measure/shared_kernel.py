"""The loops of `shared`: from sorted features to lists of holders, and from those to what each pair has in common."""

try:
    from cython import nogil
except ImportError:
    from compdist.model.gil import nogil

HOLDER_BITS = 22
HOLDER_MASK = (1 << HOLDER_BITS) - 1
SHIFT, MASK = HOLDER_BITS, HOLDER_MASK  # copies that compile to C integers
MIXER, HASH_MASK = 0x2545F491, (1 << 32) - 1


def list_holders(
    occurrences: "memoryview[int]",
    distinct: "memoryview[int]",
    weights: "memoryview[int]",
    repeats: int,
    crowd: int,
    found: "memoryview[int]",
    counts: "memoryview[int]",
    totals: "memoryview[int]",
    holders: "memoryview[int]",
    written: "memoryview[int]",
) -> int:
    """Write the holders of each feature that two submissions share, then minus its weight. Return the length.

    `occurrences` are sorted, and hold a feature above the submission that has it. The one after the last is the base.
    `written` starts as zeros, and its length is a power of two.
    """
    base, size, length, i = len(distinct), len(occurrences), 0, 0
    with nogil:
        while i < size:
            feature = occurrences[i] >> SHIFT
            held = 0
            while i < size and occurrences[i] >> SHIFT == feature:
                submission = occurrences[i] & MASK
                if held > 0 and found[held - 1] == submission:
                    counts[held - 1] += 1
                else:
                    found[held], counts[held] = submission, 1
                    held += 1
                i += 1
            # The second occurrence in one submission is a feature of its own, and so is the third.
            for repeat in range(repeats):
                weight = 0
                if found[held - 1] != base:
                    counted = 0
                    for k in range(held):
                        counted += distinct[found[k]]
                    weight = weights[counted]
                    if counted > crowd:
                        # Common features cost the square of their number to pair up. One in `stride` is kept.
                        stride = (counted + crowd - 1) // crowd
                        weight = weight * stride if ((feature & MASK) + repeat) % stride == 0 else 0
                if weight > 0:
                    for k in range(held):
                        totals[found[k]] += weight
                    if held > 1:
                        length = _add_list(found, held, weight, holders, length, written)
                kept = 0
                for k in range(held):
                    if counts[k] > repeat + 1:
                        found[kept], counts[kept] = found[k], counts[k]
                        kept += 1
                held = kept
                if held == 0:
                    break
    return length


def _add_list(
    found: "memoryview[int]",
    held: int,
    weight: int,
    holders: "memoryview[int]",
    length: int,
    written: "memoryview[int]",
) -> int:
    """The features of one shared stretch have the same holders, and are paired up once, with their weights summed."""
    mixed = 0
    for k in range(held):
        mixed = (mixed + found[k] + 1) * MIXER & HASH_MASK
    slot = (mixed ^ mixed >> 15) & len(written) - 1
    start, k = written[slot], 0
    if length:
        while k < held and holders[start + k] == found[k]:
            k += 1
        if k == held and holders[start + k] < 0:
            holders[start + k] -= weight
            return length
    written[slot] = length
    for k in range(held):
        holders[length + k] = found[k]
    holders[length + held] = -weight
    return length + held + 1


def order_by_submission(holders: "memoryview[int]", bounds: "memoryview[int]", places: "memoryview[int]") -> None:
    """For each list in which others follow submission w, in order, note where those start.

    That goes in `places`, from `bounds[w]` to `bounds[w + 1]`. `bounds` starts as zeros.
    """
    with nogil:
        for i in range(1, len(holders)):
            if holders[i - 1] >= 0 and holders[i] >= 0:
                bounds[holders[i - 1]] += 1
        for i in range(1, len(bounds)):
            bounds[i] += bounds[i - 1]
        for i in range(len(holders) - 1, 0, -1):
            if holders[i - 1] >= 0 and holders[i] >= 0:
                bounds[holders[i - 1]] -= 1
                places[bounds[holders[i - 1]]] = i


def add_shared(
    holders: "memoryview[int]",
    bounds: "memoryview[int]",
    places: "memoryview[int]",
    rows: "memoryview[int]",
    first: int,
    shared: "memoryview[int]",
) -> None:
    """Add to `shared`, which is flat [rows, submissions from `first` on], what each row shares with later ones."""
    width = len(shared) // len(rows)
    with nogil:
        for row in range(len(rows)):
            offset = row * width - first
            for slot in range(bounds[rows[row]], bounds[rows[row] + 1]):
                end = places[slot] + 1
                while holders[end] >= 0:
                    end += 1
                weight = -holders[end]
                for place in range(places[slot], end):
                    shared[offset + holders[place]] += weight
