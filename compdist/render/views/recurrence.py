"""The pairs that recur across saved results."""

from collections.abc import Iterator, Sequence

from compdist.model.words import count
from compdist.render.blocks import Block, Column, Paragraph, Row, Table, Tone, name_columns, notices, number_columns
from compdist.render.views.course import not_fully_read
from compdist.results.report import Recurrence, RecurringPair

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


def blocks(result: Recurrence) -> Iterator[Block]:
    yield Paragraph(headline(result), Tone.FLAG if result.pairs else Tone.FINE)
    yield from not_fully_read(result.term) if result.term else ()
    yield from notices(result.notices)
    if result.pairs:
        listing = [
            Row((*(("", "", "") if at else (pair.a, pair.b, str(pair.times))), path, score))
            for pair in result.pairs
            for at, (path, score) in enumerate(zip(result.results, scores(result, pair), strict=True))
        ]
        yield Table(
            [*name_columns("a", "b"), *number_columns("times"), *name_columns("result"), Column("score")], listing
        )
        yield Paragraph(METHOD, Tone.QUIET, spaced=True)


def rows(result: Recurrence) -> Iterator[Sequence[object]]:
    yield ("a", "b", "score", "flagged", "times", "result")
    for pair in result.pairs:
        yield from ((pair.a, pair.b, one.score, one.flagged, pair.times, one.result) for one in pair.occurrences)
