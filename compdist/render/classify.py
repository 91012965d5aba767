"""`classify` as a table, as CSV rows and as Markdown."""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from compdist.render import markup
from compdist.render.safe import markdown_name
from compdist.render.words import count
from compdist.results.classify import ClassifyResult

if TYPE_CHECKING:
    from rich.console import Console

_HEADER = ("File", "Class", ">Ratio", "Next", ">Margin")
_KEY = "The lowest ratio names the class, even if none fits well. A small margin is a close call."


def draw(result: ClassifyResult, console: "Console") -> None:
    from compdist.render import terminal

    terminal.say(console, _summary(result), "bold")
    console.print()
    terminal.table(console, _HEADER, _cells(result, str))
    console.print()
    terminal.say(console, _KEY, terminal.QUIET)
    terminal.draw_notices(console, result.notices)
    terminal.draw_skipped(console, result.skipped)


def rows(result: ClassifyResult) -> Iterator[Sequence[object]]:
    yield ("file", "class", "runner_up", "margin", *(f"ratio_{name}" for name in result.classes))
    for document in result.documents:
        yield (document.file, document.nearest, document.runner_up, document.margin, *document.ratios.values())


def markdown(result: ClassifyResult) -> str:
    table = markup.table(_HEADER, _cells(result, markdown_name))
    return markup.document(
        "classify", [_summary(result), table, _KEY, markup.notices(result.notices), markup.skipped(result.skipped)]
    )


def _summary(result: ClassifyResult) -> str:
    return f"Classified {count(len(result.documents), 'file')} among {count(len(result.classes), 'class', 'classes')}."


def _cells(result: ClassifyResult, name: Callable[[str], str]) -> list[Sequence[str]]:
    return [
        (name(one.file), name(one.nearest), f"{one.ratios[one.nearest]:.3f}", name(one.runner_up), f"{one.margin:.3f}")
        for one in result.documents
    ]
