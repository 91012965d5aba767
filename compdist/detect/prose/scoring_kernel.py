"""The inner loops of scoring a passage. See scoring.py."""

from typing import Any

# The rows that `weigh` fills. The first three are for runs of one, two and three words.
WORDS, PAIRS, TRIPLES, MISSES, HELD, ROWS = 0, 1, 2, 3, 4, 5

FULL_BITS = 5  # a match that chance gives once in 32 times counts in full: rarer words come with the topic
COHESION = 8  # a word is this much likelier after a word that it has followed elsewhere


def weigh(
    keys: "memoryview[int]",
    chances: "memoryview[Any]",
    order: int,
    window: tuple[int, int],
    own: tuple[int, int],
    others: "memoryview[int]",
    table: "memoryview[int]",
    rows: "memoryview[Any]",
) -> None:
    """For each run of `order + 1` words in the window, how surprising it is that `others` hold it.

    A run that `own` has more often than `others` shares their credit. `table` is zeros, with room for three
    numbers a slot and a power of two of slots.
    """
    first, after = window
    start, end = own
    width, size = after - first, len(others) + order
    misses, held = MISSES * width - first, HELD * width - first
    for i in range(len(others)):
        slot = _find(table, others[i])
        table[slot] = others[i]
        table[slot + 1] += 1
    for i in range(start, end - order):
        table[_find(table, keys[i]) + 2] += 1
    for i in range(first, after - order):
        slot = _find(table, keys[i])
        if table[slot + 1] == 0 and order > 0:
            continue
        expected = size * chances[i]
        for k in range(i + 1, i + order + 1):
            expected *= min(chances[k] * COHESION, 1.0)
        surprise = _surprise(expected)
        if table[slot + 1] == 0:
            rows[misses + i] = surprise
            continue
        claims = table[slot + 2] + (1 if i < start or i + order >= end else 0)
        share = min(1.0 * table[slot + 1] / claims, 1.0)
        if order == 0:
            rows[held + i] = share
        for k in range(i - first, i - first + order + 1):
            rows[order * width + k] += surprise * share / (order + 1)


def _find(table: "memoryview[int]", key: int) -> int:
    """The slot of this key, or else the free slot where it belongs."""
    mask = len(table) // 3 - 1
    slot = key & mask
    while table[3 * slot + 1] and table[3 * slot] != key:
        slot = (slot + 1) & mask
    return 3 * slot


def _surprise(expected: float) -> float:
    """From 0 to 1: the bits of finding at all what is expected so often. The logarithm is linear within an octave."""
    odds, bits = 0.5 + 1 / expected, 0
    while odds >= 2 and bits < FULL_BITS:
        odds, bits = odds / 2, bits + 1
    return max(0.0, min((bits + odds - 1) / FULL_BITS, 1.0))


def best_stretch(gains: "memoryview[Any]", edges: "memoryview[Any]", penalty: float) -> tuple[int, int, float]:
    """The stretch that gains most, after `penalty` times the cost of the edge at each end; and its gain alone."""
    total = before = best_gain = 0.0
    lowest, best = penalty * edges[0], -1e300
    start = best_start = best_end = 0
    for i in range(len(gains)):
        if total + penalty * edges[i] <= lowest:
            lowest, before, start = total + penalty * edges[i], total, i
        total += gains[i]
        if total - penalty * edges[i + 1] - lowest > best:
            best, best_gain, best_start, best_end = (
                total - penalty * edges[i + 1] - lowest,
                total - before,
                start,
                i + 1,
            )
    return best_start, best_end, best_gain
