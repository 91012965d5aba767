"""What the prose tokeniser packs into `Tokens.marks`."""

import numpy as np

from compdist.model.tokens import Floats, Ints, Mask

SENTENCE = 1  # the word opens a sentence
LINE = 2  # the word opens a line
QUOTED = 4
REFERENCE = 8  # the word is in a list of references
CHARACTER = 16  # not a word but a character of a script without spaces, such as Chinese
PAUSE = 32  # punctuation comes before the word
NUMBER = 64  # the word starts with a digit
UNCITED = 128  # the word is in a long quotation that has no citation
DISPLAY = 256  # the word is in a table, a formula, a contents page, or a block of names and addresses
DECLARATION = 512  # the word is in a licence, a declaration, an acknowledgement or the like
HEADING = 1024  # the word is in a short line that stands alone
CITATION = 2048  # the word is in a citation in running text
LETTERS_SHIFT = 16  # the bits from here up count the word's letters
MAX_LETTERS = 63  # longer words count as this long

PARATEXT = REFERENCE | DISPLAY | DECLARATION  # all that is not running text
LONG_QUOTATION = 40  # words; style guides set these off as blocks
_LEAST_REFERENCES = 60  # words

# What a character of a script without spaces counts as, in words, by its letters: kana or Thai, up to Chinese.
_CHARACTER_WORDS = np.array([0, 0.3, 0.45, 0.6])


def has_references(marks: Ints) -> bool:
    """As a paper, a thesis or a report has; one or two entries are not enough."""
    return bool(np.count_nonzero(marks & REFERENCE) >= _LEAST_REFERENCES)


def quantities(marks: Ints) -> Mask:
    """Numbers, and the word after each, which is its unit."""
    numbers = marks & NUMBER > 0
    numbers[1:] |= numbers[:-1]
    return numbers


def word_weights(marks: Ints) -> Floats:
    """How much of a word each token is."""
    return np.where(marks & CHARACTER, _CHARACTER_WORDS.take(marks >> LETTERS_SHIFT, mode="clip"), 1.0)


def uncounted_marks(count_quotes: bool) -> int:
    """The marks of words that are no evidence. --count-quotes counts quotations and references."""
    return PARATEXT & ~REFERENCE if count_quotes else PARATEXT | QUOTED
