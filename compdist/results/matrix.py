"""What `matrix` returns. Field names are the JSON's keys."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from compdist.model.inputs import Skipped
from compdist.model.tokens import Floats


class Merge(NamedTuple):
    """A row of SciPy's linkage matrix. With n files, 0 to n - 1 are the files and n + k is the k-th merge."""

    left: int
    right: int
    distance: float
    size: int  # files under it


@dataclass(frozen=True, slots=True, eq=False)
class MatrixResult:
    version: str
    settings: Mapping[str, object]  # those that shape the result, as JSON values
    ids: tuple[str, ...]
    distances: Floats  # square and symmetric, with zeros on the diagonal
    newick: str | None = None  # this and the next two only under `tree`
    linkage: tuple[Merge, ...] = ()
    order: tuple[int, ...] = ()  # the tree's leaves from top to bottom, as indexes of `ids`
    incompressible: tuple[str, ...] = ()  # ids of files that are already compressed: their distances mean nothing
    skipped: tuple[Skipped, ...] = ()
    notices: tuple[str, ...] = ()
    command: str = "matrix"
