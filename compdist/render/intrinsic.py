"""`intrinsic` as charts and tables, as CSV rows and as Markdown."""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from compdist.render import markup
from compdist.render.safe import markdown_name, markdown_text
from compdist.render.words import count
from compdist.results.intrinsic import CAVEAT, IntrinsicPassage, IntrinsicResult, IntrinsicVerdict, Profile

if TYPE_CHECKING:
    from rich.console import Console

_HEADER = (">Lines", ">Score", "Opens with")
_BARS, _ASCII_BARS = " ▁▂▃▄▅▆▇█", " ..::||##"
_CHART_LINES = 4
_AXIS = 4  # columns
_MOST_CLEAN_CHARTS = 3  # among more documents, only the flagged ones are drawn


def draw(result: IntrinsicResult, console: "Console") -> None:
    from compdist.render import terminal

    terminal.say(console, _summary(result), "bold")
    few = len(result.documents) <= _MOST_CLEAN_CHARTS
    for profile in result.documents:
        if few or profile.flagged:
            console.print()
            terminal.say(console, f"{profile.file}: {profile.verdict}", terminal.FLAG if profile.flagged else "bold")
            terminal.print_lines(
                console, ((line, "") for line in _chart(profile, console.width, console.options.ascii_only))
            )
            if profile.passages:
                console.print()
                terminal.table(console, _HEADER, _cells(profile, str))
            terminal.draw_notices(console, profile.notes)
    if others := [] if few else [profile for profile in result.documents if not profile.flagged]:
        console.print()
        cells = [(profile.file, profile.verdict, "; ".join(profile.notes)) for profile in others]
        terminal.table(console, ("File", "Verdict", "Notes"), cells)
    if result.failed:
        console.print()
        terminal.say(console, CAVEAT)
    terminal.draw_notices(console, result.notices)
    terminal.draw_skipped(console, result.skipped)


def rows(result: IntrinsicResult) -> Iterator[Sequence[object]]:
    """A row for each passage, and one for each document that has none."""
    columns = ("start", "end", "score", "start_line", "end_line", "place", "opening")
    yield ("file", "flagged", "verdict", *columns)
    for profile in result.documents:
        for lead in profile.passages or [None]:
            yield (profile.file, profile.flagged, profile.verdict, *(getattr(lead, name, None) for name in columns))


def markdown(result: IntrinsicResult) -> str:
    verdicts = (
        (markdown_name(profile.file), profile.verdict, markdown_text("; ".join(profile.notes)))
        for profile in result.documents
    )
    blocks = [_summary(result), markup.table(("File", "Verdict", "Notes"), verdicts)]
    for profile in result.documents:
        if profile.flagged:
            blocks += [f"### {markdown_name(profile.file)}", markup.table(_HEADER, _cells(profile, markdown_name))]
    blocks += [CAVEAT if result.failed else "", markup.notices(result.notices), markup.skipped(result.skipped)]
    return markup.document("intrinsic", blocks)


def _summary(result: IntrinsicResult) -> str:
    verdicts = [profile.verdict for profile in result.documents]
    flagged, short = verdicts.count(IntrinsicVerdict.STANDS_OUT), verdicts.count(IntrinsicVerdict.TOO_SHORT)
    findings = [f"something stands out in {flagged:,}" if flagged else "nothing stands out"] * (short < len(verdicts))
    findings += [f"{short:,} too short to judge"] * (short > 0)
    return f"Examined {count(len(verdicts), 'document')}: {'; '.join(findings)}."


def _cells(profile: Profile, quote: Callable[[str], str]) -> list[Sequence[str]]:
    def cells(lead: IntrinsicPassage) -> Sequence[str]:
        lines = str(lead.start_line) + f"-{lead.end_line}" * (lead.end_line > lead.start_line)
        return f"{lead.place}, {lines}" if lead.place else lines, f"{lead.score:.2f}", quote(lead.opening)

    return [cells(lead) for lead in profile.passages]


def _chart(profile: Profile, width: int, ascii_only: bool) -> list[str]:
    """A column shows the highest window that has its middle there, or else the one that is nearest."""
    if not profile.windows:
        return []
    columns = max(width - _AXIS, 1)

    def column(offset: float) -> int:
        return min(int(offset * columns / profile.length), columns - 1)

    best: dict[int, tuple[int, float]] = {}
    for window in profile.windows:
        middle = column((window.start + window.end) / 2)
        for at in range(column(window.start), column(window.end - 1) + 1):
            best[at] = max(best.get(at, (-columns, 0.0)), (-abs(at - middle), window.score))
    bars = _ASCII_BARS if ascii_only else _BARS
    full = len(bars) - 1
    heights = [max(round(best[at][1] * full * _CHART_LINES), 1) if at in best else 0 for at in range(columns)]
    labels = {0: "0.0", _CHART_LINES - 1: "1.0"}
    lines = [
        labels.get(line, "").ljust(_AXIS) + "".join(bars[min(max(height - line * full, 0), full)] for height in heights)
        for line in reversed(range(_CHART_LINES))
    ]
    marked = {at for lead in profile.passages for at in range(column(lead.start), column(lead.end - 1) + 1)}
    if marked:
        lines.append(" " * _AXIS + "".join("^" if at in marked else " " for at in range(columns)))
    return [*lines, " " * _AXIS + "start" + f"{profile.length:,} characters".rjust(max(columns - len("start"), 0))]
