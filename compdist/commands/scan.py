"""`scan`: every submission of a class against every other, and against earlier years."""

import os
from collections.abc import Sequence
from dataclasses import replace
from typing import Unpack

import numpy as np

from compdist.analysis.describe import Gathered, describe, require_everyone
from compdist.analysis.exhaustive import measured_scores
from compdist.analysis.judge import Case, judge_all
from compdist.analysis.load import load
from compdist.analysis.options import because, load_base, prepare
from compdist.analysis.places import lies_inside, paths_of, without
from compdist.collect import api as collect
from compdist.model.errors import CompdistError
from compdist.model.findings import Field
from compdist.model.inputs import Collection, Submission
from compdist.model.settings import By, Options, PathName, Paths, choose, path_names
from compdist.results.pairs import Result

_FILL = 20  # a screenful


def scan(
    paths: Paths,
    *,
    against: Paths = (),
    by: str | None = None,
    roster: PathName | None = None,
    **options: Unpack[Options],
) -> Result:
    """Compare the submissions in `paths` with each other, and with those in `against`."""
    settings, runtime = prepare(options)
    by = by and choose(By, by, "--by")
    with runtime:
        starter, base = load_base(runtime, settings)
        handed_in = collect.submissions(
            path_names(paths), by=by, exclude=settings.exclude, roster=roster, binaries=settings.raw
        )
        years = {
            path: collect.submissions([path], by=by, exclude=settings.exclude, roster=roster, binaries=settings.raw)
            for path in path_names(against)
        }
        beside = [year for path, year in years.items() if lies_inside(path, path_names(paths))]
        handed_in = _students(handed_in, [*base.paths, *(path for year in beside for path in paths_of(year))])
        present = load(runtime, handed_in, settings.language, settings.raw)
        past = load(runtime, _earlier(years, handed_in, base.paths), settings.language, settings.raw)

        works, subjects = (*present.works, *past.works), len(present.works)
        gathered = Gathered(
            command="scan",
            unit=handed_in.unit,
            works=works,
            subjects=subjects,
            total_others=len(past.works),
            skipped=(*present.skipped, *past.skipped, *base.skipped),
            uncompared=(*present.uncompared, *handed_in.absent),
            notices=handed_in.notices,
        )
        require_everyone(settings, gathered.uncompared)
        if settings.dry_run:
            return describe(runtime, settings, gathered)
        if not subjects:
            raise CompdistError(f"nothing to compare in {', '.join(path_names(paths))}{because(present.skipped)}")
        if years and not past.works:
            raise CompdistError(f"nothing to compare with in {', '.join(years)}{because(past.skipped)}")
        if len(works) == 1:
            raise CompdistError(f"{works[0].id} is the only submission, and a scan needs two{because(present.skipped)}")

        streams, languages = [work.streams for work in works], [work.language for work in works]
        field = Field(streams, subjects, True, starter, settings.count_quotes, languages=languages)
        authors = [work.submission.authors for work in works]
        case = Case(field, settings, _FILL, authors, measured_scores(runtime, settings, works, subjects, True))
        (findings,) = judge_all(runtime, [case])
        return describe(runtime, settings, gathered, [(np.arange(len(works)), findings)])


def _students(entries: Collection, others: Sequence[str]) -> Collection:
    """Starter code and earlier years may be kept beside the submissions."""
    students = without(entries, others)
    kept = {submission.id for submission in students.submissions}
    if not (gone := [submission.id for submission in entries.submissions if submission.id not in kept]):
        return students
    notice = f"Not taken as a submission, since --base or --against names it: {', '.join(gone)}."
    return replace(students, notices=(*students.notices, notice))


def _earlier(years: dict[str, Collection], present: Collection, base: Sequence[str]) -> Collection:
    """The earlier years as one collection, with no file that is already in the run and no id that is taken."""
    seen = [*base, *paths_of(present)]
    ids = {submission.id for submission in present.submissions}
    submissions: list[Submission] = []
    for path, year in years.items():
        for submission in without(year, seen).submissions:
            name = submission.id
            if name in ids:
                notes = (f"has the same name as {name}, and may be the same person's work",)
                submission = replace(submission, notes=submission.notes + (() if submission.authors else notes))
            while name in ids:
                name = f"{path.rstrip('/' + os.sep)}/{name}"
            ids.add(name)
            submissions.append(replace(submission, id=name))
        seen += paths_of(year)
    return Collection(tuple(submissions), tuple(skipped for year in years.values() for skipped in year.skipped))
