"""Every pair's score under NCD, CDM, FCD or PRDC."""

from collections.abc import Sequence

from compdist.analysis.distances import distance_rows, similarity
from compdist.analysis.load import measured
from compdist.analysis.ranking import Blocks
from compdist.model.settings import Measure, Settings
from compdist.model.submissions import TokenizedSubmission
from compdist.runtime.runtime import Runtime


def measured_scores(
    runtime: Runtime, settings: Settings, works: Sequence[TokenizedSubmission], subjects: int, mutual: bool
) -> Blocks | None:
    """In blocks of rows, which are made as they are read. None if `shared` ranks the pairs."""
    if settings.measure == Measure.SHARED:
        return None
    blobs = [measured(work, settings.raw) for work in works]
    blocks = distance_rows(runtime, blobs, subjects, mutual, settings.measure, settings.compressor)
    return ((first_row, similarity(settings.measure, block)) for first_row, block in blocks)
