"""`matrix`: the distance between each two files of any kind, and their tree."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Unpack

import numpy as np

from compdist.analysis.corpus import nothing_to
from compdist.analysis.distances import DIGITS, distance_rows
from compdist.analysis.load import load
from compdist.analysis.measured import measured
from compdist.analysis.reading import read_bytes
from compdist.collect import api as collect
from compdist.measure.compressors import is_incompressible
from compdist.model.errors import CompdistError
from compdist.model.inputs import Collection, Skipped
from compdist.model.notes import Note
from compdist.model.settings import CompressorName, Measure, Paths, Patterns, RunOptions, choose, path_names
from compdist.model.tokens import Floats, Streams
from compdist.model.version import VERSION
from compdist.results.matrix import MatrixResult
from compdist.results.settings import MatrixSettings
from compdist.runtime.runtime import Runtime

MOST_FILES = 10_000  # their matrix takes 800 MB, and several times that to write out


def matrix(
    paths: Paths,
    *,
    measure: str = Measure.NCD,
    compressor: str = CompressorName.ZSTD,
    tree: bool = False,
    raw: bool = True,
    exclude: Iterable[str] = (),
    include: Iterable[str] = (),
    **options: Unpack[RunOptions],
) -> MatrixResult:
    """Measure each two files in `paths`: their bytes or, without `raw`, their normalised tokens."""
    if measure == Measure.SHARED:
        raise CompdistError("shared is not a distance; use --measure ncd, cdm, fcd or prdc, or compdist scan")
    measure, compressor = choose(Measure, measure, "--measure"), choose(CompressorName, compressor, "--compressor")
    paths, patterns = path_names(paths), Patterns(path_names(exclude), path_names(include))
    with Runtime(**options) as runtime:
        # An archive on its own is the collection; among other files, it is one of them.
        alone = len(paths) == 1 and not os.path.isdir(paths[0])
        found = collect.documents(paths, patterns=patterns, binaries=raw, unpack=alone or not raw)
        blobs, skipped = read_bytes(found) if raw else _tokens(runtime, found)
        if not blobs:
            raise nothing_to("compare in", paths, skipped)
        if len(blobs) == 1:
            raise CompdistError(f"{next(iter(blobs))} is the only file to compare, and a matrix needs two")
        if len(blobs) > MOST_FILES:
            raise CompdistError(f"a matrix holds {MOST_FILES:,} files at most, not {len(blobs):,}; use compdist scan")
        distances = _distances(runtime, list(blobs.values()), measure, compressor)

    ids = _ids(list(blobs))
    packed = tuple(name for name, blob in zip(ids, blobs.values(), strict=True) if raw and is_incompressible(blob))
    settings = MatrixSettings(measure, compressor, raw, tree, patterns.exclude, include=patterns.include)
    notices = (*map(Note, found.notices), *_about_incompressible(packed))
    result = MatrixResult(VERSION, settings, ids, distances, incompressible=packed, skipped=skipped, notices=notices)
    return _with_tree(result) if tree else result


def _tokens(runtime: Runtime, found: Collection) -> tuple[dict[str, bytes], tuple[Skipped, ...]]:
    loaded = load(runtime, found)
    blobs = measured(loaded.submissions, Streams(), raw=False)
    return {one.id: blob for one, blob in zip(loaded.submissions, blobs, strict=True)}, loaded.skipped


def _distances(runtime: Runtime, blobs: Sequence[bytes], measure: Measure, compressor: CompressorName) -> Floats:
    distances = np.zeros((len(blobs), len(blobs)))
    for first, block in distance_rows(runtime, blobs, len(blobs), True, measure, compressor):
        upper = np.triu(block[:, first:], 1).round(DIGITS)
        distances[first : first + len(block), first:] = upper
        distances[first:, first : first + len(block)] += upper.T
    return distances


def _ids(paths: Sequence[str]) -> tuple[str, ...]:
    """Less the folder that all the files are in."""
    shared = os.path.commonprefix(paths)  # noqa: RUF071 (cut at a separator below; commonpath would respell them)
    folder_length = max(shared.rfind("/"), shared.rfind(os.sep)) + 1
    return tuple(path[folder_length:] for path in paths)


def _about_incompressible(ids: Sequence[str]) -> list[Note]:
    if not ids:
        return []
    cause = "Already compressed, so their distances lie near 1 and mean nothing (decode them first)"
    return [Note(f"{cause}: {', '.join(ids)}", names=ids)]


def _with_tree(result: MatrixResult) -> MatrixResult:
    from compdist.results.tree import cluster, newick

    merges, order = cluster(result.distances)
    return replace(result, newick=newick(result.ids, merges), linkage=merges, order=order)
