"""The parts in which a document's prose is judged, each against itself.

A book changes as it goes on, so a passage is held against the pages around it. That also keeps the time linear.
"""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from compdist.detect.intrinsic.sentences import Break, Sentences
from compdist.model.inputs import JOINER
from compdist.model.prose import CHARACTER
from compdist.model.tokens import Floats, Tokens

# Work grows with the square of a part's sentences. So a short one takes up this much of a part, and tiny ones join up.
_LEAST_ROOM, _TINY = 60, 25
_LETTERS_A_CHARACTER = 2.5  # a character of Chinese or Japanese says as much as so many letters


@dataclass(frozen=True, slots=True)
class Part:
    """Sentences, or runs of them that stand for sentences at a larger scale."""

    edges: NDArray[np.intp]  # the index in the document of each one's first sentence, and of the one after the last
    texts: list[str]
    breaks: NDArray[np.intp]  # before each, and after the last
    places: Floats  # the letters before each, and in all, over the scale
    words: Tokens
    owners: NDArray[np.intp]  # for each word, the index of its text
    density: float  # letters for each character


class RunningText:
    """The running prose of a document, with no trace of line wrapping."""

    def __init__(self, text: str, words: Tokens, sentences: Sentences) -> None:
        spans = zip(sentences.starts.tolist(), sentences.ends.tolist(), strict=True)
        pieces = (" ".join(text[start:end].replace(JOINER, "").split()) for start, end in spans)
        self.texts = [unicodedata.normalize("NFC", f" {piece} ") for piece in pieces]
        self.sentences = sentences
        owners = np.searchsorted(sentences.starts, words.starts, "right") - 1
        inside = words.starts < np.r_[sentences.ends, 0][owners]
        self._words, self._owners = Tokens(words.table[:, inside]), owners[inside]
        unspaced = 2 * np.count_nonzero(self._words.marks & CHARACTER) > len(self._words)
        self.density = _LETTERS_A_CHARACTER if unspaced else 1.0
        self.offsets = np.cumsum([0, *map(len, self.texts)])
        self.places: Floats = self.offsets * self.density

    def parts(self, letters: float, scale: int = 1) -> Iterator[Part]:
        """Of about equal length. At a larger scale, whole paragraphs take the place of sentences."""
        edges = self._sentence_edges() if scale == 1 else self._paragraph_edges(scale)
        places = self.places[edges] / scale
        filled = np.r_[0, np.cumsum(np.maximum(np.diff(places), _LEAST_ROOM))]
        count = int(np.ceil(filled[-1] / letters))
        cuts = np.searchsorted(filled, np.arange(count) * filled[-1] / count).tolist()
        for first, last in pairwise([*cuts, len(edges) - 1]):
            own = edges[first : last + 1]
            words = slice(*np.searchsorted(self._owners, own[[0, -1]]))
            yield Part(
                own,
                ["".join(self.texts[start:end]) for start, end in pairwise(own.tolist())],
                self.sentences.breaks[own] if scale == 1 else np.full(len(own), Break.SENTENCE),
                places[first : last + 1] - places[first],
                Tokens(self._words.table[:, words]),
                np.searchsorted(own, self._owners[words], "right") - 1,
                self.density,
            )

    def in_document(
        self, starts: NDArray[np.intp], ends: NDArray[np.intp]
    ) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Ranges of the prose as offsets in the document, to within the white space of a sentence."""
        places = np.stack([starts, ends - 1])
        owners = np.searchsorted(self.offsets, places, "right") - 1
        first, after = self.sentences.starts[owners], self.sentences.ends[owners]
        share = (places - self.offsets[owners]) / (np.diff(self.offsets)[owners] - 1)
        start, last = first + np.rint(share * (after - first - 1)).astype(np.intp)
        return start, last + 1

    def _sentence_edges(self) -> NDArray[np.intp]:
        return np.append(np.flatnonzero(np.diff(self.places[:-1] // _TINY, prepend=-1)), len(self.texts))

    def _paragraph_edges(self, scale: int) -> NDArray[np.intp]:
        """In every run of so many sentences, the first of the strongest breaks."""
        breaks = self.sentences.breaks[:-1]
        runs = np.pad(breaks, (0, -len(breaks) % scale)).reshape(-1, scale)
        return np.append(np.arange(len(runs)) * scale + runs.argmax(axis=1), len(breaks))
