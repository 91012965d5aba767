"""Distances between texts, on all cores, with each text's compressed size and dictionary from the cache."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike, NDArray

from compdist.measure import compressors, lzw, prdc
from compdist.measure.distances import cdm, fcd, ncd
from compdist.model.settings import CompressorName, Measure
from compdist.model.tokens import Floats
from compdist.runtime.runtime import Runtime

Indexes = NDArray[np.intp]

DISTANCE_DIGITS = 6  # of a matrix or a ratio; PRDC distances between like files differ only in the third
_BLOCK_CELLS = 1 << 20  # bounds the memory of a block of rows
_BLOCK_ROWS = 256  # of a product: enough to run at full speed, few enough to skip most cells below the diagonal
_TILE = 128  # a task takes its pairs from a square of so many texts, so that few texts travel with it
_TASK_SECONDS = 0.1
_CALL_BYTES = 1000  # calling a compressor costs as much as reading so many bytes


def pair_distances(
    runtime: Runtime, blobs: Sequence[bytes], pairs: NDArray[np.integer], compressor: CompressorName, directional: bool
) -> Floats:
    """NCD, CDM and FCD, a row for each pair of indexes. A directional FCD takes the first as the suspect."""
    used, places = np.unique(pairs, return_inverse=True)
    texts = _Texts(runtime, [blobs[index] for index in used.tolist()], compressor)
    x, y = texts.ranks[places.reshape(-1, 2)].T
    sizes = texts.sizes_of_pairs(x, y)
    shared = texts.shared_phrases(x, y)
    return np.column_stack([ncd(*sizes), cdm(*sizes), texts.fcd(x, y, shared, directional)])


def distance_rows(
    runtime: Runtime,
    blobs: Sequence[bytes],
    subjects: int,
    symmetric: bool,
    measure: Measure,
    compressor: CompressorName,
) -> Iterator[tuple[int, Floats]]:
    """The distances from each of the first `subjects` blobs to all blobs, as (first row, block of rows).

    If `symmetric`, only the cells right of the diagonal are defined; otherwise only those from column `subjects` on,
    and FCD takes the row as the suspect.
    """
    texts = _Texts(runtime, blobs, compressor)
    height = max(1, _BLOCK_CELLS // len(blobs))
    if measure is Measure.FCD:
        height = min(height, _BLOCK_ROWS)
    for first in range(0, subjects, height):
        rows = range(first, min(first + height, subjects))
        left = first if symmetric else subjects
        block = np.zeros((len(rows), len(blobs)))
        x, y = texts.ranks[rows, None], texts.ranks[None, left:]
        if measure is Measure.FCD:
            block[:, left:] = texts.fcd(x, y, texts.overlaps(rows, left), directional=not symmetric)
        elif measure is Measure.PRDC:
            block[:, left:] = texts.prdc(x[:, 0], y[0])
        else:
            row, column = np.nonzero(np.array(rows)[:, None] < np.arange(left, len(blobs)))
            formula = cdm if measure is Measure.CDM else ncd
            block[row, left + column] = formula(*texts.sizes_of_pairs(x[row, 0], y[0, column]))
        yield first, block


def dictionaries(runtime: Runtime, blobs: Sequence[bytes]) -> list[lzw.Dictionary]:
    stored = _cached(runtime, "dictionary", _stored_dictionary, blobs, "Building dictionaries", lzw.BYTES_PER_SECOND)
    return [np.frombuffer(value, "<i8") for value in stored]


def ratios(runtime: Runtime, blobs: Sequence[bytes], learnt: Sequence[lzw.Dictionary]) -> Floats:
    """PRDC's vectors: a row for each blob, a column for each dictionary."""
    seconds = sum(map(len, blobs)) * len(learnt) / lzw.BYTES_PER_SECOND
    # Each batch carries the dictionaries and fills their tables again, so it should outweigh them.
    batch_bytes = max(_TASK_SECONDS * lzw.BYTES_PER_SECOND / len(learnt), sum(phrases.nbytes for phrases in learnt))
    batches = [blobs[start:end] for start, end in _runs(np.cumsum([len(blob) for blob in blobs]) // batch_bytes)]
    return np.vstack(
        list(runtime.map(partial(prdc.ratios, dictionaries=learnt), batches, stage="Coding", seconds=seconds))
    )


class _Texts:
    """The distinct blobs, longest first. A pair is always compressed in that order, so its distance is symmetric."""

    def __init__(self, runtime: Runtime, blobs: Sequence[bytes], compressor: CompressorName) -> None:
        self._runtime = runtime
        self._compressor = compressor
        self._texts = sorted(set(blobs), key=lambda text: (-len(text), text))
        self._lengths = np.array([len(text) for text in self._texts], np.int64)
        rank = {text: index for index, text in enumerate(self._texts)}
        self.ranks: Indexes = np.array([rank[blob] for blob in blobs], np.intp)

    def sizes_of_pairs(self, x: Indexes, y: Indexes) -> tuple[Indexes, Indexes, Indexes]:
        """C(x), C(y) and C(xy). A text repeated costs nothing more, as under an ideal compressor."""
        compressors.check_pair_length(int((self._lengths[x] + self._lengths[y]).max(initial=0)), self._compressor)
        joint = self._sizes[x]
        joint[x != y] = self._once_a_pair(self._joint_sizes, np.minimum(x, y)[x != y], np.maximum(x, y)[x != y])
        return self._sizes[x], self._sizes[y], joint

    def shared_phrases(self, x: Indexes, y: Indexes) -> NDArray[np.int64]:
        return self._once_a_pair(partial(lzw.shared_phrases, self._phrases), x, y)

    def fcd(self, x: Indexes, y: Indexes, shared: NDArray[np.integer], directional: bool) -> Floats:
        counts = np.array([len(phrases) for phrases in self._phrases], np.int64)
        return np.where(x == y, 0.0, fcd(counts[x] if directional else np.maximum(counts[x], counts[y]), shared))

    @cached_property
    def overlaps(self) -> Callable[[range, int], NDArray[np.int32]]:
        from compdist.measure.overlaps import Overlaps

        return Overlaps([self._phrases[rank] for rank in self.ranks]).block

    def prdc(self, x: Indexes, y: Indexes) -> Floats:
        return prdc.distances(self._vectors[x], self._vectors[y])

    @cached_property
    def _vectors(self) -> Floats:
        chosen = [self._texts[index] for index in prdc.representatives(self._texts)]
        return ratios(self._runtime, self._texts, dictionaries(self._runtime, chosen))

    @cached_property
    def _phrases(self) -> list[lzw.Dictionary]:
        return dictionaries(self._runtime, self._texts)

    @cached_property
    def _sizes(self) -> Indexes:
        measure = partial(_stored_size, self._compressor)
        speed = compressors.BYTES_PER_SECOND[self._compressor]
        stored = _cached(self._runtime, f"size {self._compressor}", measure, self._texts, "Compressing", speed)
        return np.array([int(value) for value in stored], np.intp)

    def _once_a_pair(self, measure: Callable[[Indexes, Indexes], ArrayLike], x: Indexes, y: Indexes) -> Indexes:
        """Measure each distinct pair once, tile by tile."""
        count = len(self._texts)
        _, kept, places = np.unique(
            ((x // _TILE * count + y // _TILE) * _TILE + x % _TILE) * _TILE + y % _TILE,
            return_index=True,
            return_inverse=True,
        )
        return np.array(measure(x[kept], y[kept]), np.intp)[places]

    def _joint_sizes(self, x: Indexes, y: Indexes) -> list[int]:
        if not len(x):
            return []
        read = self._lengths[x] + self._lengths[y] + _CALL_BYTES
        seconds = np.cumsum(read) / compressors.BYTES_PER_SECOND[self._compressor]
        tasks = [self._task(x[start:end], y[start:end]) for start, end in _runs(seconds // _TASK_SECONDS)]
        done = self._runtime.map(partial(_sizes_after, self._compressor), tasks, stage="Comparing", seconds=seconds[-1])
        return [size for sizes in done for size in sizes]

    def _task(self, x: Indexes, y: Indexes) -> list[tuple[bytes, int, list[bytes]]]:
        seconds = [self._texts[index] for index in y.tolist()]
        return [(self._texts[x[start]], int(self._sizes[x[start]]), seconds[start:end]) for start, end in _runs(x)]


def _runs(values: ArrayLike) -> Iterator[tuple[int, int]]:
    """The start and end of each run of equal values."""
    return pairwise([0, *(np.flatnonzero(np.diff(values)) + 1).tolist(), np.size(values)])


def _cached(
    runtime: Runtime, kind: str, compute: Callable[[bytes], bytes], blobs: Sequence[bytes], stage: str, speed: float
) -> list[bytes]:
    def compute_missing(missing: list[int]) -> Iterator[bytes]:
        wanted = [blobs[index] for index in missing]
        return runtime.map(compute, wanted, stage=stage, seconds=sum(map(len, wanted)) / speed)

    return runtime.cached(kind, [hashlib.sha256(blob).digest() for blob in blobs], compute_missing)


def _stored_dictionary(blob: bytes) -> bytes:
    return lzw.dictionary(blob).astype("<i8", copy=False).tobytes()


def _stored_size(compressor: CompressorName, blob: bytes) -> bytes:
    return b"%d" % compressors.compressed_size(blob, compressor)


def _sizes_after(compressor: CompressorName, task: list[tuple[bytes, int, list[bytes]]]) -> list[int]:
    return [size for group in task for size in compressors.sizes_after(*group, compressor)]
