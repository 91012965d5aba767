"""Paths, archives and exports in; submissions of bytes out."""

import os
import stat
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace

from compdist.collect import nodes, people
from compdist.collect.contents import read_contents, without_shared_inputs
from compdist.collect.layout import Layout, PendingSubmission
from compdist.collect.limits import DOCUMENT_BYTES
from compdist.collect.nodes import Node
from compdist.collect.walk import Walk, entered, is_archive, rules_for
from compdist.model.errors import CompdistError, UnreadableError
from compdist.model.inputs import Collection, DiskFile, Reason, Skipped, Submission

Path = str | os.PathLike[str]

STANDARD_INPUT = "-"


def submissions(
    paths: Sequence[Path],
    *,
    by: str | None = None,
    exclude: Sequence[str] = (),
    roster: Path | None = None,
    binaries: bool = False,
) -> Collection:
    """The submissions of a class."""
    layout = Layout(rules_for(exclude, binaries), by)
    with ExitStack() as held:
        layout.read(_roots(paths, held))
    pending, absent, notices = layout.submissions, list[str](), list[str]()
    if roster is not None:
        from compdist.collect.roster import enrol

        pending, absent, notices = enrol(pending, os.fspath(roster))
    ids = people.distinct([_possible_ids(one) for one in pending])
    authors = people.unshared_names([one.identity.authors for one in pending])
    handed_in, given = without_shared_inputs(
        [
            Submission(id_, one.contents.files, keys, one.contents.notes, one.identity.names)
            for id_, keys, one in zip(ids, authors, pending, strict=True)
        ]
    )
    skipped = (*layout.skipped, *(skipped for one in pending for skipped in one.contents.skipped), *given)
    return Collection(tuple(handed_in), skipped, " or ".join(sorted(layout.units)) or "file", (*absent,), (*notices,))


def submission(path: Path, *, exclude: Sequence[str] = (), binaries: bool = False) -> Collection:
    """All that one path holds, as one submission."""
    with ExitStack() as held:
        root = _root(os.fspath(path), held, pipes=True)
        files, skipped, notes = read_contents(root, rules_for(exclude, binaries))
    authors = people.of_entry(root.name, root.children is not None or is_archive(root)).authors
    return Collection((Submission(os.fspath(path), files, authors, notes),), tuple(skipped))


def documents(
    paths: Sequence[Path], *, exclude: Sequence[str] = (), binaries: bool = False, unpack: bool = True
) -> Collection:
    """Each file at any depth, as a submission of its own."""
    walk = Walk(rules_for(exclude, binaries, unpack))
    with ExitStack() as held:
        below = (node for root in _roots(paths, held) for node in _below(root, walk))
        files = {file.path: file for node in below if (file := walk.read(node))}
    return Collection(tuple(Submission(path, (file,)) for path, file in files.items()), tuple(walk.skipped))


def listing(root: Path, exclude: Sequence[str] = (), *, binaries: bool = False) -> tuple[list[DiskFile], list[Skipped]]:
    """The files on disk below `root` that `documents` would read or unpack."""
    walk = Walk(rules_for(exclude, binaries), listing=True)
    files = [
        DiskFile(node.path, node.size, node.status.st_mtime_ns, node.status.st_ctime_ns, node.status.st_ino)
        for node in _below(nodes.named(os.fspath(root)), walk)
        if node.status
    ]
    return files, walk.skipped


def table(path: Path) -> list[list[str]]:
    """The rows of a CSV file as spreadsheets save it, with cells stripped and empty rows left out."""
    from compdist.collect import tables

    return tables.table(os.fspath(path))[0]


def _below(root: Node, walk: Walk) -> Iterator[Node]:
    if root.read and walk.rules.excludes and walk.rules.excludes(root):
        walk.skip(root, Reason.EXCLUDED)
    else:
        yield from walk.chosen(root)


def _possible_ids(submission: PendingSubmission) -> tuple[str, ...]:
    name, number = submission.identity.id, submission.identity.number
    if number:
        return name, f"{name} ({number})", f"{submission.place} ({number})"
    place = submission.place.replace(os.sep, "/").rstrip("/")
    return name, "/".join(place.split("/")[-2 - name.count("/") :]), place


def _roots(paths: Sequence[Path], held: ExitStack) -> list[Node]:
    """A path that is given twice must not be compared with itself."""
    distinct = {os.path.abspath(path): os.fspath(path) for path in paths}
    return [_root(path, held, pipes=False) for path in distinct.values()]


def _root(path: str, held: ExitStack, pipes: bool) -> Node:
    if path == STANDARD_INPUT:
        if sys.stdin is None:
            raise CompdistError("standard input is closed")
        return _piped(path, sys.stdin.buffer.read(DOCUMENT_BYTES + 1))
    try:
        node = nodes.named(path)
    except CompdistError:
        if inner := _inside_archive(path, held):
            return replace(inner, path=path, below="")
        raise
    if node.fault and node.status and stat.S_ISFIFO(node.status.st_mode) and (pipes or path.startswith("/dev/")):
        return _piped(path, nodes.read_pipe(path, DOCUMENT_BYTES + 1))
    return node


def _piped(path: str, data: bytes) -> Node:
    from compdist.collect.members import is_packed

    node = nodes.in_memory(path, data)
    return replace(node, name=f"{node.name}.zip") if is_packed(data) else node


def _inside_archive(path: str, held: ExitStack) -> Node | None:
    """A path such as class.zip/ada/main.c, as results show it."""
    outer, parts = path.rstrip("/" + os.sep), list[str]()
    while not os.path.exists(outer):
        outer, name = os.path.split(outer)
        if not (outer and name):
            return None
        parts.insert(0, name)
    node: Node | None = nodes.named(outer)
    for part in parts:
        if not node or not (is_archive(node) or (node.children and node.archives)):
            return None
        try:
            children = held.enter_context(entered(node)).children
        except UnreadableError as error:
            raise CompdistError(f"cannot read {node.path}: {error}") from None
        node = next((child for child in children() if child.name == part), None) if children else None
    return node
