"""A submission may hold code and prose. Each has a detector, and what they find is put together here."""

from collections.abc import Mapping

import numpy as np

from compdist.analysis.ranking import Rows
from compdist.model.findings import Detector, Field, Match, Ranking
from compdist.model.tokens import STREAMS
from compdist.model.verdicts import PassageKind

Detectors = Mapping[str, Detector]  # by stream

_UNCREDITED = (PassageKind.COPY, PassageKind.REWORDED)
_REAL_WORK = 100  # tokens


def detectors_for(field: Field) -> dict[str, Detector]:
    """By stream, for those that some pair has on both sides."""

    def compared(stream: str) -> bool:
        holders = [index for index, work in enumerate(field.works) if getattr(work, stream)]
        return len(holders) > 1 and holders[0] < field.subjects

    detectors: dict[str, Detector] = {}
    if compared("code"):
        from compdist.detect.code.cohorts import CohortDetector

        detectors["code"] = CohortDetector(field)
    if compared("prose"):
        from compdist.detect.prose.detector import ProseDetector

        detectors["prose"] = ProseDetector(field)
    return detectors


def held_by(field: Field, detectors: Detectors, *works: int) -> list[str]:
    return [stream for stream in detectors if all(getattr(field.works[work], stream) for work in works)]


def with_whole_shares(field: Field, detectors: Detectors, rows: Rows) -> Rows:
    """A row's shares are of the stream that it was judged by. Make them of all that is each side's own."""
    involved = {*rows["a"].tolist(), *rows["b"].tolist()}
    if not any(field.works[work].code and field.works[work].prose for work in involved):
        return rows
    sides = np.array([rows["a"], rows["b"]])
    shared, own = np.zeros((2, *sides.shape))
    for stream in STREAMS:
        sizes = np.array([len(getattr(work, stream)) for work in field.works])
        both, shares = sizes[sides].all(axis=0), np.zeros(sides.shape)
        if detector := detectors.get(stream):
            for work in involved:
                sizes[work] -= sizes[work] and np.count_nonzero(detector.discounted(work))
            if both.any():
                found = detector.scores(sides[0, both], sides[1, both])
                shares[:, both] = found["share_a"], found["share_b"]
        shared += shares * sizes[sides]
        own += sizes[sides]
    rows = rows.copy()
    rows["share_a"], rows["share_b"] = np.where(
        own > 0, shared / np.maximum(own, 1), [rows["share_a"], rows["share_b"]]
    )
    return rows


def notes_of(field: Field, rankings: Mapping[str, Ranking]) -> tuple[tuple[int, str], ...]:
    """That a work's prose is only what was given is not worth saying if its code is its own, nor the other way."""
    noted = {stream: {work for work, _ in found.notes} for stream, found in rankings.items()}

    def has_own(work: int, stream: str) -> bool:
        return len(getattr(field.works[work], stream)) >= _REAL_WORK and work not in noted.get(stream, ())

    notes = (note for found in rankings.values() for note in found.notes)
    return tuple((work, note) for work, note in notes if not (has_own(work, "code") or has_own(work, "prose")))


def coverage(field: Field, sources: Mapping[int, Mapping[str, list[Match]]]) -> tuple[tuple[int, float], ...]:
    """A token that several sources explain goes to the first of them."""
    suspect = field.works[0]
    free = {stream: np.ones(len(getattr(suspect, stream)), np.bool_) for stream in STREAMS}
    shares = []
    for source, matches in sources.items():
        claimed = 0
        for stream, found in matches.items():
            for match in found:
                if match.kind in _UNCREDITED or field.count_quotes:
                    claimed += int(free[stream][match.a_start : match.a_end].sum())
                    free[stream][match.a_start : match.a_end] = False
        shares.append((source, claimed / max(len(suspect.code) + len(suspect.prose), 1)))
    return tuple(shares)
