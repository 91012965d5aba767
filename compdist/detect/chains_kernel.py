"""The inner loop of chains.py."""

try:
    from cython import nogil
except ImportError:
    from compdist.model.gil import nogil

BLOCK_BITS, BLOCKS_BACK = 4, 8  # a link spans at most so many blocks of places
HIT_BITS = 18
SHIFT, BACK, HIT_SHIFT, HIT_MASK = BLOCK_BITS, BLOCKS_BACK, HIT_BITS, (1 << HIT_BITS) - 1  # copies that compile to C


class Linker:
    """Sparse local alignment with linear gap costs.

    `by_place` and `by_block` are zeros between calls. During one, they hold the best hit so far at each place and in
    each block of places: its score plus the cost of a gap from (0, 0) to it, above its index.
    """

    def __init__(
        self,
        places: "memoryview[int]",
        gains: "memoryview[int]",
        owners: "memoryview[int]",
        row_cost: int,
        place_cost: int,
        by_place: "memoryview[int]",
        by_block: "memoryview[int]",
        hits: "memoryview[int]",
    ) -> None:
        self.places, self.gains, self.owners = places, gains, owners
        self.row_cost, self.place_cost = row_cost, place_cost
        self.by_place, self.by_block, self.hits = by_place, by_block, hits

    def link(
        self,
        firsts: "memoryview[int]",
        afters: "memoryview[int]",
        low: int,
        high: int,
        most: int,
        best: "memoryview[int]",
    ) -> None:
        """Chain the postings of each row whose places are from `low` to `high`, unless it has more than `most`.

        `hits` gets each hit's row, posting and previous hit. `best` gets each owner's best score, above its hit.
        """
        places, by_place, by_block, hits = self.places, self.by_place, self.by_block, self.hits
        count = 0
        with nogil:
            for row in range(len(firsts)):
                first = self._bisect(firsts[row], afters[row], low)
                after = self._bisect(first, afters[row], high)
                if after - first > most or 3 * (count + after - first) > len(hits):
                    continue
                for posting in range(after - 1, first - 1, -1):  # downwards, so that no hit follows one of its own row
                    place = places[posting]
                    block = place >> SHIFT
                    before = 0
                    if by_block[block]:
                        for k in range(block << SHIFT, place):
                            before = max(before, by_place[k])
                    for k in range(block - BACK, block):
                        before = max(before, by_block[k])
                    cost = self.row_cost * row + self.place_cost * place
                    score = (before >> HIT_SHIFT) - cost
                    hits[3 * count], hits[3 * count + 1] = row, posting
                    hits[3 * count + 2] = before & HIT_MASK if score > 0 else -1
                    score = max(score, 0) + self.gains[posting]
                    best[self.owners[block]] = max(best[self.owners[block]], score << HIT_SHIFT | count)
                    score = score + cost + self.row_cost + self.place_cost << HIT_SHIFT | count
                    by_place[place] = max(by_place[place], score)
                    by_block[block] = max(by_block[block], score)
                    count += 1
            for k in range(count):
                place = places[hits[3 * k + 1]]
                by_place[place] = by_block[place >> SHIFT] = 0

    def _bisect(self, first: int, after: int, place: int) -> int:
        if first == after or self.places[first] >= place:
            return first
        if self.places[after - 1] < place:
            return after
        while first < after:
            middle = first + (after - first >> 1)
            if self.places[middle] < place:
                first = middle + 1
            else:
                after = middle
        return first
