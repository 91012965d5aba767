"""From a field of works to its listed pairs and their matches."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from compdist.analysis import ranking, streams
from compdist.analysis.ranking import Blocks, Codes, Rows
from compdist.detect.groups import essential
from compdist.detect.templates import with_templates
from compdist.model.findings import ORDINARY, OWN_WORK, STANDS_OUT, Field, Match, histogram_of, unjudged
from compdist.model.settings import Settings
from compdist.model.tokens import Floats, Mask
from compdist.runtime.runtime import Runtime

# Rough costs, which only decide how work is shared out.
_SECONDS_PER_CASE = 2e-3
_SECONDS_PER_TOKEN = 5e-7


class Case(NamedTuple):
    """A field that is either mutual or has one subject, so that its pairs are all a < b with a among the subjects."""

    field: Field
    settings: Settings
    fill: int  # without --top, ordinary pairs are listed until there are this many
    authors: Sequence[tuple[str, ...]] = ()  # of each work
    measured: Blocks | None = None  # every pair's score, unless `shared` ranks them
    with_coverage: bool = False


class Findings(NamedTuple):
    """Works are named by their index in the field."""

    rows: Rows  # the listed pairs, best first
    scores: Floats  # of each, under the measure that ranks
    flagged: Mask  # of each
    matches: Sequence[Mapping[str, list[Match]]]  # of each, by stream
    all_flagged: Codes  # listed or not; of a huge group, enough to hold it together
    total_flagged: int
    total_pairs: int
    histogram: NDArray[np.int64]
    notes: tuple[tuple[int, str], ...]
    notices: tuple[str, ...]
    discounted: Mapping[int, Mapping[str, Mask]]  # of the listed works, by stream
    coverage: tuple[tuple[int, float], ...]  # each flagged source's share of the suspect


def judge_all(runtime: Runtime, cases: Sequence[Case]) -> list[Findings]:
    if len(cases) == 1:
        return [judge(cases[0]._replace(field=replace(cases[0].field, spread=runtime.spread)))]
    tokens = sum(len(work.code) + len(work.prose) for case in cases for work in case.field.works)
    seconds = len(cases) * _SECONDS_PER_CASE + tokens * _SECONDS_PER_TOKEN
    return list(runtime.map(judge, cases, stage="Comparing", seconds=seconds))


def judge(case: Case) -> Findings:
    settings, (field, templates) = case.settings, with_templates(case.field)
    detectors = streams.detectors_for(field)
    same_author = ranking.pairs_sharing_a_key(case.authors)
    attempts = same_author[ranking.sides_of(same_author)[1] < field.subjects]
    total_pairs = ranking.pair_count(field) - len(attempts)
    keep = None if settings.top == 0 else (settings.top or case.fill) + len(attempts)

    threshold = settings.threshold if case.measured is None else None
    rankings = [ranking.rank_down_to(detector, keep, threshold) for detector in detectors.values()]
    rows = ranking.merged([found.pairs for found in rankings])
    omitted = max((found.omitted for found in rankings), default=0) if settings.threshold is None else 0
    if case.measured is None:
        rows = ranking.filled(field, detectors, rows, keep)
        scores, last = rows["score"].astype(np.float64), unjudged(rows)
        histograms = [found.histogram for found in rankings]
    else:
        standing_out = ranking.codes_of(rows["a"], rows["b"])[rows["verdict"] == STANDS_OUT]
        codes, scores, histogram = ranking.best_measured(case.measured, keep, settings.threshold, standing_out)
        rows, last = ranking.rows_of(field, detectors, codes), np.zeros(len(codes), np.bool_)
        histograms = [histogram]

    codes = ranking.codes_of(rows["a"], rows["b"])
    is_attempt = np.isin(codes, attempts)
    rows, flagged = _with_verdicts(rows, scores, last, settings.threshold, np.isin(codes, same_author))
    order = np.lexsort((codes, -rows["bits"], -scores, last))
    order = order[~is_attempt[order]]
    listed = order[_cut(rows[order], flagged[order], settings.top, case.fill)]

    covering = order[flagged[order]] if case.with_coverage else order[:0]
    aligned = sorted({*covering.tolist(), *(listed.tolist() if settings.passages else ())})
    matches = dict(zip(aligned, _all_matches(field, detectors, rows[aligned]), strict=True))
    shown = {*rows["a"][listed].tolist(), *rows["b"][listed].tolist()} if settings.texts else set()
    return Findings(
        rows=streams.with_whole_shares(field, detectors, rows[listed]),
        scores=scores[listed],
        flagged=flagged[listed],
        matches=[matches[at] if settings.passages else {} for at in listed.tolist()],
        all_flagged=codes[flagged],
        total_flagged=int(flagged.sum()) + omitted,
        total_pairs=total_pairs,
        histogram=ranking.merged_histogram([*histograms, -histogram_of(scores[is_attempt])], total_pairs),
        notes=streams.notes_of(field, dict(zip(detectors, rankings, strict=True))),
        notices=(*templates, *(notice for found in rankings for notice in found.notices)),
        discounted={
            work: {stream: detectors[stream].discounted(work) for stream in streams.held_by(field, detectors, work)}
            for work in sorted(shown)
        },
        coverage=streams.coverage(field, {int(rows["b"][at]): matches[at] for at in covering.tolist()}),
    )


def _with_verdicts(rows: Rows, scores: Floats, last: Mask, threshold: float | None, own: Mask) -> tuple[Rows, Mask]:
    """The rows with their final verdicts, and which are flagged."""
    rows = rows.copy()
    if threshold is None:
        flagged = rows["verdict"] == STANDS_OUT
    else:
        flagged = (ranking.rounded(scores) >= threshold) & ~last
        judged = flagged | ~unjudged(rows)
        rows["verdict"][judged] = np.where(flagged[judged], STANDS_OUT, ORDINARY)
    rows["verdict"][flagged & own] = OWN_WORK
    return rows, flagged & ~own


def _cut(rows: Rows, flagged: Mask, top: int | None, fill: int) -> Mask:
    """Which pairs to list, of pairs that come best first."""
    listed: Mask
    if top is None:
        notable = rows["verdict"] == OWN_WORK
        notable[flagged] = essential(rows["a"][flagged], rows["b"][flagged])
        listed = notable | (np.cumsum(~notable) <= fill - notable.sum())
    else:
        listed = np.arange(len(rows)) < (top or len(rows))
    return listed


def _all_matches(field: Field, detectors: streams.Detectors, rows: Rows) -> list[dict[str, list[Match]]]:
    def matches(pair: tuple[int, int]) -> dict[str, list[Match]]:
        return {stream: detectors[stream].matches(*pair) for stream in streams.held_by(field, detectors, *pair)}

    pairs = list(zip(rows["a"].tolist(), rows["b"].tolist(), strict=True))
    tokens = sum(len(field.works[work].code) + len(field.works[work].prose) for pair in pairs for work in pair)
    # The first is done here, so that what a detector prepares for it is prepared only once.
    return [*map(matches, pairs[:1]), *field.spread(matches, pairs[1:], tokens * _SECONDS_PER_TOKEN)]
