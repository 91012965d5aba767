"""The files of a saved result, read again. A file is shown only if its bytes are those that were compared."""

import hashlib
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache

from compdist.analysis.load import READ_TIME_LIMIT, documents
from compdist.collect import api as collect
from compdist.extract import first_release
from compdist.extract.api import needs_worker
from compdist.model.errors import CompdistError, UnreadableError
from compdist.model.inputs import PROSE, Document, File
from compdist.model.notes import Note
from compdist.results.intrinsic import IntrinsicResult
from compdist.results.pairs import FileText, Result
from compdist.results.writer import SavedText
from compdist.runtime.runtime import Runtime

_CHANGED = "Changed since the result was saved, and so not shown"
_GONE = "Gone since the result was saved, and so not shown (--root says where the run was made)"
_READ_DIFFERENTLY = "Read differently now, and so not shown; install Tesseract if it had --ocr, or run it again"


def with_texts(
    runtime: Runtime, result: Result | IntrinsicResult, readings: Sequence[SavedText], folders: Sequence[str]
) -> Result | IntrinsicResult:
    if result.settings.anonymize:
        notice = "This result was saved anonymized, so its files cannot be shown. Give --anonymize to report instead."
        return replace(result, notices=(*result.notices, Note(notice)))
    if isinstance(result, Result):
        listed = {name for pair in result.pairs for name in (pair.a, pair.b)}
        entries = [entry for entry in result.submissions if entry.id in listed]
        digests = {path: digest for entry in entries for path, digest in zip(entry.files, entry.sha256, strict=True)}
        languages = {path: name for entry in entries for path, name in zip(entry.files, entry.languages, strict=True)}
    else:
        digests, languages = {profile.file: profile.sha256 for profile in result.documents}, {}

    files, lost = find_files(digests, folders)
    saved = {reading.file: reading for reading in readings}
    texts = {}
    found = (
        documents(runtime, files) if result.version != first_release.VERSION else _as_first_read(runtime, files, saved)
    )
    for file, document in zip(files, found, strict=True):
        reading = saved.get(file.path)
        if reading and not (isinstance(document, Document) and len(document.text) == reading.length):
            lost.setdefault(_READ_DIFFERENTLY, []).append(file.path)
        elif isinstance(document, Document):
            texts[file.path] = _shown(document, languages.get(file.path, PROSE), reading or SavedText(file.path, 0, ()))

    notices = (Note(f"{cause}: {', '.join(paths)}", names=paths) for cause, paths in lost.items())
    return replace(result, texts=texts, notices=tuple(dict.fromkeys([*result.notices, *notices])))


def _shown(document: Document, language: str, saved: SavedText) -> FileText:
    places, sections = document.places, document.sections
    return FileText(document.text, language, saved.discounted, places, sections, saved.discounted_as, saved.blacked_out)


def _as_first_read(runtime: Runtime, files: Sequence[File], saved: Mapping[str, SavedText]) -> list[object]:
    """The documents as the first release read them. Only those that may differ are read the old way."""
    plain = [file for file in files if not (needs_worker(file) and file.path in saved)]
    read: dict[str, object] = {file.path: one for file, one in zip(plain, documents(runtime, plain), strict=True)}
    stale = [
        (file, saved[file.path].length)
        for file in files
        if file.path in saved
        and not (isinstance(one := read.get(file.path), Document) and len(one.text) == saved[file.path].length)
    ]
    texts = runtime.map_isolated(
        _first_text, stale, stage="Extracting text", seconds=len(stale), lost=lambda: None, time_limit=READ_TIME_LIMIT
    )
    read |= {file.path: text for (file, _), text in zip(stale, texts, strict=True)}
    return [read[file.path] for file in files]


def _first_text(item: tuple[File, int]) -> Document | None:
    with suppress(UnreadableError):
        return first_release.shown_text(*item)
    return None


def find_files(digests: Mapping[str, str], folders: Sequence[str]) -> tuple[list[File], dict[str, list[str]]]:
    """The files that are unchanged, and the paths of the others by cause."""

    @cache
    def unpacked(path: str) -> dict[str, bytes]:
        with suppress(CompdistError):
            found = collect.documents([path], binaries=True)
            return {os.path.normpath(file.path): file.data for one in found.submissions for file in one.files}
        return {}

    def versions(path: str) -> Iterator[bytes]:
        for folder in folders:
            whole = os.path.normpath(os.path.join(folder, path))
            # An archive is read once for all its files. One that this leaves out, as in "build", is asked for by name.
            if holder := _holder(whole):
                data = unpacked(holder).get(whole) or unpacked(whole).get(whole)
                if data is not None or holder == whole:
                    yield data or b""

    files: list[File] = []
    lost: dict[str, list[str]] = {}
    for path, digest in digests.items():
        found = list(versions(path))
        if same := [data for data in found if hashlib.sha256(data).hexdigest() == digest]:
            files.append(File(path, same[0]))
        else:
            lost.setdefault(_CHANGED if found else _GONE, []).append(path)
    return files, lost


def _holder(path: str) -> str | None:
    """The file on disk that is this path, or the archive that it leads into."""
    while not os.path.exists(path) and (above := os.path.dirname(path)) != path:
        path = above
    return path if os.path.isfile(path) else None
