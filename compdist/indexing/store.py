"""The folders that hold the indexes.

An index is a set of segments and a catalogue. Each file appears whole or not at all and is never written again, and
none refers to another by name. So any mix that several runs or a kill leave behind is valid, and nothing is locked.
As in the cache, whatever goes wrong reads as a miss.
"""

import hashlib
import json
import mmap
import os
import time
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from compdist.indexing.segments import DamagedError, Segment
from compdist.runtime.folder import code_version, is_foreign, make_private

LIMIT = 8 << 30  # bytes, beside the indexes in use; holds over a million short essays
_IN_USE_SECONDS = 24 * 3600  # since the last use
_CATALOGUE = "catalogue"
_SEGMENT = ".segment"
_UNFINISHED = ".part"
_ABANDONED_SECONDS = 3600  # no run writes one file for so long
_NAME_DIGITS = 16
_CHECKSUM_BYTES = 4


class IndexStore:
    def __init__(self, cache_folder: Path) -> None:
        self._folder = cache_folder / "compdist-indexes"

    def open(self, collection: str) -> "IndexFolder":
        """The folder for the index of `collection` under the current code version."""
        name = hashlib.sha256(collection.encode("utf-8", "surrogatepass")).hexdigest()[:_NAME_DIGITS]
        folder = self._folder / f"{name}-{code_version().hex()[:_NAME_DIGITS]}"
        with suppress(OSError):
            if not folder.is_dir():
                with suppress(OSError):
                    self._evict(name, folder)
                make_private(folder)
            os.utime(folder)
        with suppress(OSError):
            if not is_foreign(self._folder) and not is_foreign(folder):
                return IndexFolder(folder)
        return IndexFolder(None)

    def sizes(self) -> dict[Path, int]:
        return {index: IndexFolder(index).size() for index in self._folder.glob("*")}

    def clear(self) -> None:
        for index in self._folder.glob("*"):
            _remove(index)

    def _evict(self, name: str, folder: Path) -> None:
        """Remove what another release made of this collection, and the longest unused indexes over the limit."""
        sizes = self.sizes()
        for index in sorted(sizes.keys() - {folder}, key=os.path.getmtime):
            idle = time.time() - index.stat().st_mtime > _IN_USE_SECONDS
            if index.name.startswith(name) or (idle and sum(sizes.values()) > LIMIT):
                _remove(index)
                del sizes[index]


class IndexFolder:
    """With no folder, nothing is kept."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._files: dict[Segment, Path] = {}
        self.failure: str | None = None if folder else "its folder cannot be used"  # why something was not kept

    def segments(self) -> list[Segment]:
        segments = []
        for file in sorted(self._listing(f"*{_SEGMENT}")):
            with suppress(OSError):
                try:
                    segments.append(self._mapped(file))
                except (DamagedError, ValueError):  # an empty file cannot be mapped
                    file.unlink()
        return segments

    def add(self, segment: Segment) -> Segment:
        """The same segment, from disk if it could be written."""
        if file := self._write(os.urandom(_NAME_DIGITS // 2).hex() + _SEGMENT, segment.data):
            with suppress(OSError, ValueError, DamagedError):
                return self._mapped(file)
        return segment

    def remove(self, segment: Segment) -> None:
        """Other runs keep their mapping of the file. If Windows refuses to delete it, a later run does."""
        if file := self._files.pop(segment, None):
            segment.close()
            with suppress(OSError):
                file.unlink()

    def catalogue(self) -> Any:
        for file in self._listing(_CATALOGUE):
            with suppress(OSError, ValueError):
                data = file.read_bytes()
                if data[:_CHECKSUM_BYTES] == _checksum(data[_CHECKSUM_BYTES:]):
                    return json.loads(data[_CHECKSUM_BYTES:])
        return None

    def save_catalogue(self, catalogue: object) -> None:
        data = json.dumps(catalogue, separators=(",", ":")).encode()
        self._write(_CATALOGUE, _checksum(data) + data)
        for file in self._listing(f"*{_UNFINISHED}"):
            with suppress(OSError):
                if time.time() - file.stat().st_mtime > _ABANDONED_SECONDS:
                    file.unlink()

    def checked_files(self, suffix: str) -> Iterator[tuple[Path, memoryview]]:
        """What `add_checked` wrote, mapped. A damaged file is deleted."""
        for file in sorted(self._listing(f"*{suffix}")):
            with suppress(OSError):
                with file.open("rb") as stream, suppress(ValueError):  # an empty file cannot be mapped
                    data = memoryview(mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ))
                    if data[:_CHECKSUM_BYTES] == _checksum(data[_CHECKSUM_BYTES:]):
                        yield file, data[_CHECKSUM_BYTES:]
                        continue
                file.unlink()

    def add_checked(self, suffix: str, data: bytes) -> bool:
        return bool(self._write(os.urandom(_NAME_DIGITS // 2).hex() + suffix, _checksum(data) + data))

    def size(self) -> int:
        size = 0
        for file in self._listing("*"):
            with suppress(OSError):
                size += file.stat().st_size
        return size

    def _listing(self, pattern: str) -> Iterator[Path]:
        if self._folder:
            with suppress(OSError):
                yield from self._folder.glob(pattern)

    def _mapped(self, file: Path) -> Segment:
        with file.open("rb") as stream:
            segment = Segment(mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ))
        segment.release()
        self._files[segment] = file
        return segment

    def _write(self, name: str, data: bytes | mmap.mmap) -> Path | None:
        if not self._folder:
            return None
        unfinished = self._folder / (os.urandom(_NAME_DIGITS // 2).hex() + _UNFINISHED)
        try:
            with open(unfinished, "xb", opener=lambda path, flags: os.open(path, flags, 0o600)) as stream:
                stream.write(data)
            return unfinished.replace(self._folder / name)
        except OSError as error:
            self.failure = error.strerror
            return None
        finally:
            with suppress(OSError):
                unfinished.unlink()


def _remove(index: Path) -> None:
    import shutil

    with suppress(FileNotFoundError):
        shutil.rmtree(index)


def _checksum(data: bytes | memoryview) -> bytes:
    return zlib.crc32(data).to_bytes(_CHECKSUM_BYTES)
