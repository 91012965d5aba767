"""The members of zip, tar and 7z archives. The format is told by the first bytes, since files get renamed."""

import os
import stat
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, nullcontext
from functools import partial
from typing import IO, Any, BinaryIO

from compdist.collect.kinds import SIZE_LIMITS, kind_of
from compdist.collect.limits import ARCHIVE_ENTRIES, MEGABYTE
from compdist.collect.nodes import Node
from compdist.collect.spool import TAR_BLOCK, Member, Spool
from compdist.model.errors import UnreadableError
from compdist.model.inputs import Reason
from compdist.model.zips import read_member

_GZIP, _BZIP2, _XZ, _ZSTD, _7Z, _RAR = b"\x1f\x8b", b"BZh", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"7z\xbc\xaf", b"Rar!"
_ZIP = b"PK\3\4"
_TAR_MARK = slice(257, 262)
_UTF8_NAMES, _ENCRYPTED = 0x800, 0x1  # flags of a zip entry
# Windows writes the names in a zip in its console's code page.
_NAME_ENCODINGS = (
    "utf-8",
    "gb18030",
    *(f"cp{page}" for page in (720, 737, 775, 850, 852, 857, 862, 866, 874, 932, 949, 950)),
)
_ENTRY_RECORD = 46  # bytes that a zip's directory spends on an entry, besides its name
_LONGEST_PATH = 200  # on average; for judging the number of entries from the size of their directory
_IN_MEMORY = 32 * MEGABYTE


def is_packed(data: bytes) -> bool:
    """Whether data that came without a name is an archive. Office documents are zip files too, and are not."""
    if data.startswith(_ZIP):
        return b"[Content_Types].xml" not in data and b"mimetypeapplication/" not in data[:TAR_BLOCK]
    return data.startswith((_GZIP, _BZIP2 + b"9", _XZ, _ZSTD, _7Z)) or data[_TAR_MARK] == b"ustar"


def list_members(stream: BinaryIO, archive: Node, held: ExitStack) -> list[Member]:
    head = stream.read(TAR_BLOCK)
    stream.seek(0)
    if head.startswith(_RAR):
        raise UnreadableError(Reason.UNSUPPORTED_ARCHIVE)
    is_tar = not head.startswith(_ZIP) and (head[_TAR_MARK] == b"ustar" or archive.name.lower().endswith(".tar"))
    if not (is_tar or head.startswith((_GZIP, _BZIP2, _XZ, _ZSTD, _7Z))):
        return _zip(stream, held)
    spool = Spool(held.enter_context(tempfile.SpooledTemporaryFile(_IN_MEMORY)), archive.allowance)  # noqa: SIM115
    if head.startswith(_7Z):
        from compdist.collect.seven_zip import seven_zip_members

        found = seven_zip_members(stream, spool)
    else:
        found = list(_tar(stream, head, archive.name, spool))
    # These formats pack all members as one stream, so each is taken to have shrunk alike.
    share = archive.size / max(1, spool.kept + TAR_BLOCK * len(found))
    return [member._replace(packed=(member.size + TAR_BLOCK) * share) for member in found]


def _names_encoding(names: bytes) -> str:
    import chardet

    return chardet.detect(names, include_encodings=_NAME_ENCODINGS, no_match_encoding="cp850")["encoding"] or "cp850"


def _zip(stream: BinaryIO, held: ExitStack) -> list[Member]:
    archive = held.enter_context(zipfile.ZipFile(_Listed(stream)))
    entries: list[zipfile.ZipInfo] = archive.infolist()
    if len(entries) > ARCHIVE_ENTRIES:
        raise UnreadableError(Reason.TOO_MANY)
    if sum(entry.compress_size for entry in entries) > stream.seek(0, os.SEEK_END):  # members that overlap
        raise UnreadableError(Reason.BOMB)
    names = (entry.orig_filename for entry in entries if not entry.flag_bits & _UTF8_NAMES)
    unmarked = "\n".join(name for name in names if not name.isascii()).encode("cp437")
    encoding = _names_encoding(unmarked) if unmarked else "utf-8"
    found = []
    for entry in entries:
        name = entry.orig_filename
        if not entry.flag_bits & _UTF8_NAMES and not name.isascii():
            name = name.encode("cp437").decode(encoding, "replace")
        fault = Reason.LINK if stat.S_ISLNK(entry.external_attr >> 16) else None
        fault = Reason.ENCRYPTED if entry.flag_bits & _ENCRYPTED else fault
        packed = entry.compress_size + _ENTRY_RECORD
        found.append(Member(name, entry.file_size, packed, partial(read_member, archive, entry), fault))
    return found


