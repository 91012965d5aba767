"""The load stage: all that a command compares, from the paths that it was given."""

import os
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from compdist.analysis.left_out import with_hidden_work
from compdist.analysis.load import Loaded, load
from compdist.analysis.paths import lies_inside, paths_of, without
from compdist.collect import api as collect
from compdist.model.errors import CompdistError
from compdist.model.inputs import Collection, Skipped, Submission
from compdist.model.notes import Note
from compdist.model.settings import By, PathName, Settings
from compdist.model.submissions import TokenizedSubmission
from compdist.model.tokens import Streams
from compdist.model.words import some_of
from compdist.results.unread import Unread
from compdist.runtime.runtime import Runtime


class Corpus(NamedTuple):
    unit: str  # what was taken to be one submission
    submissions: Sequence[TokenizedSubmission]  # the subjects, then the others
    subjects: int
    total_others: int  # in a check, more than those that were loaded
    base: Streams
    skipped: Sequence[Skipped]
    uncompared: Sequence[str]
    unread: Sequence[Unread]  # of the subjects
    notices: Sequence[str] = ()
    others_are_classmates: bool = False


def load_class(
    runtime: Runtime,
    paths: Sequence[str],
    against: Sequence[str],
    by: By | None,
    roster: PathName | None,
    settings: Settings,
) -> Corpus:
    """A class, followed by earlier years."""
    base, names = load_base(runtime, settings), collect.roster(roster)
    with ExitStack() as held:
        collected = partial(
            collect.submissions, held=held, by=by, patterns=settings.patterns, roster=names, binaries=settings.raw
        )
        handed_in = collected(paths)
        years = {path: collected([path], this_year=False) for path in against}
        beside = [file for path, year in years.items() if lies_inside(path, paths) for file in paths_of(year)]
        handed_in = _students(handed_in, [*base.paths, *beside])
        present = load(runtime, handed_in, settings.language, settings.raw)
        past = load(runtime, _earlier(years, handed_in, base.paths), settings.language, settings.raw, present.suffixes)
        present = with_left_out_work(runtime, handed_in, present, past.submissions, settings)
    if present.suffixes and present.suffixes != base.suffixes:
        base = load_base(runtime, settings, present.suffixes)
    # Most of what --against names may be on the roster: then it is the rest of this class.
    classmates = [year for year in years.values() if 2 * year.on_roster > len(year.submissions)]
    absent = [name for name in handed_in.absent if all(name in year.absent for year in classmates)]
    corpus = Corpus(
        unit=handed_in.unit,
        submissions=(*present.submissions, *past.submissions),
        subjects=len(present.submissions),
        total_others=len(past.submissions),
        base=base.streams,
        skipped=(*present.skipped, *past.skipped, *base.skipped),
        uncompared=(*present.uncompared, *absent),
        unread=present.unread,
        notices=handed_in.notices,
        others_are_classmates=bool(years) and len(classmates) == len(years),
    )
    require_everyone(corpus.uncompared, settings)
    if settings.dry_run:
        return corpus
    if not present.submissions:
        raise nothing_to("compare in", paths, present.skipped)
    if years and not past.submissions:
        raise nothing_to("compare with in", against, past.skipped)
    if len(corpus.submissions) == 1:
        only = corpus.submissions[0].id
        cause = f"{only} is the only submission, and a scan needs two{_because(present.skipped)}"
        raise CompdistError(Note(cause, names=[only]))
    return corpus


def collect_each(paths: Sequence[str], held: ExitStack, settings: Settings) -> Collection:
    """Each path as one submission."""
    each = [
        collect.submission(path, held, patterns=settings.patterns, binaries=settings.raw)
        for path in dict.fromkeys(paths)
    ]
    return Collection(tuple(each), tuple(skipped for submission in each for skipped in submission.skipped))


def load_each(
    runtime: Runtime,
    paths: Sequence[str],
    settings: Settings,
    search: bool = False,
    suffixes: Mapping[str, str] | None = None,
) -> Loaded:
    """With `search`, what is left out of each is searched for the work of the others."""
    with ExitStack() as held:
        collection = collect_each(paths, held, settings)
        loaded = load(runtime, collection, settings.language, settings.raw, suffixes)
        if search:
            loaded = with_left_out_work(runtime, collection, loaded, (), settings)
    require_everyone(loaded.uncompared, settings)
    return loaded


