"""Jupyter notebooks (nbformat 3 and 4): code cells as code, other cells as prose, and no outputs."""

import json
import re
from typing import Any

from compdist.extract import markdown
from compdist.extract.builder import DocumentBuilder, RawDocument, without_pictures
from compdist.model.errors import UnreadableError
from compdist.model.inputs import PROSE, Reason, Section

_MAGIC = re.compile(r"^[%!][%a-zA-Z][^\r\n]*", re.MULTILINE)  # commands to IPython, such as "%matplotlib inline"
_MOST_VALUES = 5_000_000  # an interactive plot holds some hundred thousand; each takes 30 to 60 bytes of memory


def read(text: str) -> RawDocument:
    if sum(map(text.count, "[{,")) > _MOST_VALUES:
        raise UnreadableError(Reason.TOO_LARGE)
    # A notebook that was edited by hand, or merged, often has line ends inside its strings.
    notebook = json.loads(text, strict=False)
    cells = (
        notebook["cells"] if "cells" in notebook else [c for sheet in notebook["worksheets"] for c in sheet["cells"]]
    )
    if not isinstance(cells, list):
        raise UnreadableError(Reason.CORRUPT_DOCUMENT)
    language = _language(notebook.get("metadata") or {})
    builder = DocumentBuilder()
    for number, cell in enumerate(cells, 1):
        source = "".join(cell.get("source") or cell.get("input") or "")  # a string, or a list of lines
        if not source.strip():
            continue
        start = builder.length
        builder.place(f"cell {number}")
        if cell.get("cell_type") == "code":
            builder.add(source, reading=_MAGIC.sub(lambda found: " " * len(found[0]), source))
        else:
            builder.include(markdown.read(without_pictures(source)))
        builder.add("\n\n")
        kind = language if cell.get("cell_type") == "code" else PROSE
        if builder.sections and builder.sections[-1].language == kind:
            start = builder.sections.pop().start
        builder.sections.append(Section(start, builder.length, kind))
    return builder.build()


def _language(metadata: Any) -> str:
    kernel, details = metadata.get("kernelspec") or {}, metadata.get("language_info") or {}
    return re.sub(r"\d+$", "", str(details.get("name") or kernel.get("language") or "python")[:40])  # "C++17"
