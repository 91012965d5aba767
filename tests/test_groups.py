"""Groups, against SciPy's connected components."""

import numpy as np
import pytest
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from compdist.measure import groups


@pytest.mark.parametrize("seed", range(20))
def test_groups_are_the_components_and_a_spanning_forest_keeps_them(seed):
    rng = np.random.default_rng(seed)
    a, b = rng.integers(0, 100, (2, seed**2))
    labels = connected_components(coo_array((np.ones(len(a)), (a, b)), (100, 100)), directed=False)[1]
    expected = [np.flatnonzero(labels == label).tolist() for label in set(labels) if (labels == label).sum() > 1]
    assert sorted(groups.groups(a, b)) == sorted(expected)
    kept = groups.spanning_forest(a, b)[1]
    assert kept.sum() == sum(len(group) - 1 for group in expected)
    assert sorted(groups.groups(a[kept], b[kept])) == sorted(expected)
