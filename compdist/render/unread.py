"""Who is not fully read, and why. It heads every output."""

import os
from collections.abc import Iterator, Sequence

from compdist.model.inputs import Reason
from compdist.render.blocks import Block, Item, Items, Paragraph, Tone
from compdist.render.words import count, listed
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
}


def heading(unread: Sequence[Unread]) -> str:
    return (
        f"NOT FULLY READ: {count(len({one.submission for one in unread}), 'submission')}, in which a copy may be missed"
    )


def lines(unread: Sequence[Unread]) -> Iterator[str]:
    """One for each cause. Everyone is named, however many."""
    causes: dict[str, dict[str, list[Unread]]] = {}
    for one in unread:
        causes.setdefault(one.reason, {}).setdefault(one.submission, []).append(one)
    for reason, submissions in causes.items():
        remedy = f" ({_REMEDIES[reason]})" if reason in _REMEDIES else ""
        yield f"{reason}{remedy}: {'; '.join(map(_submission, submissions.values()))}"


def blocks(unread: Sequence[Unread]) -> Iterator[Block]:
    if unread:
        yield Paragraph(heading(unread), Tone.WARNING)
        yield Items([Item(line) for line in lines(unread)])


def _submission(files: Sequence[Unread]) -> str:
    name = files[0].submission
    parts = [", ".join(filter(None, (_file_name(one), one.detail))) for one in files]
    details = ", ".join(filter(None, (listed(parts, _FILES_A_CAUSE), "excused" * files[0].allowed)))
    return f"{name} ({details})" if details else name


def _file_name(file: Unread) -> str:
    """Empty if the submission's id says it."""
    name = os.path.basename(file.path.rstrip("/"))
    return "" if file.submission.endswith(name) else name
