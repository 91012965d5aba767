"""Which entries of one level of the tree are submissions, and which hold several.

Names are asked first, since they settle most entries for free. Contents decide the rest.
"""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from statistics import median

from compdist.collect import naming
from compdist.collect.nodes import Node
from compdist.collect.outline import FolderOutline, Opener, Role
from compdist.collect.samples import ENTRIES, Sample, closest, import_each_other, nearer_at_home, sample, similarity
from compdist.collect.signs import (
    ANSWERS_FROM,
    CLEARLY_ANSWERS_FROM,
    MANY,
    NEARLY_THE_SAME,
    ONE_TEXT_FROM,
    PARTS_BELOW,
    form_of,
    is_named_like_a_student,
    most,
    samples_of,
    section_unless,
    share_file_names,
)
from compdist.collect.single import role_among
from compdist.collect.walk import is_container
from compdist.model.errors import UnreadableError

MOST_SECTIONS = 12  # beyond this, folders that outnumber their entries are students
_LARGEST_TEAM = 6
_CROWD = 10  # student numbers in one folder
_PILE, _SMALL_PILE, _FEW_FOLDERS = 15, 5, 6  # documents in one of few folders; the second beside such a pile
_YEAR, _MOST_YEARS = r"20[0-4]\d(?:[-_]\d\d|[-_]20\d\d)?(?:\.\w+)?", 8
_DAY = r"20[0-4]\d-\d\d-\d\d"
_FOLDERS_SAMPLED = 5
_SELDOM = 0.2  # a value of `nearer_at_home`


