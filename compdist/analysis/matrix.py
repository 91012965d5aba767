"""The stages of `matrix`."""

import os
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from compdist.analysis.distances import DISTANCE_DIGITS, distance_rows
from compdist.analysis.load import load
from compdist.analysis.measured import measured
from compdist.analysis.reading import Blobs
from compdist.analysis.unread import unread_documents
from compdist.model.inputs import Collection
from compdist.model.notes import Note
from compdist.model.settings import CompressorName, Measure
from compdist.model.tokens import Floats, Streams
from compdist.results.matrix import MatrixResult
from compdist.runtime.runtime import Runtime


def read_tokens(runtime: Runtime, collection: Collection) -> Blobs:
    loaded = load(runtime, collection)
    blobs = measured(loaded.submissions, Streams(), raw=False)
    documents = {one.id: one.files[0].document for one in loaded.submissions}
    unread = tuple(unread_documents(documents, loaded.skipped))
    return Blobs(dict(zip(documents, blobs, strict=True)), loaded.skipped, unread)


def all_distances(runtime: Runtime, blobs: Sequence[bytes], measure: Measure, compressor: CompressorName) -> Floats:
    distances = np.zeros((len(blobs), len(blobs)))
    for first, block in distance_rows(runtime, blobs, len(blobs), True, measure, compressor):
        upper = np.triu(block[:, first:], 1).round(DISTANCE_DIGITS)
        distances[first : first + len(block), first:] = upper
        distances[first:, first : first + len(block)] += upper.T
    return distances


def short_ids(paths: Sequence[str]) -> tuple[str, ...]:
    """Less the folder that all the files are in."""
    shared = os.path.commonprefix(paths)  # noqa: RUF071 (cut at a separator below; commonpath would respell them)
    folder_length = max(shared.rfind("/"), shared.rfind(os.sep)) + 1
    return tuple(path[folder_length:] for path in paths)


def about_incompressible(ids: Sequence[str]) -> list[Note]:
    if not ids:
        return []
    cause = "Already compressed, so their distances lie near 1 and mean nothing (decode them first)"
    return [Note(f"{cause}: {', '.join(ids)}", names=ids)]


def with_tree(result: MatrixResult) -> MatrixResult:
    from compdist.results.tree import cluster, newick

    merges, order = cluster(result.distances)
    return replace(result, newick=newick(result.ids, merges), linkage=merges, order=order)
