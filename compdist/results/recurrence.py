"""The pairs that are flagged in several saved results."""

import os
import re
from collections import Counter
from collections.abc import Mapping

from compdist.model.errors import CompdistError
from compdist.model.notes import Note
from compdist.model.version import VERSION
from compdist.results.pairs import Result, SubmissionInfo
from compdist.results.report import Occurrence, Recurrence, RecurringPair
from compdist.results.saved import Saved


def recurrence(saved: Mapping[str, Saved]) -> Recurrence:
    seen: dict[tuple[str, str], dict[str, Occurrence]] = {}
    results, notices = _distinct(saved)
    for path, result in results.items():
        person = _people(result)
        for pair in result.pairs:
            a, b = sorted((person[pair.a], person[pair.b]))
            seen.setdefault((a, b), {}).setdefault(path, Occurrence(path, pair.score, pair.flagged, pair.allowed))
        if unlisted := result.total_flagged - sum(pair.flagged for pair in result.pairs):
            notices.append(f"{path} does not list {unlisted:,} of its flagged pairs; save it with --top 0.")
    appearances = Counter(name for result in results.values() for name in set(_people(result).values()))
    if max(appearances.values(), default=0) < 2:
        notices.append("No id appears in two of these results, so no pair can recur.")
    pairs = [
        RecurringPair(a, b, times, tuple(found.values()))
        for (a, b), found in seen.items()
        if (times := sum(one.flagged for one in found.values())) > 1
    ]
    pairs.sort(key=lambda pair: (-pair.times, -sum(one.score for one in pair.occurrences), pair.a, pair.b))
    return Recurrence(VERSION, tuple(results), tuple(pairs), tuple(map(Note, notices)))


def _distinct(saved: Mapping[str, Saved]) -> tuple[dict[str, Result], list[str]]:
    """Two runs over one assignment would make each of its flagged pairs seem to recur."""
    results: dict[str, Result] = {}
    contents: dict[str, set[tuple[str, ...]]] = {}
    notices = []
    for path, result in saved.items():
        if not isinstance(result, Result):
            raise CompdistError(f"{path} is a result of {result.command}, which has no pairs")
        if result.settings.anonymize:
            raise CompdistError(f"{path} was saved anonymized, so its ids mean nothing in another result")
        own = {entry.sha256 for entry in result.submissions if not entry.earlier}
        twin = next((name for name, held in contents.items() if 2 * len(own & held) > min(len(own), len(held))), None)
        if twin:
            notices.append(f"{path} is left out, since it compares mostly the same files as {twin}.")
        else:
            results[path], contents[path] = result, own
    return results, notices


def _people(result: Result) -> dict[str, str]:
    """By id: the same id, less the ending where it is a file's name, since ada.c may hand in ada.py next week."""
    names = {entry.id: _stem(entry) for entry in result.submissions}
    uses = Counter(names.values())
    return {key: name if uses[name] == 1 else key for key, name in names.items()}


def _stem(entry: SubmissionInfo) -> str:
    is_file = any(entry.id in re.split(r"[/\\]", path)[-1:] for path in entry.files)
    return os.path.splitext(entry.id)[0] if is_file else entry.id
