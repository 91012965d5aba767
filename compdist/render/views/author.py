"""The short report for an author."""

from collections.abc import Iterator, Sequence

from compdist.model.words import count, percent
from compdist.render.blocks import Block, Column, Heading, Paragraph, Row, Table, Tone, notices
from compdist.results.author import AuthorPassage, AuthorReport

CAVEAT = (
    "A program found these passages by comparing texts. A match does not show who wrote the words first, or that "
    "anything improper was done: a source may be your own earlier work. Marked quotations, references and wording "
    "that many documents use are not counted."
)
_OPENING, _ENDING = 30, 10  # words


def headline(report: AuthorReport) -> str:
    among = f"of the {count(report.documents, 'document')} in the collection"
    if not report.sources:
        return f"No passage of this text is reported as matching any {among}."
    return f"{percent(report.share)} of this text matches {len(report.sources):,} {among}."


def excerpt(passage: AuthorPassage) -> str:
    words = passage.words.split()
    return passage.words if len(words) <= _OPENING + _ENDING else " ".join([*words[:_OPENING], "…", *words[-_ENDING:]])


def size(passage: AuthorPassage) -> str:
    return count(len(passage.words), "character") + (", reworded" if passage.reworded else "")


def blocks(report: AuthorReport) -> Iterator[Block]:
    yield from (Heading(report.title), Paragraph(headline(report), Tone.STRONG), *notices(report.notices))
    for number, source in enumerate(report.sources, 1):
        yield Heading(f"Source {number}: {source.title} ({percent(source.share)})")
        listing = [Row((one.place, one.source_place, size(one)), why=excerpt(one)) for one in source.passages]
        yield Table([Column("in your text"), Column("in the source"), Column("length")], listing)
    yield Paragraph(CAVEAT, Tone.QUIET, spaced=True)


def rows(report: AuthorReport) -> Iterator[Sequence[object]]:
    yield ("source", "title", "place", "source_place", "reworded", "words")
    for number, source in enumerate(report.sources, 1):
        yield from (
            (number, source.title, one.place, one.source_place, one.reworded, one.words) for one in source.passages
        )