class Level:
    """Several entries that lie side by side."""

    def __init__(
        self, entries: Sequence[Node], outlines: Sequence[FolderOutline], opened: Opener, in_section: bool = False
    ) -> None:
        self._entries, self._outlines, self._opened = entries, outlines, opened
        self._in_section = in_section  # sections of a section are rare, and need more evidence
        self._holders = Counter(name for one in outlines for name in {name.lower() for name in one.names})
        days = [one.node.path for one in outlines if naming.says(one.node.name, naming.DAYS_AND_SEASONS)]
        self._named_sections = {one.node.path for one in outlines if naming.is_section(one.node.name)}
        if len(outlines) <= _MOST_YEARS and all(re.fullmatch(_YEAR, one.node.name) for one in outlines):
            self._named_sections.update(one.node.path for one in outlines)
        if all(re.fullmatch(_DAY, one.node.name) and not self.recurs(one) for one in outlines):
            self._named_sections.update(one.node.path for one in outlines)
        self._named_sections.update(days if len(days) > 1 or self._named_sections else ())

    def roles(self) -> dict[str, Role]:
        """By path, for the entries that are not submissions."""
        roles = {one.node.path: Role.SECTION for one in self._outlines if self._is_plainly_a_section(one)}

        def assign(folders: Sequence[FolderOutline], role: Role) -> None:
            roles.update((one.node.path, role) for one in folders if role is not Role.SUBMISSION)

        undecided = len(self._outlines) - len(roles)
        candidates = [one for one in self._outlines if one.node.path not in roles and _may_hold_people(one)]
        alike = [one for one in candidates if self.recurs(one)]
        free = [one for one in candidates if not self.recurs(one)]
        if len(candidates) == undecided <= MOST_SECTIONS and len(alike) < 2:  # a small section numbered as a large one
            alike, free = [], candidates
        if len(alike) > 1 and 2 * len(alike) > undecided:
            assign(alike, self._role_with_same_names(alike))
        if len(free) > 1 and 2 * len(free) > undecided + self._loose_files():
            assign(free, self._role_of_most(free))
            # Among such students, one folder that is unlike the rest may still be a section.
            forms = {one.node.path: (self._depth(one), naming.style_of(one.node.name)) for one in free}
            counts = Counter(forms.values())
            free = [one for one in free if one.node.path not in roles and 4 * counts[forms[one.node.path]] < len(free)]
        if free:
            classmates = self._classmates({*roles, *(one.node.path for one in free)})
            for one in free:
                assign(
                    [one], role_among(one, classmates, self._opened, None if self._in_section else len(self._entries))
                )
        rest = [
            one for one in self._outlines if roles.get(one.node.path) in (None, Role.DOUBTFUL) and not one.is_project
        ]
        least = _SMALL_PILE if any(self._is_pile(one, _PILE) for one in self._outlines[:_FEW_FOLDERS]) else _PILE
        crowds = [
            one for one in rest if _is_crowd(one) or (len(self._outlines) <= _FEW_FOLDERS and self._is_pile(one, least))
        ]
        if len(crowds) <= MOST_SECTIONS:  # more are students who were all given a set of numbered files
            for one in crowds:
                assign([one], Role.UNCLEAR if is_named_like_a_student(one.node.name) else Role.SECTION)
        return roles

    def _depth(self, outline: FolderOutline) -> int:
        """0 for a folder of files, 1 for a folder of those, and 2 for any deeper one, going by its first entry."""
        if not outline.is_nested:
            return 0
        with (
            suppress(UnreadableError),
            self._opened(outline.node) as entries,
            self._opened(next(filter(is_container, entries))) as inner,
        ):
            return 1 + most([is_container(entry) for entry in inner])
        return 1

    def _is_pile(self, outline: FolderOutline, least: int) -> bool:
        """More documents than anyone writes for one task, and nothing else."""
        documents = sum(form_of(name) in ("document", "txt") for name in outline.names)
        return documents >= least and documents >= len(outline.names) - 1 and not self.recurs(outline)

    def _loose_files(self) -> int:
        """A file or two beside the folders says nothing about them."""
        files = len(self._entries) - len(self._outlines)
        return files if files >= MANY else 0

    def recurs(self, outline: FolderOutline) -> bool:
        """Students are told what to call their files, so these have the same names in the folders beside."""
        shared = sum(self._holders[name.lower()] > 1 for name in outline.names)
        return 2 * shared > len(outline.names) or (shared >= MANY and 4 * shared >= len(outline.names))

    def _is_plainly_a_section(self, outline: FolderOutline) -> bool:
        named = outline.node.path in self._named_sections
        if outline.exported:  # one student's files may look like an export of two
            exports = sum(bool(one.exported) for one in self._outlines)
            return named or outline.exported >= MANY or (outline.exported > 1 and 2 * exports > len(self._outlines))
        if outline.containers > 1 and most([naming.is_section(name) for name in outline.names]):
            return True
        if not named or not outline.names:
            return False
        if outline.wrapped and not naming.is_part(outline.wrapped[0]):  # late/ada/main.py
            return True
        most_are = 2 * len(self._named_sections) > len(self._outlines)
        several = len(outline.names) > 1 or bool(outline.own_names)
        return several and not outline.is_project and (most_are or not self.recurs(outline))

    def _role_with_same_names(self, folders: Sequence[FolderOutline]) -> Role:
        """Students with the same files; or tasks with the same students; or sections that each number from 1."""
        size = median(len(one.names) for one in folders)
        people = most([naming.are_people(one.names) for one in folders])
        tasks = most([naming.says(one.node.name, naming.TASK) for one in folders])
        if naming.are_people([one.node.name for one in folders]) or not (people or tasks or size > len(folders)):
            return Role.SUBMISSION
        first, second = (samples_of(one, self._opened) for one in folders[:2])
        within = closest(first, first) + closest(second, second)
        namesakes = [similarity(a, b) for a in first for b in second if a.name == b.name]
        across = 2 * median(namesakes) if namesakes else closest(first, second) * 2
        if within < ANSWERS_FROM * across or import_each_other(first, folders[0].names):
            return Role.SUBMISSION
        if (tasks and size >= MANY) or (people and size > len(folders) and within > ONE_TEXT_FROM * across):
            return Role.TASK
        numbered = most([all(map(naming.id_in, one.own_names)) for one in folders])
        if numbered and len(folders) <= MOST_SECTIONS:
            return Role.SECTION
        return Role.UNCLEAR if people and size > 2 * len(folders) else Role.SUBMISSION

    def _role_of_most(self, folders: Sequence[FolderOutline]) -> Role:
        """Students who name their files freely, or sections."""
        count, size = len(folders), median(len(one.own_names) for one in folders)
        nested = most([one.is_nested for one in folders])
        people = most([naming.are_people(one.names) for one in folders])
        ids = people and most([all(map(naming.id_in, one.own_names)) for one in folders])
        like_students = most([is_named_like_a_student(one.node.name) for one in folders])
        numbered = most([bool(naming.id_in(one.node.name)) for one in folders])
        teams = most([naming.says(one.node.name, naming.TEAM) for one in folders]) and size <= _LARGEST_TEAM
        unlikely = count > size or self._in_section  # a class has more students than sections
        if unlikely and (teams or numbered or (not ids and (count > 2 * size or (like_students and self._in_section)))):
            return Role.SUBMISSION
        slight = not (nested or people) and (size < MANY or self._in_section)  # too little to split them on
        if slight and (like_students or self._in_section):
            return Role.SUBMISSION
        samples = [samples_of(one, self._opened) for one in folders[:_FOLDERS_SAMPLED]]
        if most([import_each_other(some, one.names) for some, one in zip(samples, folders, strict=False)]):
            return Role.SUBMISSION
        supported = people or (nested and share_file_names(samples))
        within = [closest(some, some) for some in samples]
        across = [closest(some, others) for some, others in zip(samples, [*samples[1:], samples[0]], strict=True)]
        if not all(across):  # documents, whose text is not read here
            return section_unless(slight or (not supported if unlikely else numbered))
        ratio = median(inside / outside for inside, outside in zip(within, across, strict=True))
        attempts = ratio > ONE_TEXT_FROM and min(within) > NEARLY_THE_SAME
        if attempts or ratio < (CLEARLY_ANSWERS_FROM if unlikely and not ids else PARTS_BELOW):
            return Role.SUBMISSION
        if slight:
            return Role.DOUBTFUL if ratio >= CLEARLY_ANSWERS_FROM else Role.SUBMISSION
        sure = supported if unlikely else ids or ratio >= ANSWERS_FROM
        if sure:
            return Role.SECTION
        return Role.SUBMISSION if not ids and nearer_at_home(samples) < _SELDOM else Role.UNCLEAR

    def _classmates(self, but: set[str]) -> list[Sample]:
        others = [entry for entry in self._entries if entry.path not in but]
        return [sample(entry) for entry in others[:: max(1, len(others) // ENTRIES)][: ENTRIES + 1]]


def _is_crowd(outline: FolderOutline) -> bool:
    """So many entries under different students' numbers are never one student's in silence."""
    ids = {naming.id_in(name) for name in outline.names} - {""}
    return len(ids) >= _CROWD and 2 * len(ids) > len(outline.names)


def _may_hold_people(outline: FolderOutline) -> bool:
    """Most of its entries are of one kind, under names that are neither a work's parts nor versions of one name."""
    names = outline.own_names
    if len(names) < 2 or 2 * len(names) <= len(outline.names) or outline.is_project or naming.are_versions(names):
        return False
    owner = naming.stem_of(outline.node.name).lower()
    if len(owner) > 1 and all(owner in name.lower() for name in names) and not naming.are_people(names):
        return False
    forms = Counter(form_of(name) for name in outline.names)
    return outline.is_nested or 2 * max(forms.values()) > len(outline.names)
