"""Who is in a result, with their names and texts."""

import os
import re
from typing import Any

from compdist.model.formats import format_of
from compdist.normalize.identify import by_suffix
from compdist.privacy.mentions import Author, Mentions
from compdist.results.intrinsic import IntrinsicResult
from compdist.results.pairs import Result

_OTHER_ENDINGS = (
    "txt csv tsv zip tar gz tgz xz bz2 7z rar jar png jpg jpeg gif svg xls xlsx exe dll class pyc o out log"
)


def comparisons_in(result: Any) -> list[Result]:
    """The result itself, or those of its assignments."""
    return list(getattr(result, "comparisons", ()))


def mentions_in(result: Any, ids: list[str]) -> Mentions:
    """`ids` are everyone that the result names."""
    authors = {name: Author(_spellings(name), {}, name) for name in ids}
    for comparison in comparisons_in(result):
        first = {member: group[0] for group in comparison.groups for member in group}
        for one in comparison.submissions:
            names, texts, group = authors[one.id]
            own = {path: comparison.texts[path] for path in one.files if path in comparison.texts}
            is_folder = not any(re.split(r"[/\\]", path)[-1] in one.id for path in one.files)
            whole = [one.id] if is_folder and ending(one.id)[1:] not in _OTHER_ENDINGS.split() else []
            authors[one.id] = Author((*names, *whole, *one.names), {**texts, **own}, first.get(one.id, group))
    if isinstance(result, IntrinsicResult):
        authors |= {path: Author(_spellings(path), {path: text}, path) for path, text in result.texts.items()}
    return Mentions(authors)


def ending(path: str) -> str:
    """A suffix that names a type of file. What follows the dot in "pieter.berg" does not."""
    name = os.path.basename(path)
    suffix = os.path.splitext(name)[1]
    return suffix if suffix[1:].lower() in _OTHER_ENDINGS.split() or format_of(name) or by_suffix(name, "") else ""


def _spellings(name: str) -> list[str]:
    return [part.removesuffix(ending(part)).removesuffix(".tar") for part in re.split(r"[/\\]| and ", name)]
