"""The loops of `runs`."""

from typing import Any

try:
    from cython import nogil
except ImportError:
    from compdist.model.gil import nogil

MIXER, WORD = 0x9E3779B97F4A7C15, (1 << 64) - 1


def pack_runs(
    symbols: "memoryview[int]", files: "memoryview[int]", length: int, place_bits: int, packed: "memoryview[int]"
) -> int:
    """Write the rolling hash of each run that lies in one file, above its place. Return their number."""
    power, rolled, count = 1, 0, 0
    with nogil:
        for _ in range(length):
            power = power * MIXER & WORD
        for i in range(len(symbols)):
            entering = symbols[i]
            rolled = (rolled * MIXER + entering) & WORD
            start = i + 1 - length
            if start > 0:
                leaving = symbols[start - 1]
                rolled = (rolled - leaving * power) & WORD
            if start >= 0 and files[start] == files[i]:
                packed[count] = (rolled * MIXER & WORD) >> place_bits << place_bits | start
                count += 1
    return count


def group_runs(
    packed: "memoryview[int]",
    place_bits: int,
    submissions: "memoryview[int]",
    ids: "memoryview[int]",
    first: "memoryview[int]",
    starts: "memoryview[int]",
    holders: "memoryview[int]",
) -> int:
    """Number the sorted runs from 1, list their holders, and mark where each first has each. Return their number."""
    run = count = 0
    with nogil:
        for i in range(len(packed)):
            key = packed[i] >> place_bits
            place = packed[i] - (key << place_bits)
            is_new = i == 0 or key != packed[i - 1] >> place_bits
            run += is_new
            ids[place] = run
            if is_new or submissions[place] != holders[count - 1]:
                first[place], holders[count] = 1, submissions[place]
                count += 1
                starts[run + 1] = count
    return run


def sum_lists(
    starts: "memoryview[int]", holders: "memoryview[int]", counts: "memoryview[int]", sums: "memoryview[int]"
) -> None:
    with nogil:
        for run in range(len(sums)):
            total = 0
            for k in range(starts[run], starts[run + 1]):
                total += counts[holders[k]]
            sums[run] = total


def add_by_id(
    counted: "memoryview[int]",
    ids: "memoryview[int]",
    submissions: "memoryview[int]",
    counts: "memoryview[int]",
    sums: "memoryview[int]",
) -> None:
    with nogil:
        for i in range(len(ids)):
            sums[ids[i]] += counted[i] * counts[submissions[i]]


def add_to_holders(
    ids: "memoryview[int]",
    weights: "memoryview[Any]",
    starts: "memoryview[int]",
    holders: "memoryview[int]",
    sums: "memoryview[Any]",
) -> None:
    for i in range(len(ids)):
        for k in range(starts[ids[i]], starts[ids[i] + 1]):
            sums[holders[k]] += weights[i]


def gather(by_id: "memoryview[int]", ids: "memoryview[int]", values: "memoryview[int]") -> None:
    """NumPy's `take` would first copy the ids into wider numbers."""
    with nogil:
        for i in range(len(ids)):
            values[i] = by_id[ids[i]]


def cover(runs: "memoryview[int]", length: int, covered: "memoryview[int]") -> None:
    """Mark the tokens that lie in a marked run."""
    end = 0
    with nogil:
        for i in range(len(runs)):
            if runs[i]:
                end = i + length
            covered[i] = i < end
