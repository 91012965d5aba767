"""Files and folders, on disk or inside an archive, listed and read on demand."""

import os
import stat
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from compdist.collect.limits import NAMED_SPARE_BYTES, PACKING_RATIO, SPARE_BYTES
from compdist.model.errors import CompdistError, UnreadableError
from compdist.model.inputs import Reason

_JUNCTION = 0xA0000003  # the reparse tag of Windows' links to folders, which lstat takes for folders
# A file that became a pipe after it was listed must not block the run.
_READ_FLAGS = os.O_RDONLY | getattr(os, "O_BINARY", 0) | getattr(os, "O_NONBLOCK", 0)


@dataclass(slots=True)
class Node:
    """A folder has `children`, a file has `read`, and what cannot be used has a `fault`."""

    path: str  # as the user would type it
    name: str  # as its author wrote it, without what an export puts in front
    below: str  # the path from the one that the user named, with slashes
    size: int = 0
    read: Callable[[], bytes] | None = None
    children: Callable[[], list["Node"]] | None = None  # sorted by name
    fault: Reason | None = None
    status: os.stat_result | None = None  # only on disk
    archives: int = 0  # how many archives it lies in
    packed: float = 0  # the bytes that it takes up on disk
    spare: float = SPARE_BYTES  # what it may unpack to beyond PACKING_RATIO times that

    @property
    def allowance(self) -> float:
        return self.packed * PACKING_RATIO + self.spare


def named(path: str) -> Node:
    """A path that the user gave. Unlike any other, it may be a link."""
    try:
        status = os.stat(path)
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise CompdistError(f"no such file or folder: {path}") from None
    except OSError as error:
        raise CompdistError(f"cannot open {path}: {error.strerror}") from None
    name = os.path.basename(os.path.abspath(path)) or path
    return replace(_on_disk(path, name, "", status), spare=NAMED_SPARE_BYTES)


def in_memory(path: str, data: bytes) -> Node:
    return Node(path, os.path.basename(path), "", len(data), lambda: data, packed=len(data))


def read_pipe(path: str, limit: int) -> bytes:
    """What `<(command)` gives. A pipe that nobody writes to is empty."""
    with open(os.open(path, _READ_FLAGS), "rb") as stream:
        os.set_blocking(stream.fileno(), True)
        return stream.read(limit)


def names_in(folder: Node) -> list[str]:
    try:
        return [node.name for node in folder.children()] if folder.children else []
    except UnreadableError:
        return []


def changed(path: str) -> CompdistError:
    return CompdistError(f"{path} changed or vanished during the run; run again")


def _on_disk(path: str, name: str, below: str, status: os.stat_result) -> Node:
    mode, size = status.st_mode, status.st_size
    if stat.S_ISREG(mode):
        return Node(path, name, below, size, partial(_read, path, size), None, None, status, 0, size)
    if stat.S_ISLNK(mode) or getattr(status, "st_reparse_tag", 0) == _JUNCTION:
        return Node(path, name, below, fault=Reason.LINK)
    if stat.S_ISDIR(mode):
        return Node(path, name, below, children=partial(_list, path, below))
    return Node(path, name, below, fault=Reason.SPECIAL, status=status)


def _list(folder: str, below: str) -> list[Node]:
    try:
        names = sorted(os.listdir(folder))
    except (FileNotFoundError, NotADirectoryError):
        raise changed(folder) from None
    except OSError:
        raise UnreadableError(Reason.DENIED) from None
    prefix, below = os.path.join(folder, "") if folder != os.curdir else "", below and f"{below}/"
    nodes = []
    for name in names:
        try:
            nodes.append(_on_disk(prefix + name, name, below + name, os.lstat(prefix + name)))
        except FileNotFoundError:
            raise changed(prefix + name) from None
        except OSError:
            nodes.append(Node(prefix + name, name, below + name, fault=Reason.DENIED))
    return nodes


def _read(path: str, size: int) -> bytes:
    try:
        descriptor = os.open(path, _READ_FLAGS)
        try:
            data = os.read(descriptor, size + 1)
            while len(data) < size and (more := os.read(descriptor, size + 1)):
                data += more
        finally:
            os.close(descriptor)
    except (FileNotFoundError, NotADirectoryError, IsADirectoryError):
        raise changed(path) from None
    except OSError:
        raise UnreadableError(Reason.DENIED) from None
    if len(data) != size:
        raise changed(path)
    return data
