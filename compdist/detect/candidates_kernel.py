"""The inner loop of choosing candidates."""

from typing import Any


def peaks(
    firsts: "memoryview[int]",
    afters: "memoryview[int]",
    holders: "memoryview[int]",
    weights: "memoryview[Any]",
    penalties: "memoryview[Any]",
    decay: float,
    scores: "memoryview[Any]",
    best: "memoryview[Any]",
) -> None:
    """Fingerprint `i` adds to the scores of `holders[firsts[i] : afters[i]]`. `best` gets each holder's peak."""
    for i in range(len(firsts)):
        decayed = decay * i  # a score is stored with the decay so far added, so only touched holders need updates
        for k in range(firsts[i], afters[i]):
            holder = holders[k]
            if weights[i] > penalties[holder]:
                scores[holder] = max(scores[holder], decayed) + weights[i] - penalties[holder]
                best[holder] = max(best[holder], scores[holder] - decayed)
