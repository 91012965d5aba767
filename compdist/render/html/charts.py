"""Where things go in the report's drawings, in the units of their SVG view boxes. The templates draw them."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from compdist.render.sections import strongest_links
from compdist.results.intrinsic import Profile
from compdist.results.matrix import MatrixResult
from compdist.results.pairs import Pair, Result

WIDTH, HEIGHT = 960, 150  # of a chart's plot, inside its axes
RADIUS = 62  # of a group's ring
LEAF_HEIGHT, TREE_WIDTH = 18, 560
_MOST_LABELLED = 14  # members; more names around one ring would collide
_MOST_EDGES = 500  # beyond this a group is a solid disc, so an even sample is drawn
_LONGEST_LABEL = 14
_LOWEST_BAR = 0.3  # decades below one pair, so that a single pair has some height
_MOST_POINTS = WIDTH


class Bar(NamedTuple):
    x: float
    width: float
    height: float
    low: float
    high: float
    pairs: int
    flagged: int
    flagged_height: float


def histogram(result: Result) -> tuple[list[Bar], list[tuple[float, int]]]:
    """The bars, and the height of each power of ten. On a linear scale the few high scores would not show."""
    bins, tallest = len(result.histogram), max(*result.histogram, 10)

    def height(pairs: int) -> float:
        return (
            round(HEIGHT * (math.log10(pairs) + _LOWEST_BAR) / (math.log10(tallest) + _LOWEST_BAR), 1) if pairs else 0
        )

    flagged = Counter(min(int(pair.score * bins), bins - 1) for pair in result.pairs if pair.flagged)
    width = WIDTH / bins
    bars = [
        Bar(
            round(at * width, 1),
            width,
            height(pairs),
            at / bins,
            (at + 1) / bins,
            pairs,
            flagged[at],
            height(flagged[at]),
        )
        for at, counted in enumerate(result.histogram)
        if (pairs := max(counted, flagged[at]))
    ]
    return bars, [(height(10**power), 10**power) for power in range(len(str(tallest)))]


class Node(NamedTuple):
    name: str
    x: float
    y: float
    label: str
    label_x: float
    label_y: float
    anchor: str


def graph(members: Sequence[str], pairs: Sequence[Pair]) -> tuple[list[Node], list[tuple[Pair, Node, Node]]]:
    """The members on a ring, with those that are closest to each other side by side."""
    links = strongest_links(pairs)
    chains = {name: [name] for name in members}
    for pair in links:
        left, right = chains[pair.a], chains[pair.b]
        joined = (left[::-1] if left[0] == pair.a else left) + (right[::-1] if right[-1] == pair.b else right)
        chains.update(dict.fromkeys(joined, joined))
    order = list(
        dict.fromkeys(name for chain in {id(chain): chain for chain in chains.values()}.values() for name in chain)
    )
    nodes = {}
    for at, name in enumerate(order):
        angle = math.tau * at / len(order) + (math.pi / len(order) if len(order) % 2 == 0 else 0)
        across, down = math.sin(angle), -math.cos(angle)
        label = "" if len(order) > _MOST_LABELLED else _shortened(name)
        anchor = "middle" if abs(across) < 0.1 else "start" if across > 0 else "end"
        x, y = round(RADIUS * across, 1), round(RADIUS * down, 1)
        nodes[name] = Node(name, x, y, label, round(x + 11 * across, 1), round(y + 15 * down + 4, 1), anchor)
    drawn = pairs[:: math.ceil(len(pairs) / _MOST_EDGES) or 1]
    return list(nodes.values()), [(pair, nodes[pair.a], nodes[pair.b]) for pair in drawn]


def _shortened(name: str) -> str:
    half = _LONGEST_LABEL // 2
    return name if len(name) <= _LONGEST_LABEL else f"{name[: half - 1]}…{name[-half:]}"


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
