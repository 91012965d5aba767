"""A result as CSV."""

import csv
import io
from collections.abc import Iterable, Sequence
from functools import cache

from compdist.render.safe import spreadsheet_text, without_log_commands
from compdist.render.views import view_of


def to_spreadsheet(result: object) -> bytes:
    return to_csv(view_of(result).rows(result))


def to_csv(rows: Iterable[Sequence[object]]) -> bytes:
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
