"""Any result as bytes, in any format.

Each kind of result has a module here with `draw(result, console)`, `rows(result)` and `markdown(result)`.
"""

import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass
from functools import cache
from importlib import import_module
from operator import attrgetter
from types import ModuleType
from typing import Any, TextIO, cast

from compdist.model.errors import CompdistError
from compdist.model.inputs import ROUTINE_REASONS
from compdist.render import summary
from compdist.render.safe import spreadsheet_text, without_log_commands
from compdist.render.words import by_reason, count, listed
from compdist.results.pairs import Result
from compdist.results.schema import JSON_NAMES, SCHEMA, Reading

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


def to_json(result: Any) -> bytes:
    """One record a line, which reads and greps well, and keeps to the encoder in C. All ASCII, so safe to print."""
    encode = json.JSONEncoder(default=_plain, check_circular=False).encode
    document = _plain(result)
    if hasattr(result, "texts"):
        document["readings"] = [Reading(path, len(text.text), text.discounted) for path, text in result.texts.items()]
    lines = []
    for key, value in {"schema": SCHEMA, **({"command": None} if "command" in document else {}), **document}.items():
        if hasattr(value, "tolist"):
            value = value.tolist()
        if value and isinstance(value, tuple | list) and not isinstance(value[0], int | str):
            lines.append(f'  "{key}": [\n    ' + ",\n    ".join(map(encode, value)) + "\n  ]")
        elif value is not None:
            lines.append(f'  "{key}": {encode(value)}')
    # "##[" would be a command in a CI log.
    return re.sub("#(?=#)", r"\\u0023", "{\n" + ",\n".join(lines) + "\n}\n").encode()


def _plain(value: Any) -> Any:
    if is_dataclass(value):
        keys, values = _layout(cast(Any, type(value)))
        return dict(zip(keys, values(value), strict=True))
    return dict(value) if isinstance(value, Mapping) else value.tolist()


@cache
def _layout(record: Any) -> "tuple[list[str], attrgetter[Any]]":
    names = [field.name for field in fields(record) if field.name != "texts"]
    return [JSON_NAMES.get(name, name) for name in names], attrgetter(*names)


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
