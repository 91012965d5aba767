"""`intrinsic`: the passages that do not fit their own document."""

import hashlib
import textwrap
from collections.abc import Iterable
from functools import partial
from typing import Unpack

from compdist.analysis.corpus import nothing_to
from compdist.analysis.line_map import LineMap
from compdist.analysis.reading import read
from compdist.analysis.unread import unread_files
from compdist.collect import api as collect
from compdist.detect.intrinsic.detector import WINDOW_LENGTHS, Examination, examine
from compdist.model.errors import CompdistError
from compdist.model.inputs import Document
from compdist.model.notes import Note
from compdist.model.settings import IntrinsicMeasure, Paths, Patterns, RunOptions, choose, path_names
from compdist.model.version import VERSION
from compdist.normalize.api import check_language, tokenize
from compdist.results.intrinsic import IntrinsicPassage, IntrinsicResult, IntrinsicVerdict, Profile, Window
from compdist.results.pairs import FileText
from compdist.results.settings import IntrinsicSettings
from compdist.results.unread import Unread
from compdist.runtime.runtime import Runtime

_SECONDS_PER_CHARACTER = 1e-6  # roughly; it only decides how work is shared out
_OPENING_LETTERS = 100
_NOTABLE_ASIDE = 0.2  # of the letters; headings alone come to less


def intrinsic(
    paths: Paths,
    *,
    measure: str = IntrinsicMeasure.PHRASES,
    window: int | None = None,
    step: int | None = None,
    language: str | None = None,
    exclude: Iterable[str] = (),
    include: Iterable[str] = (),
    texts: bool = False,
    **options: Unpack[RunOptions],
) -> IntrinsicResult:
    """Examine each file in `paths` on its own. `window` and `step` count characters, and adapt when not given."""
    measure = choose(IntrinsicMeasure, measure, "--measure")
    _check_sizes(window, step)
    if language:
        check_language(language)
    paths, patterns = path_names(paths), Patterns(path_names(exclude), path_names(include))
    found = collect.documents(paths, patterns=patterns)
    with Runtime(**options) as runtime:
        documents, skipped = read(runtime, found)
        if not documents:
            raise nothing_to("examine in", paths, skipped)
        seconds = sum(len(document.text) for document in documents.values()) * _SECONDS_PER_CHARACTER
        work = partial(_examine, measure, window, step, language)
        examined = dict(
            zip(documents, runtime.map(work, list(documents.items()), stage="Examining", seconds=seconds), strict=True)
        )

    files = {file.path: file for submission in found.submissions for file in submission.files}
    profiles = (
        _profile(path, documents[path], finding, hashlib.sha256(files[path].data).hexdigest())
        for path, (finding, _) in examined.items()
    )
    return IntrinsicResult(
        VERSION,
        IntrinsicSettings(measure, window, step, language, patterns.exclude, include=patterns.include),
        tuple(profiles),
        skipped,
        tuple(map(Note, found.notices)),
        {path: _shown(documents[path], *one) for path, one in examined.items()} if texts else {},
        (
            *(one for file in skipped for one in unread_files(file.path, [file])),
            *(Unread(path, path, *gap) for path, document in documents.items() for gap in document.gaps),
        ),
    )


def _check_sizes(window: int | None, step: int | None) -> None:
    longest = WINDOW_LENGTHS[-1]
    if window is not None and window not in WINDOW_LENGTHS:
        raise CompdistError(f"--window must be from {WINDOW_LENGTHS[0]} to {longest:,} characters, not {window}")
    if step is not None and not 1 <= step <= (window or longest):
        raise CompdistError(f"--step must be from 1 to the window's length, {window or longest:,}, not {step}")


def _examine(
    measure: IntrinsicMeasure, window: int | None, step: int | None, language: str | None, item: tuple[str, Document]
) -> tuple[Examination, str]:
    path, document = item
    streams, read_as = tokenize(path, document, language)
    return examine(document.reading, streams.prose, measure, window, step), read_as


def _profile(path: str, document: Document, finding: Examination, digest: str) -> Profile:
    lines = LineMap(path, document)

    def lead(passage: Window) -> IntrinsicPassage:
        span = lines.span(passage.start, passage.end)
        words = " ".join(document.text[span.start : span.end].split())
        opening = words if len(words) <= _OPENING_LETTERS else textwrap.wrap(words, _OPENING_LETTERS)[0]
        return IntrinsicPassage(
            span.start, span.end, passage.score, span.start_line, span.end_line, opening, span.place
        )

    return Profile(
        file=path,
        flagged=finding.verdict is IntrinsicVerdict.STANDS_OUT,
        verdict=finding.verdict,
        length=len(document.text),
        window=finding.window,
        step=finding.step,
        windows=finding.windows,
        passages=tuple(map(lead, finding.passages)),
        notes=tuple(map(Note, (*document.notes, *_about_what_was_judged(document, finding)))),
        sha256=digest,
    )


def _about_what_was_judged(document: Document, finding: Examination) -> list[str]:
    judged = sum(end - start for start, end in finding.judged)
    if finding.verdict is IntrinsicVerdict.TOO_SHORT:
        return [f"it has {judged:,} characters of running prose; a verdict needs {finding.needed:,}"]
    aside = sum(_printed(document.reading[start:end]) for start, end in _gaps(document, finding))
    share = aside / _printed(document.reading)
    return [f"{share:.0%} is not judged: headings, tables, listings, quotations or references"] * (
        share >= _NOTABLE_ASIDE
    )


def _shown(document: Document, finding: Examination, language: str) -> FileText:
    aside = tuple(gap for gap in _gaps(document, finding) if _printed(document.reading[slice(*gap)]))
    return FileText(document.text, language, aside, document.places, document.sections)


def _gaps(document: Document, finding: Examination) -> list[tuple[int, int]]:
    edges = [0, *(edge for span in finding.judged for edge in span), len(document.text)]
    return list(zip(edges[::2], edges[1::2], strict=True))


def _printed(text: str) -> int:
    return sum(map(len, text.split()))
