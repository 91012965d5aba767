"""The members of a 7z archive."""

from itertools import accumulate
from typing import Any, BinaryIO

import py7zr
from py7zr.io import NullIO, WriterFactory

from compdist.collect.kinds import Kind, kind_of
from compdist.collect.spool import Member, Spool
from compdist.model.errors import UnreadableError
from compdist.model.inputs import Reason, suffix_of

_PLUG_INS = b"\x04\xf7"  # methods that 7-Zip itself lacks, and that py7zr unpacks with no bound on memory
# BCJ2, ARM64 and RISC-V. 7-Zip packs executables through these in blocks of their own, which py7zr cannot unpack.
_EXECUTABLE_FILTERS = (b"\x03\x03\x01\x1b", b"\x0a", b"\x0b")
_EXECUTABLE_SUFFIXES = ("", "out", "elf", "node")


class _Spooled(NullIO, WriterFactory):
    def __init__(self, spool: Spool) -> None:
        self._spool = spool

    def create(self, filename: str) -> NullIO:
        return self

    def write(self, data: bytes | bytearray) -> int:
        return self._spool.write(data)


def seven_zip_members(stream: BinaryIO, spool: Spool) -> list[Member]:
    try:
        with py7zr.SevenZipFile(stream) as archive:
            if archive.needs_password():
                raise UnreadableError(Reason.ENCRYPTED)
            if streams := archive.header.main_streams:
                # py7zr takes each block to be one stream, but one that went through BCJ2 is four.
                firsts = accumulate((len(block.packed_indices) for block in streams.unpackinfo.folders), initial=0)
                streams.packinfo.packpositions = [streams.packinfo.packpositions[first] for first in firsts]
            found, wanted = [], []
            for number, entry in enumerate(archive.files):
                name = f"{entry.filename}/" if entry.is_directory else entry.filename
                found.append(spool.admit(name, entry.uncompressed, _fault(entry)))
                # py7zr chooses members by name, and names may repeat or lead outside.
                entry.file_properties()["filename"] = str(number)
                if found[-1].read and entry.uncompressed:
                    wanted.append(str(number))
            archive.extract(targets=wanted, factory=_Spooled(spool))
    except py7zr.PasswordRequired:
        raise UnreadableError(Reason.ENCRYPTED) from None
    except py7zr.UnsupportedCompressionMethodError:
        raise UnreadableError(Reason.UNSUPPORTED_ARCHIVE) from None
    return found


def _fault(entry: Any) -> Reason | None:
    if entry.is_symlink or entry.is_junction or entry.is_socket:
        return Reason.SPECIAL if entry.is_socket else Reason.LINK
    methods = [coder["method"] for coder in entry.folder.coders] if entry.folder else []
    if any(method in _EXECUTABLE_FILTERS for method in methods):
        is_executable = (
            kind_of(entry.filename) is Kind.BINARY
            or suffix_of(entry.filename.rpartition("/")[2]) in _EXECUTABLE_SUFFIXES
        )
        return Reason.BINARY if is_executable else Reason.UNSUPPORTED_ARCHIVE
    return Reason.UNSUPPORTED_ARCHIVE if any(method.startswith(_PLUG_INS) for method in methods) else None
