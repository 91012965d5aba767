"""Whether several paths are the sections of a course, or its students as the shell expands `class/*`."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from compdist.collect import kinds
from compdist.collect.nodes import Node
from compdist.collect.people import is_personal
from compdist.model.inputs import suffix_of

MOST_SECTIONS = 20  # of one course
_FEW_SECTIONS = 5
SMALL_PROJECT = 10  # entries at its top

_SECTION = (
    r"(?i)\b(?:sec|sect|section|class|cohort|course|year|term|fall|spring|autumn|morning|afternoon|evening)"
    r"(?:[\W\d_]|.?$)|^(?:mon|tues?|wed|wednes|thu|thurs|fri)(?:day)?$"
)
_NUMBERED_STUDENT = r"(?i)(?:s|student|submission|user)[-_ ]?\d+\b|\d{5}"


class Preview(NamedTuple):
    """What a folder or archive holds, past its wrappers."""

    names: Sequence[str] = ()
    inner: Sequence[Sequence[str]] = ()  # the names in each of its first few folders
    is_export: bool = False


def are_sections(containers: Sequence[Node], previews: Sequence[Preview], paths: int) -> bool:
    """The surest signs come first. In doubt they are sections: that mistake compares too much, not too little."""
    if len({node.name for node in containers}) > 1 and all(re.search(_SECTION, node.name) for node in containers):
        return True
    if _most([preview.is_export for preview in previews]):
        return True
    if _most([kinds.is_project(preview.names) for preview in previews]):
        return False
    usual = sorted(len(preview.names) for preview in previews)[len(previews) // 2]
    if paths > max(usual, _FEW_SECTIONS):
        return False
    if _most([_is_numbered(preview.names) for preview in previews]):
        return True
    if _most([_are_alike(preview.inner) for preview in previews]) and not _are_alike([one.names for one in previews]):
        return True
    if paths > usual or usual > SMALL_PROJECT:
        return paths <= usual
    files = [[name for name in preview.names if suffix_of(name)] for preview in previews]
    return not (_are_alike(files) or _are_all_the_people_of_a_folder(containers, paths))


def _most(signs: Sequence[bool]) -> bool:
    return 2 * sum(signs) >= len(signs)


def _is_numbered(names: Sequence[str]) -> bool:
    return len(names) > 1 and all(re.match(_NUMBERED_STUDENT, name) for name in names)


def _are_alike(contents: Sequence[Sequence[str]]) -> bool:
    """Students are told what to call their files."""
    counts = Counter(name for names in contents for name in names)
    return 2 * sum(count > 1 for count in counts.values()) > len(counts)


def _are_all_the_people_of_a_folder(containers: Sequence[Node], paths: int) -> bool:
    parents = {os.path.dirname(node.path.rstrip("/" + os.sep)) for node in containers}
    if len(parents) > 1 or not _most([is_personal(node.name) for node in containers]):
        return False
    try:
        return sum(not name.startswith(".") for name in os.listdir(parents.pop())) == paths
    except OSError:  # also if they were typed with no folder in front
        return False
