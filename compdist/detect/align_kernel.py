"""The aligner's inner loops. See align.py for the model."""

from typing import Any

SURE_ODDS = 1e200  # the odds of a long piece stop here, short of overflow
DRIFT = 1 / 6  # how far the window's centre moves toward each sure match
NEXT, NEAR, WINDOW, BACKGROUND, WAYS = 0, 1, 2, 3, 4  # the ways to predict a token
CONTEXTS = 4  # the weights of the ways depend on how many tokens, up to 3, have just matched in a row


def merge(
    keys: "memoryview[int]",
    starts: "memoryview[int]",
    places: "memoryview[int]",
    other_keys: "memoryview[int]",
    other_starts: "memoryview[int]",
    firsts: "memoryview[int]",
    afters: "memoryview[int]",
) -> None:
    """Walk two sorted lists of keys together, and give each place of a key the other list's range for it."""
    at = 0
    for kind in range(len(keys)):
        while at < len(other_keys) and other_keys[at] < keys[kind]:
            at += 1
        first = after = other_starts[at]
        if at < len(other_keys) and other_keys[at] == keys[kind]:
            after = other_starts[at + 1]
        for k in range(starts[kind], starts[kind + 1]):
            firsts[places[k]], afters[places[k]] = first, after


def find_seeds(
    firsts: "memoryview[int]",
    afters: "memoryview[int]",
    places: "memoryview[int]",
    worth: "memoryview[Any]",
    most: int,
    block: int,
    decay: float,
    scores: "memoryview[Any]",
    strengths: "memoryview[Any]",
    targets: "memoryview[int]",
) -> None:
    """Each match adds to the score of its block of the source, and scores decay. High scores make seeds."""
    for i in range(len(firsts)):
        if worth[i] <= 0:
            continue
        decayed = decay * i  # a score is stored with the decay so far added, so only touched blocks need updates
        previous = -1
        # Of too many places, take some as far along their list as the suspect has come.
        first = firsts[i] + int(max(afters[i] - firsts[i] - most, 0) * (i / len(firsts)))
        for k in range(first, min(afters[i], first + most)):
            here = (places[k] + block // 2) // block
            for cell in range(max(here, previous + 1), here + 2):
                scores[cell] = max(scores[cell], decayed) + worth[i]
                if scores[cell] - decayed > strengths[i]:
                    strengths[i] = scores[cell] - decayed
                    targets[i] = places[k]
            previous = here + 1


class Extender:
    """Grows seeds into pieces. A token of the suspect belongs to at most one.

    `places[firsts[i] : afters[i]]` are where the source has token `i`. It counts in odds, which are 2 ** bits.
    """

    def __init__(
        self,
        firsts: "memoryview[int]",
        afters: "memoryview[int]",
        places: "memoryview[int]",
        chances: "memoryview[Any]",
        priors: "memoryview[Any]",
        counts: "memoryview[Any]",
        masses: "memoryview[Any]",
        runs: "memoryview[int]",
        owners: "memoryview[int]",
        links: "memoryview[int]",
        odds: "memoryview[Any]",
        reach: int,
        memory: float,
        least_odds: float,
        patience: int,
    ) -> None:
        self.firsts, self.afters, self.places, self.chances = firsts, afters, places, chances
        self.priors, self.counts, self.masses, self.runs = priors, counts, masses, runs
        self.owners, self.links, self.odds = owners, links, odds
        self.reach, self.memory, self.least_odds, self.patience = reach, memory, least_odds, patience
        self.saved = 1.0

    def grow(self, seeds: "memoryview[int]", min_odds: float) -> int:
        """Rows of `seeds`: a token, its place in the source, and the start and end of the file of each."""
        pieces = 0
        for row in range(0, len(seeds), 6):
            i, j = seeds[row], seeds[row + 1]
            if self.owners[i] >= 0 or (self.links[i] >= 0 and abs(self.links[i] - j) < self.reach):
                continue
            self.saved = 1.0
            end = self.follow(i, j, 1, seeds[row + 3], seeds[row + 4], seeds[row + 5])
            start = self.follow(i - 1, j - 1, -1, seeds[row + 2] - 1, seeds[row + 4], seeds[row + 5]) + 1
            if self.saved >= min_odds:
                for k in range(start, end):
                    self.owners[k] = pieces
                pieces += 1
        return pieces

    def follow(self, i: int, j: int, step: int, stop: int, low: int, high: int) -> int:
        """Code the suspect from token `i` on, starting at `j` of the source. Returns where it is best to leave."""
        places, masses, runs, counts, reach = self.places, self.masses, self.runs, self.counts, self.reach
        for k in range(CONTEXTS * WAYS):
            counts[k] = self.priors[k]
        anchor, misses, centre, run = j - step, 0, float(j), 0
        old_first = old_after = 0
        old_side, old_total = 0, 1.0
        since_best = 1.0
        leave = i
        while i != stop and self.owners[i] < 0 and since_best > self.least_odds and (i - leave) * step < self.patience:
            row = min(run, CONTEXTS - 1) * WAYS
            scale = 1 / (counts[row + NEXT] + counts[row + NEAR] + counts[row + WINDOW] + counts[row + BACKGROUND])
            mid = int(centre)
            left, right = max(mid - reach, low), min(mid + reach + 1, high)
            first, after = self.firsts[i], self.afters[i]
            top = after
            while first < top:
                middle = (first + top) // 2
                if places[middle] < left:
                    first = middle + 1
                else:
                    top = middle
            while top < after and places[top] < right:
                top += 1

            side = 2 * reach + 1 - old_side
            by_next = by_near = by_window = most = 0.0
            link, run, old = -1, 0, old_first
            for k in range(first, top):
                j = places[k]
                while old < old_after and places[old] < j - step:
                    old += 1
                slot, following = side + k - first, 0.0
                runs[slot] = 1
                if old < old_after and places[old] == j - step:
                    following = counts[row + NEXT] * masses[old_side + old - old_first] / old_total
                    runs[slot] += runs[old_side + old - old_first]
                ahead = (j - anchor) * step
                near = counts[row + NEAR] * _nearness(ahead, misses)
                window = counts[row + WINDOW] * (reach + 1 - abs(j - mid)) / ((reach + 1) * (reach + 1))
                masses[slot] = following + near + window
                by_next, by_near, by_window = by_next + following, by_near + near, by_window + window
                if masses[slot] > most:
                    most, link, run = masses[slot], j, runs[slot]
            old_first, old_after, old_side, old_total = first, top, side, by_next + by_near + by_window
            by_background = counts[row + BACKGROUND] * self.chances[i]
            total = old_total + by_background

            for k in range(row, row + WAYS):
                counts[k] = self.priors[k] + (counts[k] - self.priors[k]) * self.memory
            counts[row + NEXT] += by_next / total
            counts[row + NEAR] += by_near / total
            counts[row + WINDOW] += by_window / total
            counts[row + BACKGROUND] += by_background / total
            misses += 1
            if 2 * most > total or run >= CONTEXTS:
                anchor, misses = link, 0
                centre += (link - centre) * DRIFT
            self.links[i] = link
            self.odds[i] = total * scale / self.chances[i]
            since_best *= self.odds[i]
            i += step
            if since_best > 1:
                self.saved = min(self.saved * since_best, SURE_ODDS)
                since_best, leave = 1.0, i
        return leave


def _nearness(ahead: int, misses: int) -> float:
    """The chance that the source resumes this far ahead of the last sure match, so many tokens after it.

    The likeliest edit swaps tokens one for one. Otherwise a few were dropped, added or moved.
    """
    if ahead == misses + 1 and misses > 0:
        return 0.4
    if -3 <= ahead <= misses + 5:
        return (0.6 if misses > 0 else 1.0) / (misses + 8)
    return 0.0
