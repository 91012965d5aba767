"""The tree of a distance matrix."""

import re
from collections.abc import Sequence
from urllib.parse import quote

import numpy as np
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from compdist.model.tokens import Floats
from compdist.results.matrix import Merge

_PLAIN_NAME = re.compile(r"[A-Za-z0-9.-]+")  # an underscore outside quotes would stand for a space
# Readers join lines, and some take a backslash before a quote for an escape. Surrogates stand for invalid bytes.
_UNWRITABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]|\\+(?='|$)|^'")


def cluster(distances: Floats) -> tuple[tuple[Merge, ...], tuple[int, ...]]:
    """The merges of average linkage (UPGMA), and the leaves in drawing order."""
    rows = hierarchy.linkage(np.maximum(squareform(distances, checks=False), 0), "average")
    merges = tuple(Merge(int(left), int(right), height, int(size)) for left, right, height, size in rows.tolist())
    return merges, tuple(hierarchy.leaves_list(rows).tolist())


def newick(names: Sequence[str], merges: Sequence[Merge]) -> str:
    """The path between two leaves is as long as the distance at which they merge."""
    subtrees = {leaf: (_label(name), 0.0) for leaf, name in enumerate(names)}
    for node, merge in enumerate(merges, len(names)):
        children = (subtrees.pop(merge.left), subtrees.pop(merge.right))
        branches = ",".join(f"{text}:{(merge.distance - below) / 2:.6f}" for text, below in children)
        subtrees[node] = f"({branches})", merge.distance
    [(root, _)] = subtrees.values()
    return f"{root};"


def _label(name: str) -> str:
    if _PLAIN_NAME.fullmatch(name):
        return name
    writable = _UNWRITABLE.sub(lambda found: quote(found[0], errors="surrogatepass"), name)
    return "'" + writable.replace("'", "''") + "'"
