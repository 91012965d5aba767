"""Files left out as libraries, data or a tool's are searched for other students' work, and compared if they hold any.

The search only chooses files; the detectors judge them. It works on bytes, so it needs no language and is quick.
"""

import os
import re
import string
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from compdist.model.inputs import (
    INPUT_SUFFIXES,
    TEXT_LIMIT,
    Collection,
    File,
    LeftOutFile,
    Reason,
    Submission,
    suffix_of,
)
from compdist.model.notes import Note
from compdist.model.submissions import TokenizedFile, TokenizedSubmission

_Hashes = NDArray[np.uint64]
_Indexes = NDArray[np.intp]


class _Alphabet(NamedTuple):
    """The bytes of a text that are looked at."""

    dropped: bytes
    words: int  # of eight bytes, in one n-gram
    sampling: int  # one n-gram in this many is kept
    least: int  # of those must be shared


def _all_but(kept: bytes) -> bytes:
    return bytes(range(256)).translate(None, kept)


# Operators and brackets survive renaming, reformatting and being quoted in JSON. Letters serve prose and assembly.
_PUNCTUATION = _Alphabet(_all_but(b"()[]{}<>=+-*/%!&|^~?:;"), words=2, sampling=1, least=30)
_LETTERS = _Alphabet(_all_but(string.ascii_letters.encode() + bytes(range(128, 256))), words=4, sampling=8, least=20)
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_BATCH = 2 << 20  # bytes that are hashed at once
_TABLE_BITS = 22

_SHARE = 0.3  # of the rare n-grams of either file
_SHARE_IF_INSTALLED = 0.5  # of the student's file; among thousands of library files, small ones match by chance
_FEW, _FEW_SHARE = 3, 0.25  # more submissions than both make a text common, or a file's name usual
_LICENCE = re.compile(r"(?i)copyright|licen[cs]e|\(c\) \d")
_HEADER = 1000  # characters


class _Own(NamedTuple):
    """A file that is compared."""

    submission: int
    file: TokenizedFile
    is_answer: bool  # it is all that its student handed in, or has a name that is usual in the class


class _Hit(NamedTuple):
    file: File
    installed: bool
    own: _Own  # the file of another student whose text it holds


def with_hidden_work(collection: Collection, compared: Sequence[TokenizedSubmission]) -> Collection | None:
    """The collection with the left-out files that hold text of a `compared` file; None if there are none."""
    search = _Search(compared, len(collection.submissions))
    found = {one.id: hits for one in collection.submissions if one.left_out and (hits := search.hits(one))}
    # Text that several leave out is a generator's or was handed out, and its holder merely kept it in view.
    holders = Counter(path for hits in found.values() for path in {own.file.path for _, _, own in hits})
    changed = {
        one.id: _with_hits(one, hits)
        for one in collection.submissions
        if (
            hits := [
                hit
                for hit in found.get(one.id, ())
                if holders[hit.own.file.path] <= (search.few if hit.own.is_answer else 1)
            ]
        )
    }
    if not changed:
        return None
    taken = {file.path for one in changed.values() for file in one.files}
    return replace(
        collection,
        submissions=tuple(changed.get(one.id, one) for one in collection.submissions),
        skipped=tuple(one for one in collection.skipped if one.path not in taken),
    )


def _with_hits(submission: Submission, hits: Sequence[_Hit]) -> Submission:
    files, notes = list(submission.files), list(submission.notes)
    oversized = {one.path for one in submission.skipped if one.reason == Reason.TOO_LARGE}
    for file, installed, own in hits:
        if file.path in oversized or len(file.data) > TEXT_LIMIT or (installed and not own.is_answer):
            note = Note(f"not compared, but holds text of {own.file.path}", names=[own.file.path])
        else:
            files.append(file)
            note = Note("would have been left out, but holds text of another submission, so it was compared")
        notes.append(note.about(os.path.basename(file.path)))
    taken = {file.path for file in files}
    skipped = tuple(one for one in submission.skipped if one.path not in taken)
    return replace(submission, files=tuple(files), notes=tuple(dict.fromkeys(notes)), skipped=skipped)


