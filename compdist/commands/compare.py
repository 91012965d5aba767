"""`compare`: every measure and the shared passages of given pairs."""

import os
from collections.abc import Iterable
from dataclasses import replace
from typing import Unpack

import numpy as np

from compdist.analysis.describe import Gathered, describe, require_everyone
from compdist.analysis.exhaustive import measured_scores
from compdist.analysis.judge import Case, judge_all
from compdist.analysis.lists import read_pairs
from compdist.analysis.options import because, load_base, load_each, prepare
from compdist.model.errors import CompdistError
from compdist.model.findings import Field
from compdist.model.settings import Options, PathName
from compdist.results.pairs import Result


def compare(a: PathName, b: PathName, **options: Unpack[Options]) -> Result:
    """Compare the suspect `a` with `b`."""
    return compare_pairs([(a, b)], **options)


def compare_pairs(pairs: PathName | Iterable[tuple[PathName, PathName]], **options: Unpack[Options]) -> Result:
    """Compare each pair as if it were alone, in order. `pairs` may name a CSV file with the columns `a` and `b`."""
    settings, runtime = prepare(options)
    settings = replace(settings, top=None)
    rows = (
        read_pairs(pairs) if isinstance(pairs, str | os.PathLike) else [(os.fspath(a), os.fspath(b)) for a, b in pairs]
    )
    if not rows:
        raise CompdistError("the list of pairs is empty")
    with runtime:
        starter, base = load_base(runtime, settings)
        loaded = load_each(runtime, list(dict.fromkeys(path for row in rows for path in row)), settings)
        # A row with an unreadable side keeps its place, as too short to judge.
        works = (*loaded.works, *loaded.emptied)
        gathered = Gathered(
            "compare", "path", works, len(works), 0, (*loaded.skipped, *base.skipped), loaded.uncompared
        )
        require_everyone(settings, loaded.uncompared)
        if settings.dry_run:
            return describe(runtime, settings, gathered)
        if all(set(row) & set(loaded.uncompared) for row in rows):
            raise CompdistError(f"nothing to compare in {loaded.uncompared[0]}{because(loaded.skipped)}")

        index = {work.id: at for at, work in enumerate(works)}
        members = np.array([(index[a], index[b]) for a, b in rows])
        cases = []
        for a, b in members:
            field = Field([works[a].streams, works[b].streams], 1, False, starter, settings.count_quotes)
            scores = measured_scores(runtime, settings, [works[a], works[b]], 1, False)
            cases.append(Case(field, settings, 1, measured=scores and list(scores)))
        return describe(runtime, settings, gathered, list(zip(members, judge_all(runtime, cases), strict=True)))
