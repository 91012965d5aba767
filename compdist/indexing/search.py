"""Each suspect compared in full with its shortlist, which grows until it has room for all that is flagged."""

from collections.abc import Sequence

import numpy as np

from compdist.analysis.analyse import Analysis, analyse
from compdist.analysis.corpus import Corpus, nothing_to
from compdist.analysis.load import Loaded
from compdist.analysis.select import PAIRS_OF_A_SUSPECT
from compdist.indexing.shortlist import shortlist
from compdist.indexing.sources import SourceCollection
from compdist.model.plan import OneAgainstMany
from compdist.model.settings import Settings
from compdist.model.submissions import TokenizedSubmission
from compdist.model.tokens import Mask
from compdist.runtime.runtime import Runtime

_WIDENING = 4  # a shortlist that flagged sources fill by half may have cut others off, and grows by this factor


def search(
    runtime: Runtime, suspects: Loaded, sources: SourceCollection, base: Loaded, settings: Settings
) -> tuple[Corpus, list[Analysis]]:
    """The corpus holds the suspects, and the sources that any of them was compared with in full."""
    inside = sources.holding([*suspects.paths, *base.paths])
    # A suspect is not its own source, and nor is the base.
    barred = [
        list({inside[path] for path in (*(file.path for file in suspect.files), *base.paths) if path in inside})
        for suspect in suspects.submissions
    ]
    analyses: list[Analysis] = []
    if settings.dry_run:
        loaded = sources.load(range(len(sources.ids)))
    elif all(len(own) == len(sources.ids) for own in barred):
        raise nothing_to("compare with in", sources.roots, sources.skipped)
    else:
        analyses, loaded = _compare(runtime, suspects.submissions, barred, sources, base, settings)

    # A suspect that is also a document of the collection is one submission.
    submissions = {suspect.id: suspect for suspect in suspects.submissions}
    for _, source in sorted(loaded.items()):
        submissions.setdefault(source.id, source)
    corpus = Corpus(
        unit=sources.unit,
        submissions=tuple(submissions.values()),
        subjects=len(suspects.submissions),
        total_others=len(sources.ids),
        base=base.streams,
        skipped=(*suspects.skipped, *sources.skipped, *base.skipped),
        uncompared=suspects.uncompared,
        unread=suspects.unread,
    )
    return corpus, analyses


def _compare(
    runtime: Runtime,
    suspects: Sequence[TokenizedSubmission],
    barred: Sequence[list[int]],
    sources: SourceCollection,
    base: Loaded,
    settings: Settings,
) -> tuple[list[Analysis], dict[int, TokenizedSubmission]]:
    done: dict[int, Analysis] = {}
    loaded: dict[int, TokenizedSubmission] = {}
    count, base_streams = len(sources.ids), base.streams
    waiting = dict.fromkeys(range(len(suspects)), count if settings.exhaustive else settings.top or PAIRS_OF_A_SUSPECT)
    while waiting:
        shortlists = {
            at: shortlist(sources, suspects[at].streams, _all_but(barred[at], count), least)
            for at, least in runtime.reported(waiting.items(), "Choosing candidates", len(waiting))
        }
        needed = {document for chosen in shortlists.values() for document in chosen.documents}
        loaded |= sources.load(sorted(needed - loaded.keys()))
        plans = [
            OneAgainstMany([suspects[at], *map(loaded.__getitem__, documents)], base_streams, widespread=widespread)
            for at, (documents, widespread, _) in shortlists.items()
        ]
        waiting = {}
        for (at, chosen), analysis in zip(shortlists.items(), analyse(runtime, plans, settings), strict=True):
            done[at] = _counting(analysis, count - len(barred[at]))
            if chosen.room and 2 * len(analysis.findings.selection.flagged) >= chosen.room:
                waiting[at] = chosen.room * _WIDENING
    return [done[at] for at in range(len(suspects))], loaded


def _all_but(documents: list[int], count: int) -> Mask:
    mask = np.ones(count, np.bool_)
    mask[documents] = False
    return mask


def _counting(analysis: Analysis, total_pairs: int) -> Analysis:
    """With the pairs that the shortlist left out, as scoring nothing."""
    selection = analysis.findings.selection
    histogram = selection.histogram.copy()
    histogram[0] += total_pairs - selection.total_pairs
    selection = selection._replace(total_pairs=total_pairs, histogram=histogram)
    return analysis._replace(findings=analysis.findings._replace(selection=selection))
