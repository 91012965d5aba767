"""From findings, which speak of indexes and tokens, to the result, which speaks of names and lines."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from compdist.analysis import ranking
from compdist.analysis.distances import pair_distances
from compdist.analysis.judge import Findings
from compdist.analysis.lists import allowed_pairs
from compdist.analysis.load import measured
from compdist.analysis.passages import Locator
from compdist.detect.groups import groups
from compdist.model.errors import CompdistError
from compdist.model.findings import VERDICTS
from compdist.model.inputs import Skipped
from compdist.model.notes import Note
from compdist.model.settings import Settings
from compdist.model.submissions import TokenizedSubmission
from compdist.model.version import VERSION
from compdist.results.pairs import Comparison, Coverage, FileText, Pair, Result, SubmissionInfo
from compdist.results.settings import ComparisonSettings
from compdist.runtime.runtime import Runtime

Judged = tuple[NDArray[np.intp], Findings]  # a field's works, as indexes of `Gathered.works`, and what was found

_EARLIER = "from an earlier year"
_NAMES_IN_A_MESSAGE = 5


class Gathered(NamedTuple):
    """All that a command has read."""

    command: str
    unit: str
    works: Sequence[TokenizedSubmission]  # the subjects, then the others
    subjects: int
    total_others: int
    skipped: Sequence[Skipped]
    uncompared: Sequence[str]
    notices: Sequence[str] = ()


def require_everyone(settings: Settings, uncompared: Sequence[str]) -> None:
    if settings.strict and uncompared and not settings.dry_run:
        more = len(uncompared) - _NAMES_IN_A_MESSAGE
        names = ", ".join(uncompared[:_NAMES_IN_A_MESSAGE]) + (f" and {more} more" if more > 0 else "")
        raise CompdistError(f"nothing to compare for {names}; --dry-run shows why")


def describe(runtime: Runtime, settings: Settings, gathered: Gathered, judged: Sequence[Judged] = ()) -> Result:
    """Without findings, this is the result of a dry run."""
    works = gathered.works
    notes: dict[int, dict[str, None]] = {}
    for members, found in judged:
        for work, note in found.notes:
            notes.setdefault(int(members[work]), {})[note] = None
        if gathered.command == "scan":
            sources = members[found.rows["b"][found.flagged]]
            for work in sources[sources >= gathered.subjects].tolist():
                notes.setdefault(work, {})[_EARLIER] = None
    notices = [*gathered.notices, *(text for _, found in judged for text in found.notices)]
    result = Result(
        command=Comparison(gathered.command),
        version=VERSION,
        settings=ComparisonSettings.of(settings),
        unit=gathered.unit,
        total_pairs=sum(found.total_pairs for _, found in judged),
        total_flagged=sum(found.total_flagged for _, found in judged),
        submissions=tuple(
            _entry(work, tuple(notes.get(at, ())), at >= gathered.subjects) for at, work in enumerate(works)
        ),
        pairs=(),
        skipped=tuple(dict.fromkeys(gathered.skipped)),
        uncompared=tuple(gathered.uncompared),
        notices=tuple(map(Note, dict.fromkeys(notices))),
        total_subjects=gathered.subjects,
        total_others=gathered.total_others,
    )
    if not judged:
        return result

    listed = np.concatenate([members[np.c_[found.rows["a"], found.rows["b"]]] for members, found in judged])
    flagged = np.concatenate([members[np.c_[ranking.sides_of(found.all_flagged)]] for members, found in judged])
    allowed = allowed_pairs(settings.teams, works)
    in_view = sorted(set(listed.ravel().tolist())) if settings.passages or settings.texts else []
    locator = Locator(runtime, (works[at] for at in in_view))
    return replace(
        result,
        pairs=_pairs(runtime, settings, gathered, judged, listed, _among(listed, allowed), locator),
        groups=tuple(tuple(works[at].id for at in group) for group in groups(flagged[:, 0], flagged[:, 1])),
        histogram=tuple(np.sum([found.histogram for _, found in judged], axis=0).tolist()),
        coverage=tuple(_coverage(works, *one) for one in judged) if gathered.command == "check" else (),
        total_allowed=int(_among(flagged, allowed).sum()),
        texts=_texts(works, judged, locator),
    )


def _pairs(
    runtime: Runtime,
    settings: Settings,
    gathered: Gathered,
    judged: Sequence[Judged],
    listed: NDArray[np.intp],
    allowed: NDArray[np.bool_],
    locator: Locator,
) -> tuple[Pair, ...]:
    works = gathered.works
    involved, sides = np.unique(listed, return_inverse=True)
    blobs = [measured(works[at], settings.raw) for at in involved.tolist()]
    distances = pair_distances(runtime, blobs, sides.reshape(-1, 2), settings.compressor, gathered.command != "scan")
    rows = np.concatenate([found.rows for _, found in judged])
    columns = zip(
        listed.tolist(),
        ranking.rounded(np.concatenate([found.scores for _, found in judged])).tolist(),
        np.concatenate([found.flagged for _, found in judged]).tolist(),
        rows["verdict"].tolist(),
        ranking.rounded(np.c_[distances, rows["score"]]).tolist(),
        np.c_[rows["bits"], rows["chance_bits"]].astype(np.float64).round(1).tolist(),
        ranking.rounded(np.c_[rows["share_a"], rows["share_b"]]).tolist(),
        allowed.tolist(),
        (matches for _, found in judged for matches in found.matches),
        strict=True,
    )
    pairs = []
    for (a, b), score, flagged, verdict, (ncd, cdm, fcd, shared), (bits, chance), shares, excused, matches in columns:
        passages = locator.passages(works[a], works[b], matches) if matches else ()
        named = (works[a].id, works[b].id, score, flagged, VERDICTS[verdict])
        pairs.append(Pair(*named, ncd, cdm, fcd, shared, bits, chance, shares[0], shares[1], excused, passages))
    return tuple(pairs)


def _among(pairs: NDArray[np.intp], codes: ranking.Codes) -> NDArray[np.bool_]:
    return np.isin(ranking.codes_of(pairs.min(axis=1), pairs.max(axis=1)), codes)


def _coverage(works: Sequence[TokenizedSubmission], members: NDArray[np.intp], found: Findings) -> Coverage:
    sources = tuple((works[members[source]].id, round(share, ranking.DIGITS)) for source, share in found.coverage)
    return Coverage(works[members[0]].id, round(sum(share for _, share in found.coverage), ranking.DIGITS), sources)


def _texts(works: Sequence[TokenizedSubmission], judged: Sequence[Judged], locator: Locator) -> dict[str, FileText]:
    discounted = {int(members[work]): masks for members, found in judged for work, masks in found.discounted.items()}
    return {path: text for at, masks in discounted.items() for path, text in locator.texts(works[at], masks).items()}


def _entry(work: TokenizedSubmission, notes: tuple[str, ...] = (), earlier: bool = False) -> SubmissionInfo:
    return SubmissionInfo(
        id=work.id,
        files=tuple(source.file.path for source in work.sources),
        notes=tuple(
            map(Note, (*work.submission.notes, *(note for source in work.sources for note in source.notes), *notes))
        ),
        sha256=tuple(source.digest.hex() for source in work.sources),
        languages=tuple(source.language for source in work.sources),
        names=work.submission.names,
        earlier=earlier,
    )
