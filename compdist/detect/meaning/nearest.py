"""Each sentence's nearest sentences in a collection, found block by block."""

import hashlib
from collections.abc import Callable, Collection, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from compdist.model.vectors import Neighbours, Vectors

NEIGHBOURS = 8
_BLOCK_SENTENCES, _BLOCK_QUERIES = 4096, 512  # 8 MB of cosines

_Cosines = NDArray[np.float32]


def nearest(
    queries: Sequence[Vectors],
    barred: Sequence[Collection[int]],
    documents: Sequence[Vectors],
    base: Vectors,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> list[Neighbours]:
    """For each of `queries`, its neighbours in the documents that are not `barred` to it.

    Of identical documents only the first is searched, or each would be the nearest rival of the others.
    """
    firsts: dict[bytes, int] = {}
    originals = [firsts.setdefault(_identity(vectors), at) for at, vectors in enumerate(documents)]
    sizes = np.array([len(vectors) * (originals[at] == at) for at, vectors in enumerate(documents)])
    starts = np.append(0, sizes.cumsum())
    query_starts = np.cumsum([0, *map(len, queries)])
    excluded = [{originals[document] for document in own} for own in barred]
    asked = np.concatenate(queries)

    cosines = np.zeros((len(asked), NEIGHBOURS), np.float32)
    places = np.full(cosines.shape, -1)
    for first, block in _blocks([documents[at] for at in firsts.values()]):
        progress(first, int(starts[-1]))
        for row, found in _cosines(asked, block):
            rows = slice(row, row + len(found))
            for query in range(query_starts.searchsorted(row, "right") - 1, query_starts.searchsorted(rows.stop)):
                own = slice(*np.maximum(query_starts[query : query + 2] - row, 0))
                for document in excluded[query]:
                    found[own, slice(*np.maximum(starts[document : document + 2] - first, 0))] = 0
            _merge(cosines[rows], places[rows], found, first)

    in_base = np.zeros(len(asked), np.float32)
    for _, block in _blocks([base]):
        for row, found in _cosines(asked, block):
            in_base[row : row + len(found)] = np.maximum(in_base[row : row + len(found)], found.max(axis=1))
    holders = starts.searchsorted(places, "right") - 1
    sentences = places - starts[holders]
    return [
        Neighbours(
            holders[rows], sentences[rows], cosines[rows], in_base[rows], int(starts[-1] - sizes[list(own)].sum())
        )
        for own, rows in zip(excluded, map(slice, query_starts, query_starts[1:]), strict=True)
    ]


def _identity(vectors: Vectors) -> bytes:
    return hashlib.sha256(vectors.ravel().data).digest()


def _blocks(documents: Sequence[Vectors]) -> Iterator[tuple[int, Vectors]]:
    """Their sentences end to end, in blocks, each with the place of its first."""
    parts: list[Vectors] = []
    first = size = 0
    for vectors in documents:
        for start in range(0, len(vectors), _BLOCK_SENTENCES):
            parts.append(vectors[start : start + _BLOCK_SENTENCES])
            if (size := size + len(parts[-1])) >= _BLOCK_SENTENCES:
                yield first, np.concatenate(parts)
                parts, first, size = [], first + size, 0
    if parts:
        yield first, np.concatenate(parts)


def _cosines(asked: Vectors, block: Vectors) -> Iterator[tuple[int, _Cosines]]:
    """In groups of rows. The products are whole numbers, so they do not depend on the order in which BLAS sums."""
    right, right_scales = _with_scales(block)
    for row in range(0, len(asked), _BLOCK_QUERIES):
        left, left_scales = _with_scales(asked[row : row + _BLOCK_QUERIES])
        products = left @ right.T
        products *= left_scales[:, None]
        products *= right_scales
        yield row, products


def _with_scales(vectors: Vectors) -> tuple[_Cosines, _Cosines]:
    floats = vectors.astype(np.float32)
    return floats, 1 / np.sqrt(np.maximum(np.einsum("ij,ij->i", floats, floats), 1))


def _merge(cosines: _Cosines, places: NDArray[np.int64], found: _Cosines, first: int) -> None:
    """Put those of `found` that are among the nearest into `cosines`, and their places into `places`."""
    nearer = found > cosines[:, -1:]
    if np.count_nonzero(nearer) > 4 * cosines.size:  # in the first block nearly all are
        nearer &= found >= np.partition(found, -NEIGHBOURS, axis=1)[:, -NEIGHBOURS, None]
    new_rows, columns = np.divmod(np.flatnonzero(nearer), found.shape[1])
    rows = np.append(np.arange(len(cosines)).repeat(NEIGHBOURS), new_rows)
    all_cosines, all_places = np.append(cosines, found[new_rows, columns]), np.append(places, columns + first)
    order = np.lexsort((-all_cosines, rows))
    best = order[rows[order].searchsorted(np.arange(len(cosines)))[:, None] + np.arange(NEIGHBOURS)]
    cosines[:], places[:] = all_cosines[best], all_places[best]
