"""Limits on what a submission holds once it is read. Its largest files go first, and nobody else's."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import accumulate

from compdist.model.formats import format_of
from compdist.model.inputs import TEXT_LIMIT, File, Reason, Skipped, Submission

# Comparing takes about 150 bytes a token of code. Each submission may have the first number, about 100,000 lines.
# Those with more share the second, so that a few database dumps cannot take the run past 2 GB.
_OWN_TOKENS, _SPARE_TOKENS = 1_000_000, 4_000_000


def within_text_limit(submission: Submission, characters: Callable[[File], int]) -> Submission:
    """A notebook or a web page may be nearly all pictures or all text, so large ones are measured, one at a time."""
    marked_up = [
        file for file in submission.files if (row := format_of(file.path)) and row.holds_pictures and not row.magic
    ]
    if len(marked_up) < 2 or sum(len(file.data) for file in marked_up) <= TEXT_LIMIT:
        return submission
    sizes = [characters(file) for file in marked_up]
    dropped = {marked_up[at].path for at in _beyond(sizes, TEXT_LIMIT)}
    return replace(
        submission,
        files=tuple(file for file in submission.files if file.path not in dropped),
        skipped=(*submission.skipped, *(Skipped(path, Reason.TOO_LARGE) for path in sorted(dropped))),
    )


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
