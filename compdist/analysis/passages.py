"""From token ranges to places in the files as people see them."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Mapping

import numpy as np

from compdist.analysis.line_map import LineMap
from compdist.analysis.load import BYTES, documents
from compdist.model.errors import CompdistError
from compdist.model.findings import Match
from compdist.model.inputs import Document, Skipped
from compdist.model.submissions import TokenizedSubmission
from compdist.model.tokens import Mask, Tokens
from compdist.results.pairs import FileText, Passage, Span
from compdist.runtime.runtime import Runtime

_FULL_STOPS = re.compile("[.!?…。؟।]{1,3}")  # they are no tokens, but belong to the passage that they end


class Locator:
    """Knows the text of the given works."""

    def __init__(self, runtime: Runtime, works: Iterable[TokenizedSubmission]) -> None:
        files = {source.file.path: source.file for work in works for source in work.sources if source.language != BYTES}
        self._documents: dict[str, Document] = {}
        for path, document in zip(files, documents(runtime, list(files.values())), strict=True):
            if isinstance(document, Skipped):
                raise CompdistError(f"{path} could be read once but not twice: {document.reason}")
            self._documents[path] = document
        self._rulers = {path: LineMap(path, document) for path, document in self._documents.items()}

    def passages(
        self, a: TokenizedSubmission, b: TokenizedSubmission, matches: Mapping[str, list[Match]]
    ) -> tuple[Passage, ...]:
        """In the order of `a`."""
        passages = [
            Passage(
                self._span(a, stream, match.a_start, match.a_end),
                self._span(b, stream, match.b_start, match.b_end),
                round(float(match.bits), 1),
                match.kind,
            )
            for stream, found in matches.items()
            for match in found
        ]
        place = {source.file.path: index for index, source in enumerate(a.sources)}
        return tuple(sorted(passages, key=lambda passage: (place[passage.a.file], passage.a.start)))

    def texts(self, work: TokenizedSubmission, discounted: Mapping[str, Mask]) -> dict[str, FileText]:
        texts = {}
        for index, source in enumerate(work.sources):
            spans: list[tuple[int, int]] = []
            for stream, mask in discounted.items():
                tokens: Tokens = getattr(work.streams, stream)
                first, end = (*tokens.cuts, len(tokens))[index : index + 2]
                edges = first + np.flatnonzero(np.diff(mask[first:end], prepend=False, append=False))
                spans += zip(tokens.starts[edges[::2]].tolist(), tokens.ends[edges[1::2] - 1].tolist(), strict=True)
            if document := self._documents.get(source.file.path):
                shown = FileText(
                    document.text, source.language, tuple(sorted(spans)), document.places, document.sections
                )
                texts[source.file.path] = shown
        return texts

    def _span(self, work: TokenizedSubmission, stream: str, first: int, end: int) -> Span:
        tokens: Tokens = getattr(work.streams, stream)
        path = work.sources[bisect_right(tokens.cuts, first) - 1].file.path
        stop = int(tokens.ends[end - 1])
        if stream == "prose" and (stops := _FULL_STOPS.match(self._documents[path].reading, stop)):
            stop = stops.end()
        return self._rulers[path].span(int(tokens.starts[first]), stop)
