"""The table of learning platforms."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from compdist.collect.lms import blackboard, brightspace, canvas, gradescope, moodle, repositories
from compdist.collect.lms.uploads import Upload
from compdist.collect.nodes import Node

# What one submission is called, and the function that finds the platform's entries. The first that fits is taken.
PLATFORMS: tuple[tuple[str, Callable[[Sequence[Node]], list[Upload]]], ...] = (
    ("student of the Moodle export", moodle.uploads),
    ("submission of the Gradescope export", gradescope.uploads),
    ("student of the Blackboard export", blackboard.uploads),
    ("student of the Brightspace export", brightspace.uploads),
    ("student of the Canvas export", canvas.uploads),
    ("cloned repository", repositories.uploads),
)
_LONGEST_NAME = 400  # no file system allows more; the patterns are not linear


class Export(NamedTuple):
    unit: str
    uploads: Sequence[Upload]
    others: Sequence[Node]  # entries that fit no pattern


def recognise(entries: Sequence[Node]) -> Export | None:
    """An export is at least half made of its platform's names, so that a chance match regroups nothing."""
    candidates = [node for node in entries if len(node.name) <= _LONGEST_NAME]
    for unit, read in PLATFORMS:
        uploads = read(candidates)
        if any(upload.owner for upload in uploads) and 2 * len(uploads) >= len(entries):
            known = {upload.node.path for upload in uploads}
            return Export(unit, uploads, [node for node in entries if node.path not in known])
    return None
