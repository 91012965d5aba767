"""The passages of a pair: what the aligner finds, and the stretches of evidence that it leaves out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from compdist.detect.code.alignment import CodeAligner
from compdist.detect.code.boilerplate import Boilerplate
from compdist.detect.code.collection import CodeCollection
from compdist.detect.code.evidence import Evidence
from compdist.detect.code.parameters import CodeParameters
from compdist.measure.masks import runs_of
from compdist.model.scores import Match
from compdist.model.tokens import Ints, Mask
from compdist.model.verdicts import PassageKind


class Passages:
    def __init__(
        self,
        collection: CodeCollection,
        boilerplate: Boilerplate,
        common: Mask,
        evidence: Evidence,
        parameters: CodeParameters,
    ) -> None:
        self._collection, self._common, self._evidence, self._parameters = collection, common, evidence, parameters
        self._aligner = CodeAligner(collection, boilerplate, parameters)

        # For each word of a comment, the token of code that follows it; and a number for each block of comments.
        code = collection.code
        offsets = [np.concatenate([one[stream].starts for one in code.submissions]) for stream in ("code", "comments")]
        tokens, words = (
            (columns.files.astype(np.int64) << 32) + starts
            for columns, starts in zip((code.tokens, code.comments), offsets, strict=True)
        )
        self._next_tokens = tokens.searchsorted(words)
        self._blocks = (self._next_tokens + code.comments.files).astype(np.int32)
        self._first_words = code.comments.submissions.searchsorted(np.arange(len(code.submissions)))

    def between(self, a: int, b: int) -> list[Match]:
        evidence = self._evidence
        found = [
            replace(match, holders=max(kind.holders(a, b, match) for kind in (evidence.tokens, evidence.outline)))
            for match in self._aligner.between(a, b)
        ]
        free = np.ones(self._collection.lengths[a], np.bool_)
        for match in found:
            free[match.a_start : match.a_end] = False
        for kind in evidence.tokens, evidence.common_source, evidence.outline, evidence.strings:
            for stretch in kind.stretches(a, b):
                if part := _free_part(stretch, free):
                    free[part.a_start : part.a_end] = False
                    found.append(part)
        common = self._common[self._collection.bounds[a] :]
        found = [
            replace(match, kind=PassageKind.COMMON_SOURCE)
            if common[match.a_start : match.a_end].mean() > 1 / 2
            else match
            for match in found
        ]
        return [*found, *self._comments(a, b, found)]

    def _comments(self, a: int, b: int, code: Sequence[Match]) -> Iterator[Match]:
        """Those outside the passages of code, at most one for each block of comments."""
        inside = np.zeros(self._collection.lengths[a] + 1, np.bool_)
        for match in code:
            inside[match.a_start + 1 : match.a_end] = True
        blocks: dict[int, Match] = {}
        for match in self._evidence.comments.stretches(a, b, self._blocks):
            word = self._first_words[a] + match.a_start
            if not inside[self._next_tokens[word] - self._collection.bounds[a]]:
                blocks[self._blocks[word]] = _joined(
                    blocks.get(self._blocks[word]), match, self._blocks[self._first_words[b] :]
                )
        return iter(blocks.values())


def _joined(earlier: Match | None, match: Match, their_blocks: Ints) -> Match:
    if earlier is None:
        return match
    if their_blocks[earlier.b_start] != their_blocks[match.b_start]:
        return max(earlier, match, key=lambda one: one.bits)
    start, end = min(earlier.b_start, match.b_start), max(earlier.b_end, match.b_end)
    return replace(earlier, a_end=match.a_end, b_start=start, b_end=end, bits=earlier.bits + match.bits)


def _free_part(match: Match, free: Mask) -> Match | None:
    """The part of a match that no other covers, if that is most of it."""
    length = match.a_end - match.a_start
    for start, end in runs_of(free[match.a_start : match.a_end]).T.tolist():
        b_start, b_end = match.b_start + start, match.b_end - (length - end)
        if 2 * (end - start) > length and b_start < b_end:
            ends = {"a_start": match.a_start + start, "a_end": match.a_start + end, "b_start": b_start, "b_end": b_end}
            return replace(match, bits=match.bits * (end - start) / length, **ends)
    return None
