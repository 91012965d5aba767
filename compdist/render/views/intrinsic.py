"""`intrinsic`: a chart of each document, and its passages."""

from collections.abc import Iterator, Sequence
from functools import partial

from compdist.model.inputs import ROUTINE_REASONS, Reason
from compdist.model.words import count
from compdist.render import unread
from compdist.render.blocks import (
    Block,
    Column,
    Drawing,
    Heading,
    Paragraph,
    Row,
    Screen,
    Table,
    Tone,
    notices,
    skipped,
)
from compdist.results.intrinsic import CAVEAT, IntrinsicPassage, IntrinsicResult, IntrinsicVerdict, Profile

_PASSAGE_COLUMNS = (Column("Lines", numbers=True), Column("Score", numbers=True), Column("Opens with", names=True))
_BARS, _ASCII_BARS = " ▁▂▃▄▅▆▇█", " ..::||##"
_CHART_LINES = 4
_AXIS = 4  # columns
_MOST_CLEAN_CHARTS = 3  # among more documents, only the flagged ones are drawn


def blocks(result: IntrinsicResult) -> Iterator[Block]:
    yield Paragraph(_summary(result), Tone.STRONG)
    yield from unread.blocks(result.unread)
    others = []
    for profile in result.documents:
        if profile.flagged or len(result.documents) <= _MOST_CLEAN_CHARTS:
            yield Heading(profile.verdict, profile.file)
            yield Drawing(partial(_chart, profile))
            if profile.passages:
                yield Table(_PASSAGE_COLUMNS, [_row(passage) for passage in profile.passages])
            yield from notices(profile.notes)
        else:
            others.append(Row((profile.file, profile.verdict, "; ".join(map(str, profile.notes)))))
    if others:
        yield Table((Column("File", names=True), Column("Verdict"), Column("Notes")), others)
    if result.failed:
        yield Paragraph(CAVEAT, spaced=True)
    yield from notices(result.notices)
    yield from skipped(result.skipped, ROUTINE_REASONS - {Reason.EMPTY})  # here an empty file is someone's whole work


def rows(result: IntrinsicResult) -> Iterator[Sequence[object]]:
    """A row for each passage, and one for each document that has none."""
    columns = ("start", "end", "score", "start_line", "end_line", "place", "opening")
    yield ("file", "flagged", "verdict", *columns)
    for profile in result.documents:
        for passage in profile.passages or [None]:
            yield (profile.file, profile.flagged, profile.verdict, *(getattr(passage, name, None) for name in columns))


def _summary(result: IntrinsicResult) -> str:
    verdicts = [profile.verdict for profile in result.documents]
    flagged, short = verdicts.count(IntrinsicVerdict.STANDS_OUT), verdicts.count(IntrinsicVerdict.TOO_SHORT)
    findings = [f"something stands out in {flagged:,}" if flagged else "nothing stands out"] * (short < len(verdicts))
    findings += [f"{short:,} too short to judge"] * (short > 0)
    return f"Examined {count(len(verdicts), 'document')}: {'; '.join(findings)}."


def _row(passage: IntrinsicPassage) -> Row:
    lines = str(passage.start_line) + f"-{passage.end_line}" * (passage.end_line > passage.start_line)
    return Row((f"{passage.place}, {lines}" if passage.place else lines, f"{passage.score:.2f}", passage.opening))


def _chart(profile: Profile, screen: Screen) -> list[str]:
    """A column shows the highest window that has its middle there, or else the one that is nearest."""
    if not profile.windows:
        return []
    columns = max(screen.width - _AXIS, 1)

    def column(offset: float) -> int:
        return min(int(offset * columns / profile.length), columns - 1)

    best: dict[int, tuple[int, float]] = {}
    for window in profile.windows:
        middle = column((window.start + window.end) / 2)
        for at in range(column(window.start), column(window.end - 1) + 1):
            best[at] = max(best.get(at, (-columns, 0.0)), (-abs(at - middle), window.score))
    bars = _ASCII_BARS if screen.ascii_only else _BARS
    full = len(bars) - 1
    heights = [max(round(best[at][1] * full * _CHART_LINES), 1) if at in best else 0 for at in range(columns)]
    labels = {0: "0.0", _CHART_LINES - 1: "1.0"}
    lines = [
        labels.get(line, "").ljust(_AXIS) + "".join(bars[min(max(height - line * full, 0), full)] for height in heights)
        for line in reversed(range(_CHART_LINES))
    ]
    marked = {at for passage in profile.passages for at in range(column(passage.start), column(passage.end - 1) + 1)}
    if marked:
        lines.append(" " * _AXIS + "".join("^" if at in marked else " " for at in range(columns)))
    return [*lines, " " * _AXIS + "start" + f"{profile.length:,} characters".rjust(max(columns - len("start"), 0))]
