"""Any result as bytes, in any format.

Each kind of result has a module here with `draw(result, console)`, `rows(result)` and `markdown(result)`.
"""

import io
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any, TextIO

from compdist.model.errors import CompdistError
from compdist.model.inputs import ROUTINE_REASONS
from compdist.render import summary
from compdist.render.safe import spreadsheet_text, without_log_commands
from compdist.render.words import by_reason, count, listed
from compdist.results.pairs import Result
from compdist.results.writer import to_json

_VIEWS = {
    "Result": "pairs",
    "Recurrence": "recurrence",
    "IntrinsicResult": "intrinsic",
    "MatrixResult": "matrix",
    "ClassifyResult": "classify",
    "CacheInfo": "cache",
    "IndexInfo": "index",
}
_NAMES_IN_A_WARNING = 10


def render(result: Any, format: str, screen: TextIO | None = None) -> bytes:
    """A table suits the width, colours and encoding of the `screen`. All else is UTF-8, whatever the locale."""
    if format == "json":
        return to_json(result)
    if format == "html":
        from compdist.render.html.page import to_html

        return to_html(result)
    if format == "csv":
        return to_csv(_view(result).rows(result))
    if format == "markdown":
        return str(_view(result).markdown(result)).encode("utf-8", "backslashreplace")
    if format != "table":
        raise CompdistError(f"the format must be table, json, csv, markdown or html, not {format!r}")
    from compdist.render.terminal import captured

    return captured(lambda console: _view(result).draw(result, console), screen)


def _view(result: object) -> ModuleType:
    return import_module(f"compdist.render.{_VIEWS[type(result).__name__]}")


def to_csv(rows: Iterable[Sequence[object]]) -> bytes:
    import csv

    text = cache(spreadsheet_text)
    sheet = io.StringIO()
    csv.writer(sheet, lineterminator="\n").writerows(
        [
            text(cell) if isinstance(cell, str) else "true" if cell is True else "false" if cell is False else cell
            for cell in row
        ]
        for row in rows
    )
    return without_log_commands(sheet.getvalue()).encode()


def warnings(result: Any) -> Iterator[str]:
    """What someone who reads only the pairs or the numbers must not miss."""
    if uncompared := getattr(result, "uncompared", ()):
        yield f"warning: nothing to compare for {listed(uncompared, _NAMES_IN_A_WARNING)}"
    for reason, paths in by_reason(getattr(result, "skipped", ())).items():
        if reason not in ROUTINE_REASONS:
            yield f"warning: skipped {count(len(paths), 'file')} ({reason}): {listed(paths, _NAMES_IN_A_WARNING)}"
    yield from getattr(result, "notices", ())
    if isinstance(result, Result) and (cut := summary.cut(result)):
        yield cut
