"""The loops of `runs`."""

MIXER, WORD = 0x9E3779B97F4A7C15, (1 << 64) - 1


def pack_runs(
    symbols: "memoryview[int]", files: "memoryview[int]", length: int, place_bits: int, packed: "memoryview[int]"
) -> int:
    """Write the rolling hash of each run that lies in one file, above its place. Return their number."""
    power = 1
    for _ in range(length):
        power = power * MIXER & WORD
    rolled = count = 0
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
    first_ids: "memoryview[int]",
    first_holders: "memoryview[int]",
    first_places: "memoryview[int]",
) -> int:
    """Number the sorted runs from 1, and note where each holder first has each. Return how many were noted."""
    run = count = 0
    for i in range(len(packed)):
        key = packed[i] >> place_bits
        place = packed[i] - (key << place_bits)
        is_new = i == 0 or key != packed[i - 1] >> place_bits
        run += is_new
        ids[place] = run
        if is_new or submissions[place] != first_holders[count - 1]:
            first_ids[count], first_holders[count], first_places[count] = run, submissions[place], place
            count += 1
    return count


def add_by_id(ids: "memoryview[int]", values: "memoryview[int]", sums: "memoryview[int]") -> None:
    for i in range(len(ids)):
        sums[ids[i]] += values[i]


def cover(runs: "memoryview[int]", length: int, covered: "memoryview[int]") -> None:
    """Mark the tokens that lie in a marked run."""
    end = 0
    for i in range(len(runs)):
        if runs[i]:
            end = i + length
        covered[i] = i < end
