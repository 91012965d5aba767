"""`report`: a saved result again, the dossier of some of its submissions, or the pairs that recur in several."""

import os
import shutil
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Unpack, cast

from compdist.analysis.saved_texts import with_texts
from compdist.model.errors import CompdistError
from compdist.model.settings import PathName, Paths, RunOptions, path_names
from compdist.results.course import CourseResult
from compdist.results.intrinsic import IntrinsicResult
from compdist.results.members import members_of
from compdist.results.pairs import Result
from compdist.results.recurrence import recurrence
from compdist.results.report import Recurrence
from compdist.results.saved import Saved, read_saved
from compdist.results.writer import SavedText
from compdist.runtime.runtime import Runtime


def report(
    results: Paths,
    *,
    pair: Sequence[str] | None = None,
    group: str | int | None = None,
    root: PathName | None = None,
    **options: Unpack[RunOptions],
) -> Saved | Recurrence:
    """Open saved JSON results. One comes back with the texts of its files; several give the pairs that recur.

    `pair` (two ids or names) or `group` (its number, or a member) leaves out everyone else.
    Files are looked for in `root`, or else in the working folder and beside the saved result.
    """
    paths = path_names(results)
    for_dossier = pair is not None or group is not None
    if not paths:
        raise CompdistError("name at least one saved result")
    if root is not None and not os.path.isdir(root):
        raise CompdistError(f"no such folder: {os.fspath(root)}")
    shown = {path: _opened(path, root, options) for path in dict.fromkeys(paths)}
    if len(paths) > 1 and not for_dossier:
        return recurrence(shown)
    result: Any = recurrence(shown).term if len(paths) > 1 else shown[paths[0]]
    members = members_of(result, pair, group) if for_dossier else ()
    if isinstance(result, Result | CourseResult) and (members or result.settings.dossier):
        from compdist.privacy.dossier import dossier

        return cast(Saved, dossier(cast(Any, result), members))
    return cast(Saved, result)


def _opened(path: str, root: PathName | None, options: RunOptions) -> Any:
    result, readings = read_saved(path)
    folders = list(dict.fromkeys(["", os.path.dirname(path)])) if root is None else [os.fspath(root)]
    if result.settings.ocr and shutil.which("tesseract"):  # without it, all but the scans can still be shown
        options = options | {"ocr": True}
    with Runtime(**options) as runtime:
        return _with_texts(runtime, result, readings, folders)


def _with_texts(runtime: Runtime, result: Any, readings: Sequence[SavedText], folders: Sequence[str]) -> Any:
    if isinstance(result, CourseResult):
        return replace(result, results=tuple(_with_texts(runtime, one, readings, folders) for one in result.results))
    return with_texts(runtime, result, readings, folders) if isinstance(result, Result | IntrinsicResult) else result
