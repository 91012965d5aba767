"""nbgrader's course folder: submitted/aokafor/lab3/, beside source, release, autograded and feedback."""

from collections.abc import Sequence

from compdist.collect.lms.uploads import Upload, as_record
from compdist.collect.nodes import Node, children_of
from compdist.collect.people import Identity, login_keys

_MARKS = {"release", "autograded", "gradebook.db", "nbgrader_config.py"}
_RECORDS = _MARKS | {"source", "feedback", "solution", "downloaded"}


def uploads(entries: Sequence[Node]) -> list[Upload]:
    submitted = next((node for node in entries if node.name == "submitted"), None)
    if submitted is None or _MARKS.isdisjoint(node.name for node in entries):
        return []
    matched = [Upload(as_record(node), None) for node in entries if node.name in _RECORDS]
    for student in children_of(submitted):
        owner = (
            None
            if student.name.startswith(".")
            else Identity(student.name, "", login_keys(student.name), (student.name,))
        )
        files = [node for assignment in children_of(student) for node in children_of(assignment) or [assignment]]
        matched += [
            Upload(as_record(node) if node.name == "timestamp.txt" else node, owner) for node in files or [student]
        ]
    return matched
