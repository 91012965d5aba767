"""The pairs that recur across saved results."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from compdist.render import markup
from compdist.render.safe import markdown_name
from compdist.render.words import count
from compdist.results.report import Recurrence, RecurringPair

if TYPE_CHECKING:
    from rich.console import Console

METHOD = "Students are matched by id. Friends who study together also recur: read each result."


def headline(result: Recurrence) -> str:
    pairs = count(len(result.pairs), "pair stands", "pairs stand") if result.pairs else "No pair stands"
    return f"{pairs} out in more than one of {count(len(result.results), 'result')}."


def scores(result: Recurrence, pair: RecurringPair) -> list[str]:
    """One cell for each result."""
    cells = {
        one.result: f"{one.score:.2f}" + (" allowed" if one.flagged and one.allowed else " flagged" * one.flagged)
        for one in pair.occurrences
    }
    return [cells.get(path, "not listed") for path in result.results]


def draw(result: Recurrence, console: "Console") -> None:
    from compdist.render import terminal

    terminal.say(console, headline(result), terminal.FLAG if result.pairs else terminal.FINE)
    terminal.draw_notices(console, result.notices)
    if result.pairs:
        cells = []
        for pair in result.pairs:
            who = (pair.a, pair.b, str(pair.times))
            for path, score in zip(result.results, scores(result, pair), strict=True):
                cells.append((*who, path, score))
                who = ("", "", "")
        console.print()
        terminal.table(console, ("a", "b", ">times", "result", "score"), cells)
        console.print()
        terminal.say(console, METHOD, terminal.QUIET)


def rows(result: Recurrence) -> Iterator[Sequence[object]]:
    yield ("a", "b", "score", "flagged", "times", "result")
    for pair in result.pairs:
        yield from ((pair.a, pair.b, one.score, one.flagged, pair.times, one.result) for one in pair.occurrences)


def markdown(result: Recurrence) -> str:
    header = ("a", "b", ">times", *map(markdown_name, result.results))
    cells = [[*map(markdown_name, (pair.a, pair.b)), str(pair.times), *scores(result, pair)] for pair in result.pairs]
    found = [markup.table(header, cells), METHOD] if cells else []
    return markup.document("report", [f"**{headline(result)}**", markup.notices(result.notices), *found])
