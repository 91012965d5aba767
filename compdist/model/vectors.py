"""Sentences as a model sees them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

# A row for each sentence. Only its direction counts, and it is zero for a sentence that is not running text.
Vectors = NDArray[np.int8]


class Neighbours(NamedTuple):
    """For each sentence of a text, the nearest sentences of other documents, nearest first."""

    documents: NDArray[np.intp]  # -1 where there is none, or it is not in the plan
    sentences: NDArray[np.intp]
    similarities: NDArray[np.float32]  # cosines
    in_base: NDArray[np.float32]  # of each sentence, the cosine of the nearest in the base
    searched: int  # sentences

    def renumbered(self, sources: Sequence[int]) -> "Neighbours":
        """For a plan of the text and then these documents."""
        places = np.full(max(self.documents.max(initial=0), *sources, 0) + 2, -1)
        places[list(sources)] = np.arange(1, len(sources) + 1)
        return self._replace(documents=places[self.documents])