class _Search:
    def __init__(self, compared: Sequence[TokenizedSubmission], students: int) -> None:
        self.few = max(_FEW, _FEW_SHARE * max(students, len(compared)))
        self._compared = compared
        self._places = {submission.id: at for at, submission in enumerate(compared)}
        self._postings: dict[_Alphabet, _Postings] = {}
        self._cleared: set[tuple[str, int]] = set()  # the names and sizes of installed files that held nothing

    @cached_property
    def _own(self) -> list[_Own]:
        names = Counter(name for one in self._compared for name in {_name(file.path) for file in one.files})
        usual = max(2, _FEW_SHARE * len(self._compared))
        return [
            _Own(at, file, len(one.files) == 1 or names[_name(file.path)] >= usual)
            for at, one in enumerate(self._compared)
            for file in one.files
        ]

    def hits(self, submission: Submission) -> list[_Hit]:
        hits: dict[bytes, _Hit] = {}
        for batch in self._batches(submission):
            matched = self._matches(batch, self._places.get(submission.id, -1))
            for at, (left_out, data) in enumerate(batch):
                if own := matched.get(at):
                    hits.setdefault(data, _Hit(File(left_out.path, data, own.file.path), left_out.installed, own))
                elif left_out.installed:
                    self._cleared.add((_name(left_out.path, 2), left_out.size))
        return list(hits.values())

    def _batches(self, submission: Submission) -> Iterator[list[tuple[LeftOutFile, bytes]]]:
        batch, size = [], 0
        for file in submission.left_out() if submission.left_out else ():
            if not (file.installed and (_name(file.path, 2), file.size) in self._cleared) and (data := file.text()):
                batch.append((file, data))
                size += len(data)
                if size > _BATCH:
                    yield batch
                    batch, size = [], 0
        if batch:
            yield batch

    def _matches(self, batch: Sequence[tuple[LeftOutFile, bytes]], holder: int) -> dict[int, _Own]:
        """For each file of the batch that holds any, the file of another student that it shares most with."""
        best: dict[int, _Own] = {}
        for alphabet in (_PUNCTUATION, _LETTERS):
            texts = [b"" if file.installed and alphabet is _LETTERS else data for file, data in batch]
            hashes, files = _ngrams(texts, alphabet)
            if len(hashes) < alphabet.least:
                continue
            if alphabet not in self._postings:
                self._postings[alphabet] = _Postings(self._own, alphabet, self.few)
            postings, sizes = self._postings[alphabet], np.bincount(files, minlength=len(batch))
            for at, own_at, shared in postings.shared(hashes, files, holder):
                left_out, own = batch[at][0], self._own[own_at]
                of_own = shared / postings.sizes[own_at]
                enough = (
                    of_own >= _SHARE_IF_INSTALLED if left_out.installed else max(of_own, shared / sizes[at]) >= _SHARE
                )
                if enough and self._is_work(own):
                    best.setdefault(at, own)
        return best

    def _is_work(self, own: _Own) -> bool:
        """Not a library or an input that its student happened to keep among their own files."""
        beside_others = len(self._compared[own.submission].files) > 1
        is_input = (
            beside_others
            and suffix_of(own.file.path) in INPUT_SUFFIXES
            and bool(self._compared[own.submission].streams.code)
        )
        return not is_input and (own.is_answer or not _LICENCE.search(own.file.document.text, 0, _HEADER))


class _Postings:
    """The n-grams that few submissions hold, and the files that hold each."""

    def __init__(self, own: Sequence[_Own], alphabet: _Alphabet, few: float) -> None:
        self._least = alphabet.least
        self._submission = np.array([one.submission for one in own], np.intp)
        texts = [one.file.document.text.encode("utf-8", "replace") for one in own]
        hashes, files = _distinct(*_ngrams(texts, alphabet))
        _, runs = np.unique(_distinct(hashes, self._submission[files])[0], return_counts=True)
        rare = np.repeat(runs <= few, np.unique(hashes, return_counts=True)[1])
        self._hashes, self._files = hashes[rare], files[rare]
        self.sizes = np.bincount(self._files, minlength=len(own))
        self._table = np.zeros(1 << _TABLE_BITS, np.bool_)
        self._table[_slots(self._hashes)] = True

    def shared(self, hashes: _Hashes, files: _Indexes, holder: int) -> list[list[int]]:
        """Rows of one of these files, a compared file, and how many n-grams they share; most first."""
        likely = self._table[_slots(hashes)]
        hashes, files = _distinct(hashes[likely], files[likely])
        starts, ends = (np.searchsorted(self._hashes, hashes, side) for side in ("left", "right"))
        asked = np.repeat(np.arange(len(hashes)), ends - starts)
        own = self._files[np.arange(len(asked)) + np.repeat(ends - np.cumsum(ends - starts), ends - starts)]
        # What the submission also shows in its own files is compared already.
        foreign = ~np.isin(asked, asked[self._submission[own] == holder])
        pairs, counts = np.unique(files[asked[foreign]] * len(self.sizes) + own[foreign], return_counts=True)
        rows = np.c_[pairs // len(self.sizes), pairs % len(self.sizes), counts][counts >= self._least]
        return sorted(rows.tolist(), key=lambda row: -row[2])


def _ngrams(texts: Sequence[bytes], alphabet: _Alphabet) -> tuple[_Hashes, _Indexes]:
    """The sampled n-grams of all texts, and the text that each lies in."""
    kept = [text.translate(None, alphabet.dropped) for text in texts]
    joined, ends, width = b"".join(kept), np.cumsum([len(text) for text in kept]), 8 * alphabet.words
    found, places = [np.empty(0, np.uint64)], [np.empty(0, np.intp)]
    for start in range(0, len(joined) - width + 1, _BATCH):
        count = min(_BATCH, len(joined) - width + 1 - start)
        hashes = np.zeros(count, np.uint64)
        for word in range(alphabet.words):
            hashes += np.ndarray(count, "<u8", joined, start + 8 * word, (1,))
            hashes ^= hashes >> np.uint64(29)
            hashes *= _MULTIPLIER
        chosen = np.flatnonzero((hashes >> np.uint64(32)) % np.uint64(alphabet.sampling) == 0)
        found.append(hashes[chosen])
        places.append(chosen + start)
    starts = np.concatenate(places)
    owners = np.searchsorted(ends, starts, "right")
    inside = starts + width <= ends[owners]
    return np.concatenate(found)[inside], owners[inside]


def _distinct(hashes: _Hashes, owners: _Indexes) -> tuple[_Hashes, _Indexes]:
    """Each pair once, sorted. Equal hashes must come with their owners in order."""
    order = np.argsort(hashes, kind="stable")
    hashes, owners = hashes[order], owners[order]
    first = np.ones(len(hashes), np.bool_)
    first[1:] = (hashes[1:] != hashes[:-1]) | (owners[1:] != owners[:-1])
    return hashes[first], owners[first]


def _slots(hashes: _Hashes) -> _Indexes:
    return (hashes >> np.uint64(64 - _TABLE_BITS)).astype(np.intp)


def _name(path: str, parts: int = 1) -> str:
    return "/".join(path.replace(os.sep, "/").rsplit("/", parts)[-parts:])
