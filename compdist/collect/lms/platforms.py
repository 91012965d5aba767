"""The table of learning platforms."""

import os
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from compdist.collect.lms import (
    blackboard,
    brightspace,
    canvas,
    dodona,
    gradescope,
    ilias,
    moodle,
    nbgrader,
    prairielearn,
    repositories,
    sakai,
    teams,
)
from compdist.collect.lms.uploads import Upload
from compdist.collect.nodes import Node, children_of, with_folders_above


class Platform(NamedTuple):
    unit: str  # what one submission is called
    uploads: Callable[[Sequence[Node]], list[Upload]]  # finds its files among these entries, or below them
    imitable: bool = False  # people also give such names by hand


# The first that fits is taken.
PLATFORMS = (
    Platform("student of the Moodle export", moodle.uploads),
    Platform("submission of the Gradescope export", gradescope.uploads),
    Platform("student of the Blackboard export", blackboard.uploads),
    Platform("student of the Brightspace export", brightspace.uploads),
    Platform("student of the Dodona export", dodona.uploads),
    Platform("student of the Teams export", teams.uploads),
    Platform("student of the nbgrader course", nbgrader.uploads),
    Platform("student of the Sakai export", sakai.uploads),
    Platform("student of the ILIAS export", ilias.uploads),
    Platform("student of the Canvas export", canvas.uploads, imitable=True),
    Platform("student of the PrairieLearn export", prairielearn.uploads, imitable=True),
    Platform("cloned repository", repositories.uploads),
)
_LONGEST_NAME = 400  # no file system allows more; the patterns are not linear


class Export(NamedTuple):
    platform: Platform
    uploads: Sequence[Upload]
    entries: Sequence[Node]  # those that are or hold its files
    others: Sequence[Node]


def recognise(entries: Sequence[Node]) -> Export | None:
    """An export is at least half made of its platform's names, so that a chance match regroups nothing."""
    candidates = [node for node in entries if len(node.name) <= _LONGEST_NAME]
    for platform in PLATFORMS:
        uploads = platform.uploads(candidates)
        if any(upload.owner for upload in uploads):
            used = with_folders_above([upload.node.path for upload in uploads])
            own = [node for node in entries if node.path.rstrip("/" + os.sep) in used]
            if 2 * len(own) >= len(entries) or len(uploads) >= len(entries):
                return Export(platform, uploads, own, list(_unclaimed(entries, uploads, used)))
    return None


def _unclaimed(entries: Sequence[Node], uploads: Sequence[Upload], used: set[str]) -> Iterator[Node]:
    """What the platform did not write, beside its files or among them."""
    claimed = {upload.node.path for upload in uploads}
    waiting = list(entries)
    for node in waiting:
        if node.path.rstrip("/" + os.sep) not in used:
            yield node
        elif node.path not in claimed:
            waiting += children_of(node)
