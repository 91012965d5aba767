"""`check`: each suspect against a collection."""

from typing import Unpack

from compdist.analysis.corpus import load_base, load_each, nothing_to
from compdist.analysis.options import prepare
from compdist.analysis.result import build_result
from compdist.indexing.search import search
from compdist.indexing.segments import DamagedError
from compdist.indexing.sources import SourceCollection
from compdist.model.errors import CompdistError
from compdist.model.settings import By, Options, Paths, choose, path_names
from compdist.results.pairs import Comparison, Result


def check(suspects: Paths, *, against: Paths, by: str | None = None, **options: Unpack[Options]) -> Result:
    """Rank the documents in `against` for each suspect."""
    settings, runtime = prepare(options)
    paths, roots = path_names(suspects), path_names(against)
    by_folder = by is not None and choose(By, by, "--by") == By.FOLDER
    if not paths or not roots:
        raise CompdistError("check needs a suspect, and a collection to check it --against")
    with runtime:
        base = load_base(runtime, settings)
        loaded = load_each(runtime, paths, settings)
        if not loaded.submissions and not settings.dry_run:
            raise nothing_to("compare in", paths, loaded.skipped)
        try:
            sources = SourceCollection(runtime, roots, settings, by_folder, afresh=False)
            corpus, analyses = search(runtime, loaded, sources, base, settings)
        except DamagedError:
            sources = SourceCollection(runtime, roots, settings, by_folder, afresh=True)
            corpus, analyses = search(runtime, loaded, sources, base, settings)
        return build_result(runtime, Comparison.CHECK, corpus, analyses, settings)
