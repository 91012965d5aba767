"""`--for-authors`: for each suspect of a check, a short report and its own PDF with the passages highlighted."""

import os
from typing import Unpack

from compdist.analysis.author import reports
from compdist.analysis.review import read_review
from compdist.model.errors import CompdistError
from compdist.model.settings import PathName, RunOptions
from compdist.results.author import AuthorReport
from compdist.results.pairs import Comparison, Result
from compdist.runtime.runtime import Runtime


def author_reports(
    result: Result, *, review: PathName | None = None, root: PathName = "", **options: Unpack[RunOptions]
) -> list[AuthorReport]:
    """One for each suspect of a `check` with texts, less what the `review` file dismisses. Paths start at `root`."""
    if getattr(result, "command", None) != Comparison.CHECK or result.settings.anonymize or result.settings.dry_run:
        raise CompdistError("reports for authors are made from the result of a check, with its names")
    flagged = [pair for pair in result.pairs if pair.flagged]
    if len(flagged) < result.total_flagged:
        raise CompdistError("the result does not list every flagged source; check again without --top")
    if any(not pair.passages or any(one.a.file not in result.texts for one in pair.passages) for pair in flagged):
        raise CompdistError("a report for an author needs the passages, and the suspect's text as it was checked")
    with Runtime(**options) as runtime:
        return reports(runtime, result, read_review(review) if review else None, [os.fspath(root)])
