"""Jupyter notebooks (nbformat 3 and 4): code cells as code, other cells as prose, and no outputs."""

import json
import re
from itertools import chain, repeat
from typing import Any

from compdist.extract import markdown
from compdist.extract.builder import DocumentBuilder, RawDocument, without_pictures
from compdist.extract.colab import without_set_up
from compdist.model.errors import UnreadableError
from compdist.model.inputs import PROSE, Gap, Reason, Section

_MAGIC = re.compile(r"^[%!][%a-zA-Z][^\r\n]*", re.MULTILINE)  # commands to IPython, such as "%matplotlib inline"
_STRING = r'"(?:[^"\\\n]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*+"'
_SOURCE = re.compile(rf'"(?:source|input)"\s*+:\s*+((?:\[(?:{_STRING}|[^"\]])*+)?(?P<closed>\]|{_STRING})?)')
_CELL_TYPE = re.compile(r'"cell_type"\s*+:\s*+"(\w+)"')
_KERNEL = re.compile(r'"language"\s*+:\s*+"([^"\n]+)"')
_MOST_VALUES = 5_000_000  # an interactive plot holds some hundred thousand; each takes 30 to 60 bytes of memory


def read(text: str) -> RawDocument:
    if sum(map(text.count, "[{,")) > _MOST_VALUES:
        raise UnreadableError(Reason.TOO_LARGE)
    builder = DocumentBuilder()
    try:
        # A notebook that was edited by hand, or merged, often has line ends inside its strings.
        notebook = json.loads(text, strict=False)
    except ValueError:
        notebook = _salvage(text, builder.document.gaps)
    cells = (
        notebook["cells"] if "cells" in notebook else [c for sheet in notebook["worksheets"] for c in sheet["cells"]]
    )
    if not isinstance(cells, list):
        raise UnreadableError(Reason.CORRUPT_DOCUMENT)
    language = _language(notebook.get("metadata") or {})
    sections = builder.document.sections
    for number, cell in enumerate(cells, 1):
        source = "".join(cell.get("source") or cell.get("input") or "")  # a string, or a list of lines
        if not source.strip():
            continue
        start = builder.length
        builder.place(f"cell {number}")
        if cell.get("cell_type") == "code":
            builder.add(
                source, reading=without_set_up(_MAGIC.sub(lambda found: " " * len(found[0]), source), is_code=True)
            )
        else:
            prose = markdown.read(without_pictures(source))
            prose.reading = without_set_up(prose.reading, is_code=False)
            builder.include(prose)
        builder.add("\n\n")
        kind = language if cell.get("cell_type") == "code" else PROSE
        if sections and sections[-1].language == kind:
            start = sections.pop().start
        sections.append(Section(start, builder.length, kind))
    return builder.build()


def _salvage(text: str, gaps: list[Gap]) -> dict[str, Any]:
    """The cells of a notebook that is no valid JSON: it has a stray comma or a merge conflict, or is cut short."""
    sources = list(_SOURCE.finditer(text))
    kinds = _CELL_TYPE.findall(text)
    if not sources:
        raise UnreadableError(Reason.CORRUPT_DOCUMENT)
    if len(kinds) != len(sources) or not all(found["closed"] for found in sources) or '"nbformat"' not in text:
        gaps.append(Gap(Reason.CORRUPT_DOCUMENT, "some cells may be missing"))
    cells = [
        {"cell_type": kind, "source": [json.loads(line, strict=False) for line in re.findall(_STRING, found[1])]}
        for found, kind in zip(sources, chain(kinds, repeat("code")), strict=False)
    ]
    return {"cells": cells, "metadata": {"kernelspec": {"language": "".join(_KERNEL.findall(text)[-1:])}}}


def _language(metadata: Any) -> str:
    kernel, details = metadata.get("kernelspec") or {}, metadata.get("language_info") or {}
    return re.sub(r"\d+$", "", str(details.get("name") or kernel.get("language") or "python")[:40])  # "C++17"
