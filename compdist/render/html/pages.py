"""The page of each kind of result: its template, and what that and its script are given."""

from compdist.render.blocks import for_documents
from compdist.render.html import charts, heat_map, review, wording
from compdist.render.html.page import page
from compdist.render.html.texts import Texts
from compdist.render.views import author as author_view
from compdist.render.views import command_of, view_of
from compdist.render.views.matrix import nearest_pairs
from compdist.results.author import AuthorReport
from compdist.results.intrinsic import CAVEAT, IntrinsicResult
from compdist.results.matrix import MatrixResult
from compdist.results.pairs import Comparison, Result

_TITLES = {Comparison.SCAN: "Class report", Comparison.CHECK: "Source report", Comparison.COMPARE: "Comparison"}
_NEAREST_PAIRS = 10


def pairs(result: Result, title: str | None) -> bytes:
    subjects = [one for one in result.submissions if not one.earlier]
    # The folder of a lone submission is named after its author.
    folder = wording.title(path for one in subjects for path in one.files) if len(subjects) > 1 else ""
    shown = review.data({None: result})
    return page("pairs", result, shown.data, title or folder or _TITLES[result.command], cuts=shown.cuts)


def intrinsic(result: IntrinsicResult, title: str | None) -> bytes:
    """Flagged documents come first, when there is no room for every text."""
    texts = Texts(result.texts, [])
    for profile in sorted(result.documents, key=lambda profile: not profile.flagged):
        texts.add([profile.file])
    documents = [
        {
            "text": texts.index.get(profile.file),
            "passages": [(passage.start, passage.end) for passage in profile.passages],
            "length": profile.length,
        }
        for profile in result.documents
    ]
    data = {"texts": texts.records, "documents": documents}
    title = title or "Passages that do not fit"
    return page("intrinsic", result, data, title, charts=charts, caveat=CAVEAT, carried=texts.index)


def matrix(result: MatrixResult, title: str | None) -> bytes:
    heat, nearest = heat_map.of(result), nearest_pairs(result, _NEAREST_PAIRS)
    data = {"heatMap": heat.data or None}
    return page("matrix", result, data, title or "Distance matrix", charts=charts, heat=heat, nearest=nearest)


def author(report: AuthorReport, title: str | None) -> bytes:
    return page("author", report, {}, title or "Matching passages", view=author_view)


def blocks(result: object, title: str | None) -> bytes:
    listed = [(type(block).__name__, block) for block in for_documents(view_of(result).blocks(result))]
    return page("blocks", result, {}, title or command_of(result).capitalize(), blocks=listed)
