"""One submission's prose, made ready to be compared with many others."""

from bisect import bisect_right

import numpy as np

from compdist.detect.align import IndexedSequence
from compdist.detect.prose.parameters import ProseParameters
from compdist.model.prose import CHARACTER, LETTERS_SHIFT, LINE, SENTENCE
from compdist.model.tokens import Floats, Ints, Mask, Tokens

Range = tuple[int, int]  # of tokens, with the end exclusive

# With no word list, a word's length says how rare it is: short words are the common ones in every language.
_BY_LENGTH = np.exp2(-np.array([6, 6, 7.5, 9.5, 11.5, 13, 13.5, 14, 15]))
# What a character of a script without spaces counts as, in words, by its letters: kana or Thai, up to Chinese.
_CHARACTER_WORDS = np.array([0, 0.3, 0.45, 0.6])

# What it costs to start or end a passage before a word, by its SENTENCE and LINE marks.
_EDGES = np.array([1.0, 0.0, 0.5, 0.0])


def word_weights(marks: Ints) -> Floats:
    """How much of a word each token is."""
    return np.where(marks & CHARACTER, _CHARACTER_WORDS.take(marks >> LETTERS_SHIFT, mode="clip"), 1.0)


class IndexedText:
    def __init__(self, tokens: Tokens, boilerplate: Mask, usual: Floats, parameters: ProseParameters) -> None:
        """`usual` is how often the collection uses each word."""
        self.tokens, self.boilerplate, self.size = tokens, boilerplate, len(tokens)
        self._parameters = parameters
        self.sequence = IndexedSequence(tokens.forms, tokens.cuts)
        marks = tokens.marks
        self.weights = word_weights(marks)
        self.weights[boilerplate] = 0
        self.edges, self._before = np.zeros((2, self.size + 1))
        _EDGES.take(marks & (SENTENCE | LINE), out=self.edges[:-1])
        self.weights.cumsum(out=self._before[1:])

        alone = _BY_LENGTH.take(marks >> LETTERS_SHIFT, mode="clip")
        repeats = parameters.own_share / (self.size + parameters.unseen_words) * (self.counts_in(self) - 1)
        self._alone = parameters.length_share * alone + repeats
        self._least = np.maximum(usual, boilerplate, dtype=np.float64)

    def chances(self, counts: Ints, size: int) -> Floats:
        """Each word's chance from a writer on the topic of a text of `size` words, which has it `counts` times."""
        chances = np.multiply(
            counts, self._parameters.other_share / (size + self._parameters.unseen_words), dtype=np.float64
        )
        chances += self._alone
        return np.maximum(chances, self._least, out=chances)

    def words_between(self, start: int, end: int) -> float:
        """Without boilerplate. Negative if `end` comes first."""
        return float(self._before[end] - self._before[start])

    def around(self, stretch: Range, margin: int) -> Range:
        """The stretch with a margin on both sides, as far as its file goes."""
        low, high = self.file_of(stretch[0])
        return max(stretch[0] - margin, low), min(stretch[1] + margin, high)

    def file_of(self, token: int) -> Range:
        cuts = self.tokens.cuts
        after = bisect_right(cuts, token)
        return cuts[after - 1], cuts[after] if after < len(cuts) else self.size

    def counts_in(self, other: "IndexedText") -> Ints:
        firsts, afters = self.sequence.runs(1).within(other.sequence.runs(1))
        return afters - firsts
