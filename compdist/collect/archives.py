"""An archive as a folder of nodes. Nothing in it is written to disk under its own name."""

import io
import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from operator import attrgetter
from typing import BinaryIO

from compdist.collect.kinds import SIZE_LIMITS, Kind, kind_of
from compdist.collect.limits import ARCHIVE_DEPTH, FOLDER_DEPTH, PACKING_RATIO
from compdist.collect.members import list_members
from compdist.collect.nodes import Node, changed, system_path
from compdist.collect.spool import Member
from compdist.model.errors import CompdistError, UnreadableError
from compdist.model.inputs import Reason

_by_name = partial(sorted, key=attrgetter("name"))
_ENTRY_COST = 4096  # bytes that an entry counts for beyond its size, so that tiny archives cannot multiply for free


@contextmanager
def unpacked(archive: Node) -> Iterator[Node]:
    """The archive as a folder, whose files can be read until the block ends."""
    if archive.archives >= ARCHIVE_DEPTH:
        raise UnreadableError(Reason.TOO_DEEP)
    if not archive.size:
        raise UnreadableError(Reason.EMPTY)
    with ExitStack() as held:
        stream = held.enter_context(_opened(archive))
        with _named_faults():
            members = list_members(stream, archive, held)
        yield _folder(archive, members)


@contextmanager
def _opened(archive: Node) -> Iterator[BinaryIO]:
    if archive.status is None:
        assert archive.read
        if archive.size > SIZE_LIMITS[Kind.ARCHIVE]:
            raise UnreadableError(Reason.TOO_LARGE)
        yield io.BytesIO(archive.read())
        return
    try:
        stream = open(system_path(archive.path), "rb")  # noqa: SIM115
    except FileNotFoundError:
        raise changed(archive.path) from None
    except OSError:
        raise UnreadableError(Reason.DENIED) from None
    with stream:
        try:
            yield stream
        finally:  # a download still under way would otherwise pass for a corrupt archive
            now = os.fstat(stream.fileno())
            if (now.st_size, now.st_mtime_ns) != (archive.size, archive.status.st_mtime_ns):
                raise changed(archive.path)


@contextmanager
def _named_faults() -> Iterator[None]:
    try:
        yield
    except (UnreadableError, CompdistError):
        raise
    except NotImplementedError:
        raise UnreadableError(Reason.UNSUPPORTED_ARCHIVE) from None
    except MemoryError:
        raise UnreadableError(Reason.BOMB) from None
    except Exception:  # on damaged input the libraries raise nearly every type there is
        raise UnreadableError(Reason.CORRUPT_ARCHIVE) from None


def _folder(archive: Node, members: Sequence[Member]) -> Node:
    contents: dict[str, list[Node]] = {"": []}
    taken: set[str] = set()
    prefix = archive.below and f"{archive.below}/"

    def node_at(inner: str) -> Node:
        parent, _, name = inner.rpartition("/")
        node = Node(f"{archive.path}/{inner}", name, prefix + inner, archives=archive.archives + 1)
        folder_at(parent).append(node)
        return node

    def folder_at(inner: str) -> list[Node]:
        if inner not in contents:
            contents[inner] = []
            node_at(inner).children = partial(_by_name, contents[inner])
        return contents[inner]

    files = []
    for member in members:
        # Names only ever label files, so ".." and a leading slash mean nothing.
        parts = [part for part in member.name.replace("\\", "/").split("/") if part not in ("", ".", "..")]
        inner = "/".join(parts[:FOLDER_DEPTH])
        if member.name.endswith(("/", "\\")):
            folder_at(inner)
            continue
        if inner in taken:
            stem, suffix = os.path.splitext(inner)
            inner = f"{stem} ({len(taken)}){suffix}"
        taken.add(inner)
        node = node_at(inner or "unnamed")
        node.size, node.packed = member.size, member.packed * archive.packed / archive.size
        node.fault = Reason.TOO_DEEP if len(parts) > FOLDER_DEPTH else member.fault
        if member.read and not node.fault:
            node.read = _named_faults()(member.read)
            files.append(node)
    _refuse_bombs(files, archive.spare)
    return replace(archive, read=None, status=None, children=partial(_by_name, contents[""]))


def _refuse_bombs(files: Sequence[Node], spare: float) -> None:
    """Refuse the files that unpack to too much. One that shrank as text does is never refused for another's fault."""
    inner = [node for node in files if kind_of(node.name) is Kind.ARCHIVE]
    for node in sorted(files, key=_excess):
        excess = _excess(node)
        if excess > spare:
            node.read, node.fault = None, Reason.BOMB
        elif excess > 0:
            spare -= excess
    for node in inner:
        node.spare = spare / len(inner)


def _excess(node: Node) -> float:
    return node.size + _ENTRY_COST - node.packed * PACKING_RATIO
