"""Files as text or bytes, for the commands that need no tokens."""

from typing import NamedTuple

from compdist.analysis.load import documents
from compdist.analysis.unread import unread_documents
from compdist.model.inputs import Collection, Document, Reason, Skipped
from compdist.results.unread import Unread
from compdist.runtime.runtime import Runtime


class Blobs(NamedTuple):
    by_path: dict[str, bytes]
    skipped: tuple[Skipped, ...]
    unread: tuple[Unread, ...]


def read(runtime: Runtime, found: Collection) -> tuple[dict[str, Document], tuple[Skipped, ...]]:
    """The documents by path, and all that was skipped."""
    files = [file for submission in found.submissions for file in submission.files]
    records = documents(runtime, files)
    readable = {file.path: text for file, text in zip(files, records, strict=True) if isinstance(text, Document)}
    return readable, (*found.skipped, *(record for record in records if isinstance(record, Skipped)))


def read_bytes(found: Collection) -> Blobs:
    """As `read`, for files of any kind."""
    files = [file for submission in found.submissions for file in submission.files]
    empty = (Skipped(file.path, Reason.EMPTY) for file in files if not file.data)
    skipped = (*found.skipped, *empty)
    return Blobs({file.path: file.data for file in files if file.data}, skipped, tuple(unread_documents({}, skipped)))
