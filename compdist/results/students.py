"""Which submissions of several assignments are by the same student."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from compdist.model.notes import Note
from compdist.results.rewrite import Rewriter

ARCHIVE_ENDING = re.compile(r"(?i)(?:\.tar)?\.(?:zip|7z|rar|tar|tgz|t?[gxb]z2?|zst)$")
_NUMBERED_NAMESAKE = re.compile(r"(.+) \(\w+\)")
_LEAST_FOR_AFFIXES = 3  # submissions; two may share a surname


class Signature(NamedTuple):
    """What one submission says of its author."""

    id: str
    paths: Sequence[str]  # of its files, read or not
    keys: Sequence[str] = ()  # from the platform or the roster, as "kind:value"


def match_students(assignments: Sequence[Sequence[Signature]]) -> list[dict[str, str]]:
    """For each assignment, the student's name by the submission's id. No student has two submissions in one."""
    labels = [_labels(signatures) for signatures in assignments]
    keys = [
        [list(_keys(one, *label)) for one, label in zip(signatures, own, strict=True)]
        for signatures, own in zip(assignments, labels, strict=True)
    ]
    # A key that two submissions of one assignment have is a team's, or two namesakes'.
    ambiguous = {key for own in keys for key, times in Counter(k for some in own for k in some).items() if times > 1}
    students: list[_Student] = []
    holder: dict[str, _Student] = {}
    matched = []
    for number, own in enumerate(keys):
        usable = [[key for key in some if key not in ambiguous] for some in own]
        found: dict[int, _Student] = {}
        # Everyone's surest key is tried before anyone's next.
        for _, at, key in sorted((_doubt(key), at, key) for at, some in enumerate(usable) for key in some):
            student = holder.get(key)
            if student and at not in found and number not in student.stems and not student.contradicts(usable[at], key):
                found[at] = student
                student.stems[number] = labels[number][at][0]
        for at, some in enumerate(usable):
            if at not in found:
                students.append(found.setdefault(at, _Student(number, *labels[number][at])))
            found[at].keys.update(some)
            holder |= dict.fromkeys(some, found[at])
        matched.append(found)
    taken: Counter[str] = Counter()
    for student in students:
        name = student.short if len(set(student.stems.values())) > 1 else student.name
        taken[name] += 1
        student.name = name if taken[name] == 1 else f"{name} #{taken[name]}"
    return [
        {one.id: found[at].name for at, one in enumerate(signatures)}
        for signatures, found in zip(assignments, matched, strict=True)
    ]


def about_matching(handed_in: Counter[str], assignments: int) -> list[Note]:
    """`handed_in` counts each student's submissions."""
    once = sum(times == 1 for times in handed_in.values())
    if assignments < 2 or 2 * once <= len(handed_in):
        return []
    advice = "If their ids differ from one to the next, give a --roster; --dry-run shows who is who."
    return [Note(f"{once:,} of the {len(handed_in):,} students appear in only one assignment. {advice}")]


class _Student:
    def __init__(self, assignment: int, stem: str, short: str) -> None:
        self.name, self.short = stem, short
        self.stems = {assignment: stem}
        self.keys: set[str] = set()

    def contradicts(self, keys: Sequence[str], matching: str) -> bool:
        """The name is the same, but the platform or the roster knows two people."""
        own, other = ({key.partition(":")[0] for key in some if not _doubt(key)} for some in (self.keys, keys))
        return bool(_doubt(matching) and own & other)


def _doubt(key: str) -> int:
    return {"id": 1, "short": 2, "name": 3, "upload": 3}.get(key.partition(":")[0], 0)


def _keys(signature: Signature, stem: str, short: str) -> Iterator[str]:
    yield from (key for key in signature.keys if not key.startswith("team:"))
    for kind, name in (("id", stem), ("short", short)):
        yield f"{kind}:{unicodedata.normalize('NFC', name).casefold()}"
    # Both namesakes then have the bare name as a key, which makes it ambiguous.
    if namesake := _NUMBERED_NAMESAKE.fullmatch(stem):
        yield from _keys(Signature("", ()), namesake[1], namesake[1])


def _labels(signatures: Sequence[Signature]) -> list[tuple[str, str]]:
    """Each id less a file's ending, and that less what all of them start and end with: lab1-ada.c is ada."""
    stems = [_stem(one) for one in signatures]
    uses = Counter(stems)
    stems = [stem if uses[stem] == 1 else one.id for stem, one in zip(stems, signatures, strict=True)]
    if len(stems) < _LEAST_FOR_AFFIXES:
        return [(stem, stem) for stem in stems]
    words = [re.split(r"(?<=[-_ .])|(?=[-_ .])", stem) for stem in stems]
    first, last = (len(os.path.commonprefix([some[::step] for some in words])) for step in (1, -1))  # noqa: RUF071
    return [(stem, "".join(some[first : len(some) - last]) or stem) for stem, some in zip(stems, words, strict=True)]


def _stem(signature: Signature) -> str:
    is_file = any(re.split(r"[/\\]", path)[-1] == signature.id for path in signature.paths)
    stem = ARCHIVE_ENDING.sub("", signature.id)
    return os.path.splitext(stem)[0] if is_file and stem == signature.id else stem


class Renaming(Rewriter):
    def __init__(self, students: dict[str, str]) -> None:
        self._students = students

    def id(self, name: str) -> str:
        return self._students.get(name, name)
