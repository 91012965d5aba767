"""Reading a member of a zip file, which may be an archive or an office document."""

import copy
import io
import zlib
from collections.abc import Iterator
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

_DEFLATE64 = 9  # what Windows Explorer writes for large files; zipfile lacks it
_STEP = 1 << 20
# zipfile unpacks all the bzip2 or LZMA data that it has read, whatever size was asked for or declared.
# This many bytes hold at most two blocks of bzip2, of 46 MB each.
_CAREFUL_STEP = 64
_DEFLATE64_STEP = 1024  # unpacks to at most 30 MB


def read_member(archive: ZipFile, entry: ZipInfo, limit: int | None = None) -> bytes:
    """No more than the size that the entry declares, or than `limit`, in memory to match."""
    with io.BytesIO() as data:
        for chunk in (
            _deflate64(archive, entry) if entry.compress_type == _DEFLATE64 else _chunks(archive, entry, limit)
        ):
            data.write(chunk)
            if limit is not None and data.tell() >= limit:
                data.truncate(limit)
                break
        return data.getvalue()


def _chunks(archive: ZipFile, entry: ZipInfo, limit: int | None) -> Iterator[bytes]:
    step = min(limit or _STEP, _STEP) if entry.compress_type in (ZIP_STORED, ZIP_DEFLATED) else _CAREFUL_STEP
    with archive.open(entry) as stream:
        stream.MIN_READ_SIZE = step  # type: ignore[attr-defined]
        while chunk := stream.read(step):
            yield chunk


def _deflate64(archive: ZipFile, entry: ZipInfo) -> Iterator[bytes]:
    from inflate64 import Inflater

    packed = copy.copy(entry)
    packed.compress_type, packed.file_size = ZIP_STORED, entry.compress_size
    del packed.CRC  # it is of the unpacked bytes
    inflater, size, checksum = Inflater(), 0, 0
    with archive.open(packed) as stream:
        while size <= entry.file_size and (data := stream.read(_DEFLATE64_STEP)):
            chunk = inflater.inflate(data)
            size, checksum = size + len(chunk), zlib.crc32(chunk, checksum)
            yield chunk
    if (size, checksum) != (entry.file_size, entry.CRC):
        raise BadZipFile(f"damaged member {entry.filename!r}")
