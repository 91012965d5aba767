"""Files as text or bytes, for the commands that need no tokens."""

from compdist.analysis.load import documents
from compdist.model.inputs import Collection, Document, Reason, Skipped
from compdist.runtime.runtime import Runtime


def read(runtime: Runtime, found: Collection) -> tuple[dict[str, Document], tuple[Skipped, ...]]:
    """The documents by path, and all that was skipped."""
    files = [file for submission in found.submissions for file in submission.files]
    records = documents(runtime, files)
    readable = {file.path: text for file, text in zip(files, records, strict=True) if isinstance(text, Document)}
    return readable, (*found.skipped, *(record for record in records if isinstance(record, Skipped)))


def read_bytes(found: Collection) -> tuple[dict[str, bytes], tuple[Skipped, ...]]:
    """As `read`, for files of any kind."""
    files = [file for submission in found.submissions for file in submission.files]
    empty = (Skipped(file.path, Reason.EMPTY) for file in files if not file.data)
    return {file.path: file.data for file in files if file.data}, (*found.skipped, *empty)