class _Listed:
    """A stream that refuses a vast directory, which zipfile reads at once and turns into objects uncounted."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        self.seek, self.tell, self.seekable = stream.seek, stream.tell, stream.seekable

    def read(self, size: int = -1) -> bytes:
        if size > ARCHIVE_ENTRIES * (_ENTRY_RECORD + _LONGEST_PATH):
            raise UnreadableError(Reason.TOO_MANY)
        data = self._stream.read(size)
        if data.startswith(b"PK\1\2") and data.count(b"PK\1\2") > ARCHIVE_ENTRIES:
            raise UnreadableError(Reason.TOO_MANY)
        return data


def _tar(packed: BinaryIO, head: bytes, name: str, spool: Spool) -> Iterator[Member]:
    import tarfile

    with _decompressed(packed, head) as stream:
        first = stream.read(TAR_BLOCK)
        if first[_TAR_MARK] != b"ustar" and not name.lower().endswith(".tar") and ".tar." not in name.lower():
            yield _lone_file(os.path.splitext(name)[0], first, stream, spool)
            return
    packed.seek(0)

    class Header(tarfile.TarInfo):
        def _proc_member(self, archive: tarfile.TarFile) -> Any:
            """tarfile's hook for subclasses. It would read a long name of any length into memory."""
            if self.size < 0 or (self.size > MEGABYTE and not self.isreg()):
                raise UnreadableError(Reason.BOMB)
            return super()._proc_member(archive)  # type: ignore[misc]

    with (
        _decompressed(packed, head) as stream,
        tarfile.open(fileobj=stream, mode="r|", tarinfo=Header, encoding="utf-8", errors="replace") as archive,
    ):
        files: dict[str, Member] = {}
        for entry in archive:
            if entry.size < 0:
                raise UnreadableError(Reason.CORRUPT_ARCHIVE)
            if entry.isdir():
                yield spool.admit(f"{entry.name}/", 0)
            elif entry.islnk() and entry.linkname in files:  # how tar stores the second of two names of a file
                spool.admit(entry.name, 0)
                yield files[entry.linkname]._replace(name=entry.name)
            elif not entry.isreg():
                yield spool.admit(entry.name, 0, Reason.LINK if entry.issym() or entry.islnk() else Reason.SPECIAL)
            else:
                member = files[entry.name] = spool.admit(entry.name, entry.size)
                content = archive.extractfile(entry)
                while member.read and content and (chunk := content.read(MEGABYTE)):
                    spool.write(chunk)
                yield member
        # tarfile takes a damaged or missing header for the end, and stops short of the stream's checksum.
        assert archive.fileobj
        if archive.fileobj.tell() < archive.offset + TAR_BLOCK or any(archive.fileobj.read(MEGABYTE)):
            raise UnreadableError(Reason.CORRUPT_ARCHIVE)


def _lone_file(name: str, first: bytes, rest: IO[bytes], spool: Spool) -> Member:
    """A file such as main.c.gz. Its size is not declared."""
    data = first + rest.read(SIZE_LIMITS[kind_of(name)])
    member = spool.admit(name, len(data))
    spool.write(data if member.read else b"")
    return member


def _decompressed(stream: BinaryIO, head: bytes) -> AbstractContextManager[IO[bytes]]:
    """tarfile's own decompression knows no zstd, and has no bound on its memory. Closing this leaves `stream` open."""
    import bz2
    import gzip
    import io
    import lzma

    import zstandard

    if head.startswith(_ZSTD):
        reader = zstandard.ZstdDecompressor().stream_reader(stream, read_across_frames=True, closefd=False)
        return io.BufferedReader(reader)
    for mark, opener in ((_GZIP, gzip.open), (_BZIP2, bz2.open), (_XZ, lzma.open)):
        if head.startswith(mark):
            return opener(stream)  # type: ignore[return-value]
    return nullcontext(stream)
