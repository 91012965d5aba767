"""A distance matrix as shades, in the order of its tree."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from compdist.render.safe import visible
from compdist.results.matrix import MatrixResult

_MOST_IN_A_TABLE = 40  # files; up to here each cell has room for its number
_MOST_DRAWN = 2_000  # files; a byte for each two of them is 5 MB
_STEPS = 100  # a byte holds a distance to two decimals


@dataclass(frozen=True, slots=True)
class HeatMap:
    ids: Sequence[str]
    rows: Sequence[Sequence[tuple[float, float]]]  # each distance and its shade; empty if the script paints them
    low: float
    high: float
    data: dict[str, Any]


def of(result: MatrixResult) -> HeatMap:
    """The shades span the distances that occur, since those of real files often all lie near 1."""
    order = list(result.order or range(len(result.ids)))[:_MOST_DRAWN]
    ids, distances = [result.ids[at] for at in order], result.distances[np.ix_(order, order)]
    between = distances[~np.eye(len(ids), dtype=bool)]
    low, high = float(between.min()), float(between.max())
    if len(ids) <= _MOST_IN_A_TABLE:
        shades = np.clip((high - distances) / max(high - low, 1 / _STEPS), 0, 1).round(2)
        rows = [list(zip(*row, strict=True)) for row in zip(distances.tolist(), shades.tolist(), strict=True)]
        return HeatMap(ids, rows, low, high, {})
    cells = base64.b64encode(np.clip(distances * _STEPS, 0, 255).round().astype(np.uint8).tobytes()).decode()
    data = {"ids": list(map(visible, ids)), "cells": cells, "steps": _STEPS, "low": low, "high": high}
    return HeatMap(ids, (), low, high, data)
