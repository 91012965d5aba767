"""Any result as bytes, in any format. A new format is one module and one row of FORMATS."""

from pkgutil import resolve_name
from typing import NamedTuple, TextIO

from compdist.model.errors import CompdistError


class OutputFormat(NamedTuple):
    writer: str  # a function from a result to bytes, imported only when it is used
    ending: str | None = None  # of an output file that asks for this format


FORMATS = {
    "table": OutputFormat("compdist.render.terminal:to_terminal"),
    "json": OutputFormat("compdist.results.writer:to_json", ".json"),
    "csv": OutputFormat("compdist.render.spreadsheet:to_spreadsheet", ".csv"),
    "markdown": OutputFormat("compdist.render.markdown:to_markdown", ".md"),
    "html": OutputFormat("compdist.render.html.page:to_html"),
}


def render(result: object, format: str, screen: TextIO | None = None) -> bytes:
    """A table suits the width, colours and encoding of the `screen`. All else is UTF-8, whatever the locale."""
    if format not in FORMATS:
        raise CompdistError(f"the format must be one of {', '.join(FORMATS)}, not {format!r}")
    write = resolve_name(FORMATS[format].writer)
    return bytes(write(result, screen) if format == "table" else write(result))
