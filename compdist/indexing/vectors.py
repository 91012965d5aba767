"""The sentence vectors of an index, in files beside its segments. A warm check reads no document to search them."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from compdist.analysis.meaning import SentenceModel
from compdist.indexing.build import Index
from compdist.indexing.store import IndexFolder
from compdist.model.vectors import Vectors

_DOCUMENTS_A_FILE = 500  # an interrupted build keeps the files that it has written
_SMALL_FILE = 100  # documents
_MOST_SMALL_FILES = 8
_LENGTH_BYTES = 4


def indexed_vectors(index: Index, model: SentenceModel) -> list[Vectors]:
    """Of each document of the index. Those that are not stored yet are added."""
    suffix = f".{model.digest.hex()[:16]}-vectors"
    files = {file: _parsed(data, model.width) for file, data in index.folder.checked_files(suffix)}
    vectors = {key: matrix for stored in files.values() for key, matrix in stored.items()}
    missing = [at for at, key in enumerate(index.keys) if key not in vectors]
    for first in range(0, len(missing), _DOCUMENTS_A_FILE):
        places = missing[first : first + _DOCUMENTS_A_FILE]
        added = dict(zip((index.keys[at] for at in places), model.vectors(index.load(places)), strict=True))
        index.folder.add_checked(suffix, _serialised(added))
        vectors |= added
    if missing:
        _compact(index.folder, suffix, files, index.keys)
    return [vectors[key] for key in index.keys]


def _compact(
    folder: IndexFolder, suffix: str, files: Mapping[Path, Mapping[str, Vectors]], keys: Sequence[str]
) -> None:
    """Merge the files that are mostly out of date, and the small ones once they are many."""
    live = set(keys)
    small = {file for file, stored in files.items() if len(stored) < _SMALL_FILE}
    merged = {file for file, stored in files.items() if 2 * len(live.intersection(stored)) < len(stored)}
    merged |= small if len(small) >= _MOST_SMALL_FILES else set()
    kept = {key: matrix for file in sorted(merged) for key, matrix in files[file].items() if key in live}
    if not kept or folder.add_checked(suffix, _serialised(kept)):
        for file in merged:
            with suppress(OSError):  # Windows deletes no mapped file
                file.unlink()


def _serialised(vectors: Mapping[str, Vectors]) -> bytes:
    head = json.dumps({key: len(matrix) for key, matrix in vectors.items()}).encode()
    return b"".join([len(head).to_bytes(_LENGTH_BYTES), head, *(matrix.tobytes() for matrix in vectors.values())])


def _parsed(data: memoryview, width: int) -> dict[str, Vectors]:
    end = _LENGTH_BYTES + int.from_bytes(data[:_LENGTH_BYTES])
    sizes = json.loads(bytes(data[_LENGTH_BYTES:end]))
    rows = np.frombuffer(data[end:], np.int8).reshape(-1, width)
    return dict(zip(sizes, np.split(rows, np.cumsum(list(sizes.values()))[:-1]), strict=True))
