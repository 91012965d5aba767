"""What each kind of result says. A new kind is one module here and one row of VIEWS."""

from collections.abc import Iterable, Sequence
from importlib import import_module
from typing import Any, Protocol

from compdist.model.errors import CompdistError
from compdist.render.blocks import Block

# By the name of the result's class, so that a run imports only its own view.
VIEWS = {
    "Result": "pairs",
    "CourseResult": "course",
    "AuthorReport": "author",
    "Recurrence": "recurrence",
    "IntrinsicResult": "intrinsic",
    "MatrixResult": "matrix",
    "ClassifyResult": "classify",
    "CacheInfo": "cache",
    "IndexInfo": "index",
}


class ResultView(Protocol):
    def blocks(self, result: Any) -> Iterable[Block]:
        """For the terminal and Markdown, and for HTML unless the result has a report of its own."""

    def rows(self, result: Any) -> Iterable[Sequence[object]]:
        """For CSV, the header first."""


def view_of(result: object) -> ResultView:
    if type(result).__name__ not in VIEWS:
        raise CompdistError(f"{type(result).__name__} is not a result of compdist")
    return import_module(f"{__name__}.{VIEWS[type(result).__name__]}")


def command_of(result: object) -> str:
    return getattr(result, "command", None) or VIEWS[type(result).__name__]
