"""Sliding windows, and their NCD, CDM or FCD from the rest of their part."""

import numpy as np
from numpy.typing import NDArray

from compdist.detect.intrinsic.parameters import IntrinsicParameters
from compdist.detect.intrinsic.parts import Part
from compdist.detect.intrinsic.stretches import Stretches
from compdist.measure import compressors, distances, lzw
from compdist.model.settings import CompressorName, IntrinsicMeasure
from compdist.model.tokens import Floats


def slide(length: int, window: int, step: int) -> NDArray[np.intp]:
    """Where the windows start. The last one ends with the text."""
    return np.append(np.arange(0, length - window, step), length - window)


def deviations(text: str, starts: NDArray[np.intp], window: int, measure: IntrinsicMeasure) -> Floats:
    """Each window's distance from the rest, in standard deviations above the median."""
    found = np.array([_distance(text, start, start + window, measure) for start in starts.tolist()])
    found -= np.median(found)
    spread = np.sqrt(2 * np.mean(np.minimum(found, 0) ** 2))  # from the lower half, where nothing is foreign
    standard: Floats = found / (spread or found.std() or 1)
    return standard


def outlier_scores(
    part: Part, stretches: Stretches, middles: NDArray[np.intp], values: Floats, parameters: IntrinsicParameters
) -> Floats:
    """For each stretch, from the values of the windows around it."""
    offsets = np.cumsum([0, *map(len, part.texts)])
    along = np.r_[0, np.cumsum(np.interp(np.arange(offsets[-1]), middles, values))][offsets]
    firsts, lasts = stretches.firsts, stretches.lasts
    return stretches.residuals((along[lasts] - along[firsts]) / (offsets[lasts] - offsets[firsts]), parameters)


def _distance(text: str, start: int, end: int, measure: IntrinsicMeasure) -> float:
    window, rest = (side.encode(errors="replace") for side in (text[start:end], text[:start] + text[end:]))
    if measure is IntrinsicMeasure.FCD:
        own = lzw.dictionary(window)
        [shared] = lzw.shared_phrases([own, lzw.dictionary(rest)], np.array([0]), np.array([1]))
        return float(distances.fcd(len(own), shared))
    size = compressors.compressed_size(rest)
    [joint] = compressors.sizes_after(rest, size, [window], CompressorName.ZSTD)
    formula = distances.cdm if measure is IntrinsicMeasure.CDM else distances.ncd
    return float(formula(size, compressors.compressed_size(window), joint))
