"""The explain stage: the passages of the listed pairs, as places in the files that people see."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from compdist.analysis.line_map import LineMap
from compdist.analysis.score import Scorer
from compdist.analysis.select import Rows, Selection
from compdist.detect.masks import runs_of
from compdist.detect.protocol import ParallelMap
from compdist.model.plan import OneAgainstMany
from compdist.model.scores import Match
from compdist.model.settings import Settings
from compdist.model.submissions import TokenizedSubmission
from compdist.model.tokens import STREAMS
from compdist.model.verdicts import PassageKind
from compdist.results.pairs import Passage, Span

Matches = list[tuple[str, Match]]  # each with its stream
Offsets = tuple[tuple[int, int], ...]

_SECONDS_PER_TOKEN = 5e-7  # roughly; it only decides how work is shared out
_FULL_STOPS = re.compile("[.!?…。؟।]{1,3}")  # they are no tokens, but belong to the passage that they end
_UNCREDITED = (PassageKind.COPY, PassageKind.REWORDED)
_SUBSTANTIAL_TOKENS = 100


class Findings(NamedTuple):
    """All that was found under one plan. Submissions are named by their index in it."""

    selection: Selection
    passages: Sequence[tuple[Passage, ...]]  # of each listed pair
    notes: Sequence[tuple[int, str]]  # on single submissions
    notices: Sequence[str]
    discounted: Mapping[int, Sequence[Offsets]]  # of each listed submission, file by file
    coverage: Sequence[tuple[int, float]]  # each flagged source's share of the suspect


def explain(
    scorer: Scorer, selection: Selection, notices: Sequence[str], settings: Settings, parallel: ParallelMap
) -> Findings:
    plan, listed = scorer.plan, _pairs(selection.listed)
    covering = _pairs(selection.flagged) if isinstance(plan, OneAgainstMany) else []
    matches = _locate(scorer, sorted({*covering, *(listed if settings.passages else ())}), parallel)
    lines = cache(lambda at: [LineMap(file.path, file.document) for file in plan.submissions[at].files])

    def passages(a: int, b: int) -> tuple[Passage, ...]:
        found = [
            Passage(
                _span(plan.submissions[a], lines(a), stream, match.a_start, match.a_end),
                _span(plan.submissions[b], lines(b), stream, match.b_start, match.b_end),
                round(float(match.bits), 1),
                match.kind,
            )
            for stream, match in matches[a, b]
        ]
        order = {file.path: at for at, file in enumerate(plan.submissions[a].files)}
        return tuple(sorted(found, key=lambda passage: (order[passage.a.file], passage.a.start)))

    shown = sorted({side for pair in listed for side in pair}) if settings.texts else []
    remarks = (one.notices(flags) for one, flags in zip(scorer.detectors.values(), selection.flags, strict=True))
    return Findings(
        selection,
        passages=[passages(*pair) if settings.passages else () for pair in listed],
        notes=list(_notes(scorer)),
        notices=[*notices, *(notice for some in remarks for notice in some)],
        discounted={submission: _discounted(scorer, submission) for submission in shown},
        coverage=_coverage(plan.submissions[0], {b: matches[a, b] for a, b in covering}, settings.count_quotes),
    )


def _pairs(rows: Rows) -> list[tuple[int, int]]:
    return list(zip(rows["a"].tolist(), rows["b"].tolist(), strict=True))


def _locate(scorer: Scorer, pairs: Sequence[tuple[int, int]], parallel: ParallelMap) -> dict[tuple[int, int], Matches]:
    def locate(pair: tuple[int, int]) -> Matches:
        return [
            (kind.stream, match)
            for kind, detector in scorer.detectors.items()
            if all(scorer.holds[kind.stream][side] for side in pair)
            for match in detector.locate(*pair)
        ]

    tokens = sum(scorer.plan.submissions[side].streams.size for pair in pairs for side in pair)
    # The first is done here, so that what a detector prepares for it is prepared only once.
    found = [*map(locate, pairs[:1]), *parallel(locate, pairs[1:], tokens * _SECONDS_PER_TOKEN)]
    return dict(zip(pairs, found, strict=True))


def _span(submission: TokenizedSubmission, lines: Sequence[LineMap], stream: str, first: int, end: int) -> Span:
    tokens = submission.streams[stream]
    file, stop = bisect_right(tokens.cuts, first) - 1, int(tokens.ends[end - 1])
    if stream == "prose" and (stops := _FULL_STOPS.match(submission.files[file].document.reading, stop)):
        stop = stops.end()
    return lines[file].span(int(tokens.starts[first]), stop)


def _discounted(scorer: Scorer, at: int) -> list[Offsets]:
    submission = scorer.plan.submissions[at]
    spans: list[list[tuple[int, int]]] = [[] for _ in submission.files]
    for kind, detector in scorer.detectors.items():
        if tokens := submission.streams[kind.stream]:
            masks = np.split(detector.discounted(at), tokens.cuts[1:])
            for of_file, first, mask in zip(spans, tokens.cuts, masks, strict=True):
                starts, ends = runs_of(mask) + first
                of_file += zip(tokens.starts[starts].tolist(), tokens.ends[ends - 1].tolist(), strict=True)
    return [tuple(sorted(of_file)) for of_file in spans]


def _notes(scorer: Scorer) -> Iterator[tuple[int, str]]:
    """That a submission's prose is only the base is not worth saying if its code is its own, nor the other way."""
    for detector in scorer.detectors.values():
        for at in np.flatnonzero(detector.base_only).tolist():
            own = set(STREAMS) - {kind.stream for kind, other in scorer.detectors.items() if other.base_only[at]}
            if all(len(scorer.plan.submissions[at].streams[stream]) < _SUBSTANTIAL_TOKENS for stream in own):
                yield at, detector.base_only_note


def _coverage(
    suspect: TokenizedSubmission, sources: Mapping[int, Matches], count_quotes: bool
) -> list[tuple[int, float]]:
    """A token that several sources explain goes to the first of them."""
    free = {stream: np.ones(len(suspect.streams[stream]), np.bool_) for stream in STREAMS}
    shares = []
    for source, matches in sources.items():
        claimed = 0
        for stream, match in matches:
            if match.kind in _UNCREDITED or count_quotes:
                claimed += int(free[stream][match.a_start : match.a_end].sum())
                free[stream][match.a_start : match.a_end] = False
        shares.append((source, claimed / max(suspect.streams.size, 1)))
    return shares
