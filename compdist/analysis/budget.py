"""Limits on what a submission holds once it is read. Its largest files go first, and nobody else's."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import accumulate

from compdist.extract.api import binary_format
from compdist.model.formats import format_of
from compdist.model.inputs import TEXT_LIMIT, File, Reason, Skipped, Submission

# Comparing takes about 150 bytes a token of code. Each submission may have the first number, about 100,000 lines.
# Those with more share the second, so that a few database dumps cannot take the run past 2 GB.
_OWN_TOKENS, _SPARE_TOKENS = 1_000_000, 4_000_000
_AT_ONCE = 8  # documents at the limit that can be held while they are read


def within_text_limit(submission: Submission, characters: Callable[[Sequence[File]], list[int]]) -> Submission:
    """Documents that might not fit in memory together are measured first, a few at a time."""
    if len(submission.files) < 2:
        return submission
    documents = [file for file in submission.files if _is_document(file)]
    at_most = sum(TEXT_LIMIT if binary_format(file) else len(file.data) for file in documents)
    if at_most <= _AT_ONCE * TEXT_LIMIT:
        return submission
    sizes = [size for at in range(0, len(documents), _AT_ONCE) for size in characters(documents[at : at + _AT_ONCE])]
    dropped = {documents[at].path for at in _beyond(sizes, TEXT_LIMIT)}
    return replace(
        submission,
        files=tuple(file for file in submission.files if file.path not in dropped),
        skipped=(*submission.skipped, *(Skipped(path, Reason.TOO_LARGE) for path in sorted(dropped))),
    )


def over_text_limit(submissions: Sequence[Submission], characters: Sequence[int]) -> set[int]:
    """The documents that must go, as indexes of all files end to end."""
    excess, start = set[int](), 0
    for submission in submissions:
        own = characters[start : start + len(submission.files)]
        if len(own) > 1 and sum(own) > TEXT_LIMIT:
            sizes = [size * _is_document(file) for size, file in zip(own, submission.files, strict=True)]
            excess.update(start + at for at in _beyond(sizes, TEXT_LIMIT))
        start += len(own)
    return excess


def _is_document(file: File) -> bool:
    """Its size says little about its text, which may be packed or lie among pictures."""
    row = binary_format(file) or format_of(file.path)
    return bool(row and row.holds_pictures)


def over_token_limit(submissions: Sequence[Submission], tokens: Sequence[int]) -> set[int]:
    """The files that must go, as indexes of all files end to end. One that the user named is their choice."""
    if sum(tokens) <= _OWN_TOKENS + _SPARE_TOKENS:
        return set()
    excess, start = [], 0
    for submission in submissions:
        own = tokens[start : start + len(submission.files)]
        if any(file.path != submission.id for file in submission.files):
            excess += [start + at for at in _beyond(own, _OWN_TOKENS)]
        start += len(own)
    return {excess[at] for at in _beyond([tokens[at] for at in excess], _SPARE_TOKENS)}


def _beyond(sizes: Sequence[int], limit: int) -> list[int]:
    """The indexes that do not fit when the smallest are taken first."""
    order = sorted(range(len(sizes)), key=sizes.__getitem__)
    return [at for at, total in zip(order, accumulate(sizes[at] for at in order), strict=True) if total > limit]
