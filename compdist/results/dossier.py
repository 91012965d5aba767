"""A result cut down to one pair or group, with nothing about anyone else."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from compdist.model.errors import CompdistError
from compdist.model.notes import Note
from compdist.results.pairs import Coverage, Result


def members_of(result: Result, pair: Sequence[str] | None, group: str | int | None) -> Sequence[str]:
    if pair is not None and group is not None:
        raise CompdistError("give either --pair or --group, not both")
    ids = {entry.id for entry in result.submissions}
    if pair is not None:
        if len(set(pair)) != 2:
            raise CompdistError("--pair takes two different ids")
        if unknown := [name for name in pair if name not in ids]:
            raise CompdistError(f"the result has no submission {unknown[0]!r}")
        return pair
    numbered = {str(number): members for number, members in enumerate(result.groups, 1)}
    by_member = next((members for members in result.groups if str(group) in members), None)
    by_number = numbered.get(str(group))
    if by_member and by_number and by_member != by_number:
        raise CompdistError(f"--group {group} is both a group's number and an id; name another member of the group")
    if not (members := by_member or by_number):
        raise CompdistError(f"the result has no group with the number or member {str(group)!r}")
    return members


def dossier(result: Result, members: Collection[str]) -> Result:
    """Of the rest of the class there remain only its size and the histogram, which say what is ordinary."""
    inside = set(members)
    pairs = tuple(pair for pair in result.pairs if pair.a in inside and pair.b in inside)
    if not pairs:
        raise CompdistError("the result does not list that pair; save one with --top 0")
    flagged = [pair for pair in pairs if pair.flagged]
    others = [name for one in result.submissions if one.id not in inside for name in (one.id, *one.files, *one.names)]
    others += [*result.uncompared, *(file.path for file in result.skipped)]
    # A notice, such as that the shared text may be starter code, can speak for the accused.
    notices = [notice for notice in result.notices if not _mentions(notice, others)]
    entries = tuple(
        replace(entry, notes=tuple(note for note in entry.notes if not _mentions(note, others)))
        for entry in result.submissions
        if entry.id in inside
    )
    if len(inside) > 2 and result.total_flagged > sum(pair.flagged for pair in result.pairs):
        notices.append(Note("The saved result does not list every flagged pair, so some of this group may be missing."))
    return replace(
        result,
        settings=replace(result.settings, exclude=tuple(map(_pattern, result.settings.exclude)), dossier=True),
        total_flagged=len(flagged),
        total_allowed=sum(pair.allowed for pair in flagged),
        submissions=entries,
        pairs=pairs,
        groups=(tuple(entry.id for entry in entries),) if flagged else (),
        skipped=(),
        uncompared=(),
        unread=tuple(one for one in result.unread if one.submission in inside),
        notices=tuple(notices),
        coverage=tuple(_coverage(one, inside) for one in result.coverage if one.suspect in inside),
    )


def _pattern(exclude: str) -> str:
    """An --exclude pattern may name another student. One that is only a file ending cannot."""
    return exclude if re.fullmatch(r"\*\.\w+", exclude) else "(withheld)"


def _coverage(whole: Coverage, inside: Collection[str]) -> Coverage:
    sources = tuple((name, share) for name, share in whole.sources if name in inside)
    return Coverage(whole.suspect, sum(share for _, share in sources), sources)


def _mentions(note: str, others: Sequence[str]) -> bool:
    return any(name in note and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", note) for name in others)
