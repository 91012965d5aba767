"""Submissions that have been read and tokenised."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from compdist.model.inputs import Document, Skipped
from compdist.model.tokens import Streams


class TokenizedFile(NamedTuple):
    path: str
    name: str  # as its author called it
    digest: bytes  # SHA-256 of its bytes
    language: str
    document: Document
    data: bytes = b""  # kept only for --raw


class TokenizedSubmission(NamedTuple):
    """The fields that `Submission` also has mean the same."""

    id: str
    files: tuple[TokenizedFile, ...]  # those that could be read
    streams: Streams  # their tokens end to end, with one cut for each
    authors: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    skipped: tuple[Skipped, ...] = ()  # also those that its readers refused
    namesakes: tuple[str, ...] = ()

    @property
    def language(self) -> str:
        """That of most of its code."""
        tokens: Counter[str] = Counter()
        code = self.streams.code
        for file, (start, end) in zip(self.files, pairwise([*code.cuts, len(code)]), strict=False):
            tokens[file.language.partition(" and ")[0]] += end - start
        return max(tokens, key=tokens.__getitem__, default="")
