"""A plagiarism detector for code and prose, built on data compression.

Each command is a function of the same name. They load on first use, so that importing the package costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from compdist.model.version import VERSION

__version__ = VERSION

_HOMES = {
    "commands.cache": ("cache_clear", "cache_info"),
    "commands.check": ("check",),
    "commands.classify": ("classify",),
    "commands.compare": ("compare", "compare_pairs"),
    "commands.index": ("index",),
    "commands.intrinsic": ("intrinsic",),
    "commands.matrix": ("matrix",),
    "commands.report": ("report",),
    "commands.scan": ("scan",),
    "model.errors": ("CompdistError",),
    "model.inputs": ("Skipped",),
    "model.notes": ("Note",),
    "model.verdicts": ("PassageKind", "Verdict"),
    "results.classify": ("Classified", "ClassifyResult"),
    "results.intrinsic": ("IntrinsicPassage", "IntrinsicResult", "IntrinsicVerdict", "Profile", "Window"),
    "results.matrix": ("MatrixResult", "Merge"),
    "results.pairs": (
        "CacheInfo",
        "Comparison",
        "Coverage",
        "FileText",
        "IndexInfo",
        "Pair",
        "Passage",
        "Result",
        "Span",
        "SubmissionInfo",
    ),
    "results.report": ("Occurrence", "Recurrence", "RecurringPair"),
}

if TYPE_CHECKING:
    from compdist.commands.cache import cache_clear as cache_clear
    from compdist.commands.cache import cache_info as cache_info
    from compdist.commands.check import check as check
    from compdist.commands.classify import classify as classify
    from compdist.commands.compare import compare as compare
    from compdist.commands.compare import compare_pairs as compare_pairs
    from compdist.commands.index import index as index
    from compdist.commands.intrinsic import intrinsic as intrinsic
    from compdist.commands.matrix import matrix as matrix
    from compdist.commands.report import report as report
    from compdist.commands.scan import scan as scan
    from compdist.model.errors import CompdistError as CompdistError
    from compdist.model.inputs import Skipped as Skipped
    from compdist.model.notes import Note as Note
    from compdist.model.verdicts import PassageKind as PassageKind
    from compdist.model.verdicts import Verdict as Verdict
    from compdist.results.classify import Classified as Classified
    from compdist.results.classify import ClassifyResult as ClassifyResult
    from compdist.results.intrinsic import IntrinsicPassage as IntrinsicPassage
    from compdist.results.intrinsic import IntrinsicResult as IntrinsicResult
    from compdist.results.intrinsic import IntrinsicVerdict as IntrinsicVerdict
    from compdist.results.intrinsic import Profile as Profile
    from compdist.results.intrinsic import Window as Window
    from compdist.results.matrix import MatrixResult as MatrixResult
    from compdist.results.matrix import Merge as Merge
    from compdist.results.pairs import CacheInfo as CacheInfo
    from compdist.results.pairs import Comparison as Comparison
    from compdist.results.pairs import Coverage as Coverage
    from compdist.results.pairs import FileText as FileText
    from compdist.results.pairs import IndexInfo as IndexInfo
    from compdist.results.pairs import Pair as Pair
    from compdist.results.pairs import Passage as Passage
    from compdist.results.pairs import Result as Result
    from compdist.results.pairs import Span as Span
    from compdist.results.pairs import SubmissionInfo as SubmissionInfo
    from compdist.results.report import Occurrence as Occurrence
    from compdist.results.report import Recurrence as Recurrence
    from compdist.results.report import RecurringPair as RecurringPair
else:
    __all__ = sorted(name for names in _HOMES.values() for name in names)

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{home}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
