"""From the result of a check to what its authors are sent."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from compdist.analysis.load import READ_TIME_LIMIT
from compdist.analysis.review import marks_for
from compdist.analysis.saved_texts import find_files
from compdist.extract import pdf_highlight
from compdist.extract.api import binary_format
from compdist.model.inputs import PROSE
from compdist.model.review import Review
from compdist.model.verdicts import PassageKind
from compdist.results.author import AuthorPassage, AuthorReport, AuthorSource
from compdist.results.pairs import Coverage, Pair, Passage, Result, Span
from compdist.runtime.runtime import Runtime

# One for each source, in turn. They are pale, so that the text under them prints well.
_COLOURS = ((255, 224, 110), (150, 205, 255), (160, 230, 175), (250, 180, 225), (255, 185, 150), (205, 185, 255))
# A short first line that is not a sentence.
_TITLE = re.compile(r"[#\s]*+((?:[^\s\\<]++ ){2,30}[^\s\\<]*[^\s.,;:{}])[ \t]*+[\r\n]")
_SECONDS_PER_PDF = 0.2


class _Finding(NamedTuple):
    pair: Pair
    counted: Sequence[Passage]
    kept: Sequence[Passage]  # less those that the review dismisses


def reports(runtime: Runtime, result: Result, review: Review | None, folders: Sequence[str]) -> list[AuthorReport]:
    findings = list(_findings(result, review))
    suspects = {one.suspect for one in result.coverage}
    named = suspects | {one.pair.b for one in findings if one.kept}
    submissions = [one for one in result.submissions if one.id in named]
    files, _ = find_files(
        {path: sha for one in submissions for path, sha in zip(one.files, one.sha256, strict=True)}, folders
    )
    pdfs = {file.path: file.data for file in files if (row := binary_format(file)) and row.reader == "pdf"}
    printed = runtime.map_isolated(
        pdf_highlight.title,
        list(pdfs.values()),
        stage="Reading titles",
        seconds=0,
        lost=str,
        time_limit=READ_TIME_LIMIT,
    )
    titles = {
        path: found[1]
        for path, text in result.texts.items()
        if text.language == PROSE and (found := _TITLE.match(text.text))
    }
    titles |= dict(zip(pdfs, printed, strict=True))
    title_of = {one.id: (len(one.files) == 1 and titles.get(one.files[0])) or _name(one.id) for one in submissions}
    return [
        _report(runtime, result, coverage, [one for one in findings if one.pair.a == coverage.suspect], title_of, pdfs)
        for coverage in result.coverage
    ]


def _findings(result: Result, review: Review | None) -> Iterator[_Finding]:
    marks = marks_for(review, {one.id: one.sha256 for one in result.submissions}) if review else ()
    by_pair = {frozenset((a, b)): mark for a, b, mark in marks}
    for pair in (pair for pair in result.pairs if pair.flagged):
        counted = [one for one in pair.passages if one.counts(result.settings.count_quotes)]
        mark = by_pair.get(frozenset((pair.a, pair.b)))
        dismissed = {
            frozenset([(one.a_file, one.a_start), (one.b_file, one.b_start)])
            for one in (mark.dismissed_passages if mark else ())
        }
        kept = [one for one in counted if {(one.a.file, one.a.start), (one.b.file, one.b.start)} not in dismissed]
        yield _Finding(pair, counted, () if pair.allowed or (mark and mark.status == "dismissed") else kept)


def _report(
    runtime: Runtime,
    result: Result,
    coverage: Coverage,
    findings: Sequence[_Finding],
    titles: Mapping[str, str],
    pdfs: Mapping[str, bytes],
) -> AuthorReport:
    sources: list[AuthorSource] = []
    highlights: dict[str, list[pdf_highlight.Highlight]] = {}
    for pair, counted, kept in (one for one in findings if one.kept):
        colour, passages = _COLOURS[len(sources) % len(_COLOURS)], tuple(_passage(result, one) for one in kept)
        sources.append(AuthorSource(titles[pair.b], pair.share_a * _part(kept, counted), colour, passages))
        for one, shown in zip(kept, passages, strict=True):
            comment = f"Source {len(sources)}: {titles[pair.b]}, {shown.source_place}"
            highlights.setdefault(one.a.file, []).append(
                pdf_highlight.Highlight(one.a.start, one.a.end, colour, comment)
            )

    tasks = {path: (pdfs[path], result.texts[path].text, own) for path, own in highlights.items() if path in pdfs}
    copies = runtime.map_isolated(
        pdf_highlight.highlighted,
        list(tasks.values()),
        stage="Highlighting",
        seconds=len(tasks) * _SECONDS_PER_PDF,
        lost=lambda: (b"", 0),
        time_limit=READ_TIME_LIMIT,
    )
    unread = (one for one in result.unread if one.submission == coverage.suspect)
    notices = [
        f"Not checked in {_name(one.path)}: {', '.join(filter(None, (one.detail, one.reason)))}." for one in unread
    ]
    highlighted: dict[str, bytes] = {}
    for path, (copy, placed) in zip(tasks, copies, strict=True):
        if placed:
            highlighted[_name(path) if _name(path) not in highlighted else f"{len(highlighted)}-{_name(path)}"] = copy
        if missing := len(highlights[path]) - placed:
            notices.append(
                f"{missing} of the {len(highlights[path])} passages could not be highlighted in {_name(path)}."
            )
    kept, counted = (
        [one for found in findings for one in found.kept],
        [one for found in findings for one in found.counted],
    )
    name, share = coverage.suspect, coverage.total * _part(kept, counted)
    return AuthorReport(
        _name(name), titles[name], share, tuple(sources), result.total_others, tuple(notices), highlighted
    )


def _passage(result: Result, passage: Passage) -> AuthorPassage:
    words = " ".join(result.texts[passage.a.file].text[passage.a.start : passage.a.end].split())
    a, b = (_place(result, span) for span in (passage.a, passage.b))
    return AuthorPassage(words, a, b, passage.kind == PassageKind.REWORDED)


def _place(result: Result, span: Span) -> str:
    lines = f"lines {span.start_line}-{span.end_line}" if span.end_line > span.start_line else f"line {span.start_line}"
    has_several_files = any(span.file in one.files and len(one.files) > 1 for one in result.submissions)
    places = result.texts[span.file].places if span.file in result.texts else ()
    later = [place for start, place in places if span.start < start < span.end]
    where = " to ".join([span.place, *later[-1:]]) if span.place else lines
    return f"{_name(span.file)}, {where}" if has_several_files else where


def _part(kept: Sequence[Passage], counted: Sequence[Passage]) -> float:
    """Of the suspect's text in the `counted` passages."""

    def size(passages: Sequence[Passage]) -> int:
        return len({(one.a.file, at) for one in passages for at in range(one.a.start, one.a.end)})

    return 1 if len(kept) == len(counted) else size(kept) / size(counted)


def _name(path: str) -> str:
    """Without the folders, which are the editor's business."""
    return os.path.basename(path.rstrip("/\\"))
