"""The loops of `evidence`: along each submission, the best running sum against every other."""

from compdist.model.symbols import STARTS_LINE, Symbol

try:
    from cython import nogil
except ImportError:
    from compdist.model.gil import nogil

END_OF_FILE = 1 << 30  # a cost that no sum survives
NUMBER, TRUTH, NEW_LINE, WORD = Symbol.NUMBER, Symbol.TRUTH, STARTS_LINE, (1 << 64) - 1  # these compile to C integers


def mark_tables(
    kinds: "memoryview[int]",
    marks: "memoryview[int]",
    files: "memoryview[int]",
    shapes: "memoryview[int]",
    repeated: "memoryview[int]",
) -> None:
    """Mark the lines that have the shape of two of the last few in their file. `shapes` has room for those."""
    start = lines = shape = 0
    with nogil:
        for i in range(len(kinds)):
            kind = 0 if NUMBER <= kinds[i] <= TRUTH else kinds[i]
            shape = (shape + kind * kind) & WORD
            ends_file = i + 1 == len(kinds) or files[i + 1] != files[i]
            if ends_file or marks[i + 1] & NEW_LINE:
                repeats = 0
                for k in range(min(lines, len(shapes))):
                    repeats += shapes[k] == shape
                for k in range(start, i + 1):
                    repeated[k] = repeats > 1
                shapes[lines % len(shapes)] = shape
                start, shape, lines = i + 1, 0, 0 if ends_file else lines + 1


def list_gainers(
    distinct: "memoryview[int]",
    bounds: "memoryview[int]",
    ids: "memoryview[int]",
    values: "memoryview[int]",
    starts: "memoryview[int]",
    holders: "memoryview[int]",
) -> int:
    """Fill `starts`, which starts as zeros, and `holders` for `best_sums`. Return the gains of all pairs together."""
    gains = 0
    with nogil:
        for submission in range(len(distinct)):
            for i in range(bounds[submission], bounds[submission + 1]):
                if values[i] > 0 and distinct[submission]:
                    gain = values[i]
                    gains += 2 * gain * starts[ids[i]]
                    starts[ids[i]] += 1
        for i in range(1, len(starts)):
            starts[i] += starts[i - 1]
        for submission in range(len(distinct)):
            for i in range(bounds[submission], bounds[submission + 1]):
                if values[i] > 0 and distinct[submission]:
                    starts[ids[i]] -= 1
                    holders[starts[ids[i]]] = submission
    return gains


def best_sums(
    distinct: "memoryview[int]",
    bounds: "memoryview[int]",
    ids: "memoryview[int]",
    values: "memoryview[int]",
    starts: "memoryview[int]",
    holders: "memoryview[int]",
    miss: int,
    least: int,
    scratch: "memoryview[int]",
    found: "memoryview[int]",
) -> int:
    """Write (submission, other, sum) to `found` for each best sum of at least `least`, and return the length.

    Submission s has the runs from `bounds[s]` to `bounds[s + 1]`. A run with a positive value gains that much against
    its holders, `holders[starts[id] : starts[id + 1]]`, and costs `miss` against all others. A negative value is a cost
    against all, and id 0 ends a file. `scratch` starts as zeros, four for each submission.
    """
    count, length = len(distinct), 0
    sums, paid, best, met = 0, count, 2 * count, 3 * count  # the parts of `scratch`
    with nogil:
        for submission in range(count):
            if distinct[submission] == 0:
                continue
            costs = others = 0
            for i in range(bounds[submission], bounds[submission + 1]):
                value = values[i]
                if value <= 0:
                    costs += -value if ids[i] else END_OF_FILE
                    continue
                # An other's sum is brought up to date only where it gains.
                for k in range(starts[ids[i]], starts[ids[i] + 1]):
                    other = holders[k]
                    if scratch[best + other] == 0:
                        scratch[met + others] = other
                        others += 1
                        total = value
                    else:
                        total = max(scratch[sums + other] - (costs - scratch[paid + other]), 0) + value
                    scratch[sums + other], scratch[paid + other] = total, costs + miss
                    scratch[best + other] = max(scratch[best + other], total)
                costs += miss
            for k in range(others):
                other = scratch[met + k]
                if other != submission and scratch[best + other] >= least:
                    found[length], found[length + 1], found[length + 2] = submission, other, scratch[best + other]
                    length += 3
                scratch[best + other] = 0
    return length
