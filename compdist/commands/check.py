"""`check`: each suspect against a collection."""

from collections.abc import Sequence
from typing import Unpack

import numpy as np

from compdist.analysis.describe import Gathered, describe, require_everyone
from compdist.analysis.exhaustive import measured_scores
from compdist.analysis.judge import Case, Findings, judge_all
from compdist.analysis.options import because, load_base, load_each, prepare
from compdist.indexing.search import shortlist
from compdist.indexing.segments import DamagedError
from compdist.indexing.sources import Indexes, SourceCollection
from compdist.model.errors import CompdistError
from compdist.model.findings import Field
from compdist.model.settings import By, Options, Paths, Settings, choose, path_names
from compdist.model.submissions import Loaded, TokenizedSubmission
from compdist.model.tokens import Mask, Streams
from compdist.results.pairs import Result
from compdist.runtime.runtime import Runtime

_FILL = 10  # pairs for each suspect
_WIDENING = 4  # a shortlist that flagged sources fill by half may have cut others off, and grows by this factor


def check(suspects: Paths, *, against: Paths, by: str | None = None, **options: Unpack[Options]) -> Result:
    """Rank the documents in `against` for each suspect."""
    settings, runtime = prepare(options)
    names, roots = list(dict.fromkeys(path_names(suspects))), path_names(against)
    by_folder = by is not None and choose(By, by, "--by") == By.FOLDER
    if not names or not roots:
        raise CompdistError("check needs a suspect, and a collection to check it --against")
    with runtime:
        starter, base = load_base(runtime, settings)
        given = load_each(runtime, names, settings)
        require_everyone(settings, given.uncompared)
        if not given.works and not settings.dry_run:
            raise CompdistError(f"nothing to compare in {', '.join(names)}{because(given.skipped)}")
        try:
            return _check(
                runtime,
                settings,
                given,
                base,
                starter,
                SourceCollection(runtime, roots, settings, by_folder, afresh=False),
            )
        except DamagedError:
            return _check(
                runtime,
                settings,
                given,
                base,
                starter,
                SourceCollection(runtime, roots, settings, by_folder, afresh=True),
            )


def _check(
    runtime: Runtime, settings: Settings, given: Loaded, base: Loaded, starter: Streams, library: SourceCollection
) -> Result:
    inside = library.holding([*given.paths, *base.paths])
    barred = [
        [inside[path] for path in (*(source.file.path for source in suspect.sources), *base.paths) if path in inside]
        for suspect in given.works
    ]
    found: list[tuple[Indexes, Findings]] = []
    if settings.dry_run:
        others = library.works(range(len(library.ids)))
    elif all(len(set(own)) == len(library.ids) for own in barred):
        raise CompdistError(f"nothing to compare with in {', '.join(library.roots)}{because(library.skipped)}")
    else:
        found, others = _search(runtime, settings, starter, library, given.works, barred)

    # A suspect that is also a document of the collection is one submission.
    works = {work.id: work for work in given.works}
    for _, work in sorted(others.items()):
        works.setdefault(work.id, work)
    gathered = Gathered(
        command="check",
        unit=library.unit,
        works=tuple(works.values()),
        subjects=len(given.works),
        total_others=len(library.ids),
        skipped=(*given.skipped, *library.skipped, *base.skipped),
        uncompared=given.uncompared,
    )
    place = {name: at for at, name in enumerate(works)}
    judged = [
        (np.array([suspect, *(place[others[at].id] for at in chosen.tolist())]), findings)
        for suspect, (chosen, findings) in enumerate(found)
    ]
    return describe(runtime, settings, gathered, judged)


def _search(
    runtime: Runtime,
    settings: Settings,
    starter: Streams,
    library: SourceCollection,
    suspects: Sequence[TokenizedSubmission],
    barred: Sequence[list[int]],
) -> tuple[list[tuple[Indexes, Findings]], dict[int, TokenizedSubmission]]:
    """For each suspect, the documents compared in full and what was found. Then all those documents."""
    found: dict[int, tuple[Indexes, Findings]] = {}
    others: dict[int, TokenizedSubmission] = {}
    waiting = dict.fromkeys(range(len(suspects)), len(library.ids) if settings.exhaustive else settings.top or _FILL)
    while waiting:
        chosen = {
            at: shortlist(library, suspects[at].streams, _all_but(barred[at], len(library.ids)), least)
            for at, least in runtime.reported(waiting.items(), "Choosing candidates", len(waiting))
        }
        needed = {document for listed in chosen.values() for document in listed.documents.tolist()}
        others |= library.works(sorted(needed - others.keys()))
        cases = []
        for at, listed in chosen.items():
            works = [suspects[at], *(others[document] for document in listed.documents.tolist())]
            streams, languages = [work.streams for work in works], [work.language for work in works]
            field = Field(streams, 1, False, starter, settings.count_quotes, listed.widespread, languages=languages)
            scores = measured_scores(runtime, settings, works, 1, False)
            authors = [work.submission.authors for work in works]
            cases.append(Case(field, settings, _FILL, authors, scores and list(scores), with_coverage=True))
        waiting = {}
        for (at, listed), findings in zip(chosen.items(), judge_all(runtime, cases), strict=True):
            found[at] = (listed.documents, _counting(findings, len(library.ids) - len(set(barred[at]))))
            if listed.room and 2 * len(findings.all_flagged) >= listed.room:
                waiting[at] = listed.room * _WIDENING
    return [found[at] for at in range(len(suspects))], others


def _all_but(documents: list[int], count: int) -> Mask:
    mask = np.ones(count, np.bool_)
    mask[documents] = False
    return mask


def _counting(findings: Findings, total_pairs: int) -> Findings:
    """With the pairs that the shortlist left out, as scoring nothing."""
    histogram = findings.histogram.copy()
    histogram[0] += total_pairs - findings.total_pairs
    return findings._replace(total_pairs=total_pairs, histogram=histogram)
