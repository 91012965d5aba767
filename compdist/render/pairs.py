"""`scan`, `check` and `compare` as CSV rows and as Markdown. The table needs Rich, and is in pairs_table.py."""

from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING

from compdist.render import markup, summary
from compdist.render.safe import markdown_name, markdown_text
from compdist.render.sections import Section, measures, sections
from compdist.results.pairs import Pair, Result

if TYPE_CHECKING:
    from rich.console import Console

_COLUMNS = ("a", "b", "score", "flagged", "verdict", "ncd", "cdm", "fcd")
_EVIDENCE = ("shared", "bits", "chance_bits", "share_a", "share_b", "allowed")
_NAMES_A_NOTE = 20


def draw(result: Result, console: "Console") -> None:
    from compdist.render import pairs_table

    pairs_table.draw(result, console)


def rows(result: Result) -> Iterator[Sequence[object]]:
    if result.settings.dry_run:
        yield ("id", "file", "language")
        yield from summary.files(result)
    else:
        yield (*_COLUMNS, *_EVIDENCE)
        yield from map(attrgetter(*_COLUMNS, *_EVIDENCE), result.pairs)


def markdown(result: Result) -> str:
    blocks = [markdown_text(summary.opening(result)), f"**{markdown_text(summary.headline(result))}**"]
    if result.uncompared:
        blocks.append(f"**{summary.uncompared([markdown_name(name) for name in result.uncompared])}**")
    blocks.append(markup.notices(result.notices))
    if result.settings.dry_run:
        cells = ([markdown_name(cell) for cell in row] for row in summary.files(result))
        blocks.append(markup.table(("submission", "file", "read as"), cells))
    else:
        blocks += [block for section in sections(result) for block in _section(result, section)]
        if len(result.pairs) == 1 and result.pairs[0].passages:
            blocks += ["### Passages", _passages(result, result.pairs[0])]
        blocks += [summary.legend(result), summary.cut(result), summary.CAVEAT if result.total_flagged else ""]
    if notes := summary.notes(result):
        items = (f"- {markdown_text(note)}: {markup.names(ids, _NAMES_A_NOTE)}" for note, ids in notes.items())
        blocks += ["### Notes", "\n".join(items)]
    return markup.document(result.command, [*blocks, markup.skipped(result.skipped)])


def _section(result: Result, section: Section) -> Iterator[str]:
    if result.command == "check":
        yield f"### {markup.names(section.names)}: {markdown_text(section.title)}"
    elif section.title:
        yield from (f"### {section.title}", markup.names(section.names))
    if section.pairs:
        names = measures(result)
        header = ("a", "b", *(f">{name}" for name in names), "verdict", "why")
        yield markup.table(header, (_row(pair, names) for pair in section.pairs))
    yield markdown_text(section.rest)


def _row(pair: Pair, names: Sequence[str]) -> list[str]:
    verdict = f"**{summary.verdict(pair)}**" if pair.flagged else summary.verdict(pair)
    why = summary.why(pair, "a", "b").replace("<", "&lt;") if pair.flagged else ""
    return [
        markdown_name(pair.a),
        markdown_name(pair.b),
        *(f"{getattr(pair, name):.2f}" for name in names),
        verdict,
        why,
    ]


def _passages(result: Result, pair: Pair) -> str:
    return markup.table(
        ("in a", "in b", "why"),
        (
            [
                *(f"{markdown_name(span.file)}, {markdown_text(summary.lines(span))}" for span in (one.a, one.b)),
                summary.why_passage(one, result),
            ]
            for one in pair.passages
        ),
    )
