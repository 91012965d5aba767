"""The loops of `columns`. A feature is written as an occurrence: its hash above the submission that holds it."""

from compdist.measure.shared_kernel import HOLDER_MASK
from compdist.model.symbols import SYMBOL_MASK, Symbol

try:
    from cython import nogil
except ImportError:
    from compdist.model.gil import nogil

MIXER, WORD = 0x9E3779B97F4A7C15, (1 << 64) - 1
FEATURE_MASK = WORD - HOLDER_MASK
BINDING = SYMBOL_MASK + 1  # above every plain symbol
NAME, FIRST_BINDING = Symbol.NAME, BINDING  # copies that compile to C integers
FARTHEST_USE = 12  # names; a use further back than this is only "far"


def link_uses(
    kinds: "memoryview[int]",
    forms: "memoryview[int]",
    files: "memoryview[int]",
    latest: "memoryview[int]",
    previous: "memoryview[int]",
) -> None:
    """For each name, where it last stood in its file, or -1. `latest` starts as -1, and its length is a power of 2."""
    with nogil:
        for i in range(len(kinds)):
            previous[i] = -1
            if kinds[i] == NAME:
                name = forms[i] & len(latest) - 1
                if latest[name] >= 0 and files[latest[name]] == files[i]:
                    previous[i] = latest[name]
                latest[name] = i


def bind(kinds: "memoryview[int]", previous: "memoryview[int]", symbols: "memoryview[int]") -> None:
    """Write the kinds, but each name as the number of names since its last use."""
    names = 0
    with nogil:
        for i in range(len(kinds)):
            names += kinds[i] == NAME
            symbols[i] = names
        for i in range(len(kinds) - 1, -1, -1):
            distance = FARTHEST_USE if previous[i] < 0 else symbols[i] - symbols[previous[i]]
            symbols[i] = FIRST_BINDING + min(distance, FARTHEST_USE) if kinds[i] == NAME else kinds[i]


def keep_runs(keys: "memoryview[int]", length: int, files: "memoryview[int]", holders: "memoryview[int]") -> int:
    """Turn the hashes of runs into occurrences, of those that lie in one file. Return their number."""
    count = 0
    with nogil:
        for i in range(len(keys)):
            if holders[i] >= 0 and files[i] == files[i + length - 1]:
                keys[count] = keys[i] & FEATURE_MASK | holders[i]
                count += 1
    return count


def chain_uses(
    keys: "memoryview[int]",
    length: int,
    uses: int,
    previous: "memoryview[int]",
    files: "memoryview[int]",
    holders: "memoryview[int]",
    found: "memoryview[int]",
) -> int:
    """Write an occurrence for the runs around so many uses of a name in a row. Return their number."""
    count, before = 0, length // 2
    with nogil:
        for i in range(len(keys)):
            if previous[i + before] < 0 or holders[i + before] < 0 or files[i] != files[i + length - 1]:
                continue
            key, start = keys[i], i
            for _ in range(uses - 1):
                start = previous[start + before] - before
                if start < 0 or files[start] != files[start + length - 1]:
                    break
                key = _extend(key, keys[start])
            else:
                found[count] = key & FEATURE_MASK | holders[i + before]
                count += 1
    return count


def extend_phrases(
    keys: "memoryview[int]", symbols: "memoryview[int]", clauses: "memoryview[int]", length: int
) -> None:
    """Take into each key the `length` symbols before it. Those of another clause count as 0."""
    with nogil:
        for back in range(1, length + 1):
            for i in range(len(keys)):
                keys[i] = _extend(keys[i], symbols[i - back] * (clauses[i - back] == clauses[i]) if i >= back else 0)


def _extend(key: int, symbol: int) -> int:
    return ((key >> 29 ^ key) + symbol) * MIXER & WORD
