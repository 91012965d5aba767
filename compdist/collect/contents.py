"""The files of one submission."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from os.path import basename
from typing import NamedTuple

from compdist.collect import kinds
from compdist.collect.kinds import Kind
from compdist.collect.limits import SUBMISSION_BYTES, SUBMISSION_TEXT_BYTES
from compdist.collect.nodes import Node
from compdist.collect.walk import Context, FileRules, Walk, is_archive
from compdist.model.inputs import File, Reason, Skipped, Submission, suffix_of

_NAMES_IN_A_NOTE = 3
# A text file beside a program was handed out if this many submissions, and this share of all, have it unchanged.
_SHARED_COPIES, _SHARED_SHARE = 4, 0.8
_INPUT_SUFFIXES = ("txt", "in", "out", "xml")


class Contents(NamedTuple):
    files: tuple[File, ...]
    skipped: Sequence[Skipped]
    notes: tuple[str, ...] = ()


def read_contents(node: Node, rules: FileRules) -> Contents:
    """All of a file, folder or archive."""
    if node.children or is_archive(node):
        return _contents(lambda walk: walk.chosen(node), rules)
    walk = Walk(rules)
    files = [file for found in walk.chosen(node) if (file := walk.read(found))]
    return Contents(tuple(files), walk.skipped)


def read_uploads(nodes: Sequence[Node], rules: FileRules) -> Contents:
    """All the entries of an export that belong to one student."""
    return _contents(lambda walk: walk.among(nodes, Context()), rules)


def _contents(start: Callable[[Walk], Iterable[Node]], rules: FileRules) -> Contents:
    """Files left out by name alone are read after all if the submission has nothing else, and noted if it has."""
    walk = Walk(rules)
    files = _read(walk, start(walk))
    if walk.unproven and all(kinds.is_packaging(basename(file.path)) for file in files.values()):
        again = Walk(rules, trust_names=False)
        more = _read(again, start(again))
        if len(more) > len(files):
            note = f"has no other work, so this was compared after all: {_listed(name for name, _ in walk.unproven)}"
            return Contents(tuple(more.values()), again.skipped, (note,))
    unproven = [name for name, reason in walk.unproven if reason != Reason.TOOL]
    notes = (f"left out as third-party or generated, unchecked: {_listed(unproven)}",) if unproven else ()
    return Contents(tuple(files.values()), walk.skipped, notes)


def _read(walk: Walk, nodes: Iterable[Node]) -> dict[bytes | str, File]:
    files: dict[bytes | str, File] = {}  # by content
    room, text_room = SUBMISSION_BYTES, SUBMISSION_TEXT_BYTES
    for node in nodes:
        text = node.size if kinds.kind_of(node.name) is Kind.TEXT and not walk.rules.binaries else 0
        if node.size > room or text > text_room:
            walk.skip(node, Reason.TOO_LARGE)
        elif file := walk.read(node):
            asked_for = walk.rules.excludes and walk.rules.excludes(node) is False
            if file.data in files:  # a second upload, or a copy that a build made
                walk.skip(node, Reason.DUPLICATE)
            elif (
                not asked_for
                and kinds.looks_generated(node.name, file.data)
                and walk.by_name_only(node, Reason.GENERATED)
            ):
                walk.skip(node, Reason.GENERATED)
            else:
                files[file.data or file.path] = file
                room, text_room = room - node.size, text_room - text
    return files


def _listed(names: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(names))
    more = len(distinct) - _NAMES_IN_A_NOTE
    return ", ".join(distinct[:_NAMES_IN_A_NOTE]) + (f" and {more} more" if more > 0 else "")


def without_shared_inputs(submissions: Sequence[Submission]) -> tuple[list[Submission], list[Skipped]]:
    """Without the inputs that everyone was given, such as a word list: they would outweigh the programs."""
    candidates = [_beside_a_program(submission.files) for submission in submissions]
    counts = Counter(file.data for files in candidates for file in files)
    least = max(_SHARED_COPIES, _SHARED_SHARE * len(submissions))
    kept, skipped = [], []
    for submission, files in zip(submissions, candidates, strict=True):
        if given := [file.path for file in files if counts[file.data] >= least]:
            submission = replace(submission, files=tuple(file for file in submission.files if file.path not in given))
            skipped += [Skipped(path, Reason.DATA) for path in given]
        kept.append(submission)
    return kept, skipped


def _beside_a_program(files: Sequence[File]) -> list[File]:
    if len(files) < 2:
        return []
    texts = [(file, suffix_of(file.path)) for file in files if kinds.kind_of(file.path) is Kind.TEXT]
    has_program = any(suffix not in (*_INPUT_SUFFIXES, "md", "tex") for _, suffix in texts)
    return [file for file, suffix in texts if has_program and suffix in _INPUT_SUFFIXES]
