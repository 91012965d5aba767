"""The members of an archive, and a place for those of a tar or 7z, which can only be unpacked in order."""

import errno
import tempfile
from functools import partial
from typing import IO, NamedTuple

from compdist.collect.kinds import SIZE_LIMITS, kind_of
from compdist.collect.limits import ARCHIVE_ENTRIES, PASSED_BYTES
from compdist.collect.nodes import Reader
from compdist.model.errors import CompdistError, UnreadableError
from compdist.model.inputs import Reason

TAR_BLOCK = 512


class Member(NamedTuple):
    name: str  # a folder's ends with a slash
    size: int = 0
    packed: float = 0
    read: Reader | None = None
    fault: Reason | None = None


class Spool:
    """Members end to end in one private, nameless file."""

    def __init__(self, file: IO[bytes], allowance: float) -> None:
        self._file = file
        self._allowance = allowance
        self._entries = self._passed = self.kept = 0

    def admit(self, name: str, size: int, fault: Reason | None = None) -> Member:
        """Called with what a header declares, so that a bomb is refused before it is unpacked."""
        self._entries += 1
        if self._entries > min(ARCHIVE_ENTRIES, self._allowance / TAR_BLOCK):
            raise UnreadableError(Reason.TOO_MANY)
        if not fault and size > SIZE_LIMITS[kind_of(name)]:
            fault = Reason.TOO_LARGE
        if not fault and self.kept + size > self._allowance:
            fault = Reason.BOMB
        if fault:
            self._passed += size
            if self._passed > PASSED_BYTES + self._allowance:
                raise UnreadableError(Reason.BOMB)
            return Member(name, size, fault=fault)
        self.kept += size
        return Member(name, size, read=partial(self._read, self.kept - size, size))

    def write(self, data: bytes | bytearray) -> int:
        try:
            return self._file.write(data)
        except OSError as error:
            if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
                raise CompdistError(f"no room in {tempfile.gettempdir()} to unpack an archive") from None
            raise CompdistError(f"cannot unpack an archive into a temporary file: {error.strerror}") from None

    def _read(self, start: int, size: int, limit: int | None = None) -> bytes:
        size = min(size, limit or size)
        self._file.seek(start)
        data = self._file.read(size)
        if len(data) != size:
            raise EOFError
        return data
