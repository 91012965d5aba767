"""CSV files as spreadsheets save them."""

import csv
import io
import re
from collections import Counter

from compdist.model.encoding import decode
from compdist.model.errors import CompdistError
from compdist.model.inputs import TEXT_LIMIT

_DELIMITERS = ",;\t|"
_WORKBOOKS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\x1a\0"))
_AS_TEXT = re.compile(r"""="(.*)"|'([-+=@\d].*)""")  # how spreadsheets are told to keep a cell as it is


def table(path: str) -> tuple[list[list[str]], str | None]:
    """The rows, with cells stripped and empty rows left out, and the encoding if it had to be guessed."""
    try:
        with open(path, "rb") as stream:
            data = stream.read(TEXT_LIMIT + 1)
    except OSError as error:
        raise CompdistError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > TEXT_LIMIT:
        raise CompdistError(f"{path} is larger than {TEXT_LIMIT >> 20} MB, the limit for a table")
    if data.startswith(_WORKBOOKS):
        raise CompdistError(f"{path} is a workbook; save it as CSV")
    text, guessed = decode(data)
    text = text.translate(_INVISIBLE)
    if declared := re.match(r'"?sep=(.)"?[\r\n]', text):
        text = text[declared.end() :]
    # csv.Sniffer is misled by a title above the header, and by "Surname, Name" between semicolons.
    readings = []
    for delimiter in declared[1] if declared else _DELIMITERS:
        try:
            readings.append(_rows(text, delimiter))
        except csv.Error as error:
            problem = error
    if not readings:
        raise CompdistError(f"{path} is not a CSV file: {problem}")
    return max(readings, key=_regularity), guessed


def _rows(text: str, delimiter: str) -> list[list[str]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=False)
    rows = ([_value(cell.strip()) for cell in row] for row in reader)
    return [row for row in rows if any(row) and not row[0].startswith("```")]  # a table pasted from a chat


def _value(cell: str) -> str:
    kept = _AS_TEXT.fullmatch(cell)
    return kept[1] or kept[2] or "" if kept else cell


def _regularity(rows: list[list[str]]) -> tuple[int, int]:
    """Under the right delimiter, most rows are split, and into the same number of cells."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))
