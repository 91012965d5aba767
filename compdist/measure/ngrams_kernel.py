"""The loop of `ngrams`."""

try:
    from cython import nogil
except ImportError:
    from compdist.model.gil import nogil

MIXER, WORD = 0x9E3779B97F4A7C15, (1 << 64) - 1  # the golden ratio is odd, and spreads small values over the high bits


def roll(symbols: "memoryview[int]", length: int, keys: "memoryview[int]") -> None:
    """Each key is a polynomial in MIXER, of the length and the symbols, and follows from the one before."""
    power, rolled = MIXER, 0
    with nogil:
        for i in range(length - 1):
            power, rolled = power * MIXER & WORD, (rolled + symbols[i]) * MIXER & WORD
        for i in range(len(keys)):
            rolled = (rolled + symbols[i + length - 1]) * MIXER & WORD
            keys[i] = (rolled + length * power) & WORD
            rolled = (rolled - symbols[i] * power) & WORD
