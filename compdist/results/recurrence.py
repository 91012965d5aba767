"""The pairs that are flagged in several saved results."""

from collections import Counter
from collections.abc import Mapping

from compdist.model.errors import CompdistError
from compdist.model.notes import Note
from compdist.model.version import VERSION
from compdist.results.course import AssignmentScore, CoursePair, CourseResult, course_pairs
from compdist.results.pairs import Result
from compdist.results.report import Occurrence, Recurrence, RecurringPair
from compdist.results.saved import Saved
from compdist.results.students import Renaming, Signature, match_students


def recurrence(saved: Mapping[str, Saved]) -> Recurrence:
    distinct, notices = _distinct(saved)
    students = match_students([_signatures(result) for result in distinct.values()])
    results = {path: Renaming(own).rewritten(distinct[path]) for path, own in zip(distinct, students, strict=True)}
    scores: dict[tuple[str, str], dict[str, AssignmentScore]] = {}
    for path, result in results.items():
        for pair in result.pairs:
            score = AssignmentScore(path, pair.score, pair.flagged, pair.lead, pair.allowed)
            scores.setdefault((min(pair.a, pair.b), max(pair.a, pair.b)), {}).setdefault(path, score)
        if unlisted := result.total_flagged - sum(pair.flagged for pair in result.pairs):
            notices.append(f"{path} does not list {unlisted:,} of its flagged pairs; save it with --top 0.")
    appearances = Counter(name for own in students for name in own.values())
    if max(appearances.values(), default=0) < 2:
        notices.append("No id appears in two of these results, so no pair can recur.")
    pairs = course_pairs({sides: tuple(own.values()) for sides, own in scores.items()})
    settings, notes = next(iter(results.values())).settings, tuple(map(Note, notices))
    term = CourseResult(
        VERSION, settings, (*results,), (*sorted(appearances),), pairs, (*results.values(),), notices=notes
    )
    recurring = (_recurring(pair) for pair in pairs if pair.times_flagged > 1)
    return Recurrence(VERSION, tuple(results), tuple(recurring), notes, term=term)


def _recurring(pair: CoursePair) -> RecurringPair:
    occurrences = (Occurrence(one.name, one.score, one.flagged, one.allowed) for one in pair.assignments)
    return RecurringPair(pair.a, pair.b, pair.times_flagged, tuple(occurrences))


def _signatures(result: Result) -> list[Signature]:
    skipped = [one.path for one in result.skipped]
    signatures = {name: Signature(name, skipped) for name in result.uncompared}
    return list((signatures | {one.id: Signature(one.id, one.files) for one in result.submissions}).values())


def _distinct(saved: Mapping[str, Saved]) -> tuple[dict[str, Result], list[str]]:
    """Two runs over one assignment would make each of its flagged pairs seem to recur."""
    results: dict[str, Result] = {}
    contents: dict[str, set[tuple[str, ...]]] = {}
    notices = []
    for path, result in saved.items():
        if not isinstance(result, Result):
            raise CompdistError(f"{path} is a result of {result.command}, not of scan, check or compare")
        if result.settings.anonymize:
            raise CompdistError(f"{path} was saved anonymized, so its ids mean nothing in another result")
        own = {entry.sha256 for entry in result.submissions if not entry.earlier}
        twin = next((name for name, held in contents.items() if 2 * len(own & held) > min(len(own), len(held))), None)
        if twin:
            notices.append(f"{path} is left out, since it compares mostly the same files as {twin}.")
        else:
            results[path], contents[path] = result, own
    return results, notices
