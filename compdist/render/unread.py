"""Who is not fully read, and why. It heads every output."""

import os
from collections.abc import Iterator, Sequence

from compdist.model.inputs import Reason
from compdist.model.words import count, listed
from compdist.render.blocks import Block, Item, Items, Paragraph, Tone
from compdist.results.unread import Unread

_FILES_A_CAUSE = 3
_OCR = "--ocr can read print"
_REMEDIES: dict[str, str] = {
    Reason.NO_TEXT_LAYER: _OCR,
    Reason.PICTURES: _OCR,
    Reason.NONSENSE: "ask for it again, or try --ocr on a PDF",
    Reason.ENCRYPTED: "ask for it without a password",
    Reason.OLD_OFFICE: "save it as DOCX or PDF",
    Reason.UNSUPPORTED_DOCUMENT: "save it as DOCX or PDF",
    Reason.UNSUPPORTED_ARCHIVE: "unpack it yourself",
    Reason.COMPILED: "ask for the source",
    Reason.SEVERAL: "--by section splits it; --by folder says that it is one",
}


def heading(unread: Sequence[Unread]) -> str:
    return (
        f"NOT FULLY READ: {count(len({one.submission for one in unread}), 'submission')}, in which a copy may be missed"
    )


def by_cause(unread: Sequence[Unread]) -> dict[str, list[list[Unread]]]:
    """For each cause with its remedy, the files of each submission."""
    causes: dict[str, dict[str, list[Unread]]] = {}
    for one in unread:
        remedy = f" ({_REMEDIES[one.reason]})" if one.reason in _REMEDIES else ""
        causes.setdefault(f"{one.reason}{remedy}", {}).setdefault(one.submission, []).append(one)
    return {cause: list(submissions.values()) for cause, submissions in causes.items()}


def lines(unread: Sequence[Unread]) -> Iterator[str]:
    """One for each cause. Everyone is named, however many."""
    return (f"{cause}: {'; '.join(map(submission, files))}" for cause, files in by_cause(unread).items())


def blocks(unread: Sequence[Unread]) -> Iterator[Block]:
    if unread:
        yield Paragraph(heading(unread), Tone.WARNING)
        yield Items([Item(line) for line in lines(unread)])


def submission(files: Sequence[Unread]) -> str:
    name = files[0].submission
    parts = [", ".join(filter(None, (_file_name(one), one.detail))) for one in files]
    details = ", ".join(filter(None, (listed(parts, _FILES_A_CAUSE), "excused" * files[0].allowed)))
    return f"{name} ({details})" if details else name


def _file_name(file: Unread) -> str:
    """Empty if the submission's id says it."""
    name = os.path.basename(file.path.rstrip("/"))
    return "" if file.submission.endswith(name) else name
