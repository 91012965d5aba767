"""`report`: a saved result again, the dossier of some of its submissions, or the pairs that recur in several."""

import os
from collections.abc import Sequence
from typing import Unpack

from compdist.analysis.saved_texts import with_texts
from compdist.model.errors import CompdistError
from compdist.model.settings import PathName, Paths, RunOptions, path_names
from compdist.results.intrinsic import IntrinsicResult
from compdist.results.members import members_of
from compdist.results.pairs import Result
from compdist.results.recurrence import recurrence
from compdist.results.report import Recurrence
from compdist.results.saved import Saved, read_saved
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
    if len(paths) > 1:
        if for_dossier:
            raise CompdistError("a dossier is made from one saved result")
        return recurrence({path: read_saved(path)[0] for path in paths})
    if root is not None and not os.path.isdir(root):
        raise CompdistError(f"no such folder: {os.fspath(root)}")

    result, readings = read_saved(paths[0])
    members = members_of(result, pair, group) if for_dossier else ()
    if isinstance(result, Result | IntrinsicResult):
        folders = ["", os.path.dirname(paths[0])] if root is None else [os.fspath(root)]
        with Runtime(**options) as runtime:
            result = with_texts(runtime, result, readings, list(dict.fromkeys(folders)))
    if isinstance(result, Result) and (members or (result.settings.dossier and result.texts)):
        from compdist.privacy.dossier import dossier

        return dossier(result, members or [one.id for one in result.submissions])
    return result
