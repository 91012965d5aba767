"""What a detector is, and the table of them."""

from collections.abc import Callable, Iterator, Sequence
from importlib import import_module
from operator import call
from typing import Any, NamedTuple, Protocol, TypeVar, runtime_checkable

from compdist.model.plan import ComparisonPlan
from compdist.model.scores import Match, PairScores
from compdist.model.settings import Settings
from compdist.model.tokens import Ints, Mask

_Item = TypeVar("_Item")
_Outcome = TypeVar("_Outcome")


class ParallelMap(Protocol):
    """`map`, on all cores if about so many `seconds` of work make that pay. Only what is returned comes back."""

    def __call__(
        self, function: Callable[[_Item], _Outcome], items: Sequence[_Item], seconds: float
    ) -> Iterator[_Outcome]: ...


def serial_map(function: Callable[[_Item], _Outcome], items: Sequence[_Item], seconds: float) -> Iterator[_Outcome]:
    return map(function, items)


def together(parallel: ParallelMap, seconds: float, *jobs: Callable[[], Any]) -> Iterator[Any]:
    """The outcomes of jobs that do not depend on each other. The longest should come first."""
    return parallel(call, jobs, seconds)


class Detector(Protocol):
    """Scores one stream of a plan. Making one fits it to the plan, and no later call changes its answers.

    Submissions in which that stream is empty take no part. Each file's text is in `TokenizedFile.document`.
    """

    too_short: Mask  # for each submission
    base_only: Mask  # for each submission: it adds nothing to the base or the boilerplate
    base_only_note: str

    def __init__(self, plan: ComparisonPlan, settings: Settings, parallel: ParallelMap) -> None: ...

    def score(self, rows: Ints) -> PairScores:
        """The scores of `plan.block(rows)`. Cells that are no pair of two who take part may hold any finite number."""

    def locate(self, a: int, b: int) -> list[Match]:
        """A pair that its scores flag has at least one passage that counts."""

    def discounted(self, submission: int) -> Mask:
        """For each token: it is base, boilerplate, quotation or bibliography, and so no evidence."""

    def notices(self, flags: Ints) -> Sequence[str]:
        """Remarks on the whole run. `flags` counts for each submission the pairs that this detector's scores flag."""


@runtime_checkable
class CommentReader(Protocol):
    """A detector that also compares the comments beside its stream."""

    def discounted_comments(self, submission: int) -> Mask:
        """For each word of a comment: that comment is base or boilerplate."""


class DetectorKind(NamedTuple):
    name: str
    stream: str
    module: str  # of this package; it is imported only for a plan that has the stream
    class_name: str
    leads_only: bool = False  # it has a say only on the pairs that it marks as leads
    wanted: Callable[[Settings], bool] = lambda settings: True

    def fit(self, plan: ComparisonPlan, settings: Settings, parallel: ParallelMap) -> Detector:
        detector: type[Detector] = getattr(import_module(f"{__package__}.{self.module}"), self.class_name)
        return detector(plan, settings, parallel)


DETECTORS = (
    DetectorKind("code", "code", "code.languages", "PerLanguageDetector"),
    DetectorKind("prose", "prose", "prose.detector", "ProseDetector"),
    DetectorKind("reworded", "prose", "reworded.detector", "RewordedDetector", leads_only=True),
    DetectorKind("meaning", "prose", "meaning.detector", "MeaningDetector", True, lambda settings: settings.meaning),
)
