"""Submissions that have been read and tokenised."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from compdist.model.inputs import File, Skipped, Submission
from compdist.model.tokens import Streams


class Tokenized(NamedTuple):
    """What follows from a file's name and bytes."""

    streams: Streams
    language: str
    notes: tuple[str, ...] = ()


class TokenizedFile(NamedTuple):
    """One file of a work."""

    file: File
    digest: bytes  # SHA-256 of its bytes
    language: str
    notes: tuple[str, ...]


class TokenizedSubmission(NamedTuple):
    submission: Submission
    sources: tuple[TokenizedFile, ...]  # the files that could be read
    streams: Streams  # their tokens end to end, with one cut for each

    @property
    def id(self) -> str:
        return self.submission.id

    @property
    def language(self) -> str:
        """That of most of its code."""
        tokens: Counter[str] = Counter()
        code = self.streams.code
        for source, (start, end) in zip(self.sources, pairwise([*code.cuts, len(code)]), strict=False):
            tokens[source.language.partition(" and ")[0]] += end - start
        return max(tokens, key=tokens.__getitem__, default="")


class Loaded(NamedTuple):
    works: tuple[TokenizedSubmission, ...] = ()  # those with something to compare
    skipped: tuple[Skipped, ...] = ()
    emptied: tuple[TokenizedSubmission, ...] = ()  # those left with nothing

    @property
    def uncompared(self) -> tuple[str, ...]:
        return tuple(work.id for work in self.emptied)

    @property
    def paths(self) -> list[str]:
        return [source.file.path for work in self.works for source in work.sources]