def with_left_out_work(
    runtime: Runtime, collection: Collection, loaded: Loaded, others: Sequence[TokenizedSubmission], settings: Settings
) -> Loaded:
    """`loaded`, with those of its left-out files that hold work of another of its submissions, or of `others`."""
    if not (changed := with_hidden_work(collection, [*loaded.submissions, *others])):
        return loaded
    again = load(runtime, Collection(tuple(changed)), settings.language, settings.raw, loaded.suffixes)
    before, after = ({one.id: one for one in (*each.submissions, *each.emptied)} for each in (loaded, again))
    outdated = {skipped for name in after for skipped in before[name].skipped}
    everyone = [after.get(one.id) or before[one.id] for one in collection.submissions]
    return Loaded(
        tuple(one for one in everyone if one.files),
        (*(one for one in loaded.skipped if one not in outdated), *again.skipped),
        tuple(one for one in everyone if not one.files),
        again.suffixes,
    )


def with_owner(submission: TokenizedSubmission, owner: Submission | None) -> TokenizedSubmission:
    """With what a roster says of its path."""
    if owner is None:
        return submission
    return submission._replace(
        authors=(*submission.authors, *owner.authors),
        namesakes=(*submission.namesakes, *owner.namesakes),
        names=(*submission.names, *owner.names),
        notes=(*submission.notes, *owner.notes),
    )


def load_base(runtime: Runtime, settings: Settings, suffixes: Mapping[str, str] | None = None) -> Loaded:
    """Going on without a base that was named would flag everyone who used it."""
    base = load_each(runtime, settings.base, replace(settings, raw=False, strict=False), suffixes=suffixes)
    if base.uncompared:
        raise CompdistError(f"--base {base.uncompared[0]} holds nothing to read{_because(base.skipped)}")
    return base


def nothing_to(verb: str, paths: Sequence[str], skipped: Sequence[Skipped]) -> CompdistError:
    return CompdistError(f"nothing to {verb} {', '.join(paths)}{_because(skipped)}")


def _because(skipped: Sequence[Skipped]) -> str:
    reasons = dict.fromkeys(file.reason for file in skipped)
    return f" (skipped: {', '.join(reasons)})" if reasons else ""


def require_everyone(uncompared: Sequence[str], settings: Settings) -> None:
    if settings.strict and uncompared and not settings.dry_run:
        names = some_of(uncompared)
        raise CompdistError(Note(f"nothing to compare for {names}; --dry-run shows why", names=uncompared))


def _students(collection: Collection, others: Sequence[str]) -> Collection:
    """The base and earlier years may be kept beside the submissions."""
    students = without(collection, others)
    kept = {submission.id for submission in students.submissions}
    if not (gone := [submission.id for submission in collection.submissions if submission.id not in kept]):
        return students
    notice = Note(f"Not taken as a submission, since --base or --against names it: {', '.join(gone)}.", names=gone)
    return replace(students, notices=(*students.notices, notice))


def _earlier(years: Mapping[str, Collection], present: Collection, base: Sequence[str]) -> Collection:
    """The earlier years as one collection, with no file that is already in the run and no id that is taken."""
    seen = [*base, *paths_of(present)]
    ids = {submission.id for submission in present.submissions}
    submissions: list[Submission] = []
    for path, year in years.items():
        for submission in without(year, seen).submissions:
            name = submission.id
            if name in ids and not (submission.authors or submission.namesakes):
                note = Note(f"has the same name as {name}, and may be the same person's work", names=[name])
                submission = replace(submission, notes=(*submission.notes, note))
            while name in ids:
                name = f"{path.rstrip('/' + os.sep)}/{name}"
            ids.add(name)
            submissions.append(replace(submission, id=name))
        seen += paths_of(year)
    return Collection(tuple(submissions), tuple(skipped for year in years.values() for skipped in year.skipped))
