"""Where things go in the report's drawings, in the units of their SVG view boxes. The templates draw them."""

import math

from compdist.results.intrinsic import Profile
from compdist.results.matrix import MatrixResult

WIDTH, HEIGHT = 960, 150  # of a chart's plot, inside its axes
LEAF_HEIGHT, TREE_WIDTH = 18, 560
_MOST_POINTS = WIDTH


def profile_line(profile: Profile) -> str:
    """The score along a document. Where windows crowd, the highest of them is drawn."""
    highest: dict[int, float] = {}
    for window in profile.windows:
        x = round(_MOST_POINTS * (window.start + window.end) / 2 / profile.length)
        highest[x] = max(window.score, highest.get(x, 0))
    return " ".join(f"{x},{HEIGHT * (1 - score):.1f}" for x, score in sorted(highest.items()))


def tree(result: MatrixResult) -> tuple[str, list[tuple[float, float]]]:
    """The branches as one path, with the leaves at the right, and the x of some round distances."""
    tallest = max(max(merge.distance for merge in result.linkage), 0.01)

    def across(distance: float) -> float:
        return round(TREE_WIDTH * (1 - distance / tallest), 1)

    places = {leaf: (across(0), (row + 0.5) * LEAF_HEIGHT) for row, leaf in enumerate(result.order)}
    path = []
    for node, merge in enumerate(result.linkage, len(result.ids)):
        (x1, y1), (x2, y2), x = places[merge.left], places[merge.right], across(merge.distance)
        path.append(f"M{x1} {y1:.1f}H{x}V{y2:.1f}H{x2}")
        places[node] = x, (y1 + y2) / 2
    step = 10 ** math.floor(math.log10(tallest))
    step /= 5 if tallest / step < 2 else 1
    return "".join(path), [(across(at * step), at * step) for at in range(int(tallest / step) + 1)]
