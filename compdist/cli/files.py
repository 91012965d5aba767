"""Output files: written whole or not at all, and never over an input."""

import errno
import os
import stat
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress

from compdist.model.errors import CompdistError
from compdist.model.own_output import OPENING_BYTES, is_own_output

_PRIVATE, _ORDINARY = 0o600, 0o666


def check_targets(targets: Collection[str], inputs: Iterable[str]) -> None:
    """Refuse at once, before any work, what could not or must not be written."""
    files = [target for target in targets if not _is_stream(target)]
    if len({os.path.normcase(os.path.realpath(target)) for target in files}) < len(files):
        raise CompdistError("-o, --html and --key must name different files")
    for target in files:
        folder = os.path.dirname(os.path.realpath(target))
        if os.path.isdir(target) or not os.path.basename(target):
            raise CompdistError(f"cannot write {target}: it is a folder")
        if not os.path.isdir(folder):
            raise CompdistError(f"cannot write {target}: its folder does not exist")
        if not os.access(folder, os.W_OK) or (os.path.exists(target) and not os.access(target, os.W_OK)):
            raise CompdistError(f"cannot write {target}: {os.strerror(errno.EACCES)}")
    existing = [target for target in files if os.path.exists(target)]
    read = {_identity(path) for path in inputs} - {None} if existing else set()
    for target in existing:
        if _identity(target) in read or (read & set(map(_identity, _parents(target))) and not _is_own(target)):
            raise CompdistError(f"will not write over {target}, which is an input of this run")


def write_files(contents: Mapping[str, bytes], private: str | None = None) -> None:
    """No file is replaced until all have found room. Only its owner can read the `private` one."""
    drafts: dict[str, str] = {}
    target = ""
    try:
        for target, data in contents.items():
            if _is_stream(target):
                with open(target, "wb") as stream:
                    stream.write(data)
            else:
                folder = os.path.dirname(os.path.realpath(target))
                drafts[target] = os.path.join(folder, f".compdist-{os.urandom(6).hex()}.tmp")
                _write_draft(drafts[target], data, target, target == private)
        for target, draft in drafts.items():
            os.replace(draft, os.path.realpath(target))
    except BrokenPipeError:
        raise
    except OSError as error:
        raise CompdistError(f"cannot write {target}: {error.strerror}") from None
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                os.remove(draft)


def _write_draft(draft: str, data: bytes, target: str, private: bool) -> None:
    mode = _PRIVATE if private else stat.S_IMODE(os.stat(target).st_mode) if os.path.exists(target) else _ORDINARY
    with open(draft, "xb", opener=lambda path, flags: os.open(path, flags, mode)) as stream:
        stream.write(data)
        stream.flush()
        os.fsync(stream.fileno())


def _is_stream(path: str) -> bool:
    """A device or a pipe, which cannot be replaced."""
    return os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)


def _identity(path: str) -> tuple[int, int] | None:
    try:
        found = os.stat(path)
    except OSError:
        return None
    return found.st_dev, found.st_ino


def _parents(path: str) -> list[str]:
    parents = [os.path.dirname(os.path.realpath(path))]
    while (above := os.path.dirname(parents[-1])) != parents[-1]:
        parents.append(above)
    return parents


def _is_own(path: str) -> bool:
    with open(path, "rb") as stream:
        return is_own_output(stream.read(OPENING_BYTES))
