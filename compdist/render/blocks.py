"""What a result says, apart from any format. Text in a block is raw: each format escapes it."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from compdist.model.inputs import ROUTINE_REASONS, Skipped
from compdist.model.words import by_reason, count

_PATHS_A_REASON = 10


class Tone(StrEnum):
    PLAIN = auto()
    STRONG = auto()
    QUIET = auto()
    FLAG = auto()
    WARNING = auto()
    FINE = auto()
    SHARED = auto()  # this and the next two are for the texts of a pair
    QUOTED = auto()
    PLACE = auto()


class Heading(NamedTuple):
    text: str
    name: str = ""  # of the file or submission that it is about, shown first


class Paragraph(NamedTuple):
    text: str
    tone: Tone = Tone.PLAIN
    spaced: bool = False  # the terminal leaves a blank line above it
    terminal_only: bool = False


class Item(NamedTuple):
    """A line of a list, as in "empty: a.txt and b.txt"."""

    label: str
    names: Sequence[str] = ()
    most: int | None = None  # further names are only counted


class Items(NamedTuple):
    items: Sequence[Item]


class Column(NamedTuple):
    heading: str
    names: bool = False  # ids and paths, which Markdown sets as code and the terminal may fold
    numbers: bool = False


class Row(NamedTuple):
    cells: Sequence[str]
    tone: Tone = Tone.PLAIN
    why: str = ""  # a sentence about the row


class Table(NamedTuple):
    columns: Sequence[Column]
    rows: Sequence[Row]


class Screen(NamedTuple):
    width: int
    ascii_only: bool


Line = str | Sequence[tuple[str, Tone]]


class Drawing(NamedTuple):
    """Lines laid out for a screen, and already passed through `safe.visible`. Other formats show `instead`."""

    draw: Callable[[Screen], Iterable[Line]]
    instead: Callable[[], Iterable["Block"]] = tuple


class Verbatim(NamedTuple):
    """One line that is never wrapped, since a program may read it."""

    text: str


Block = Heading | Paragraph | Items | Table | Drawing | Verbatim


def for_documents(blocks: Iterable[Block]) -> Iterator[Block]:
    """The blocks as Markdown and HTML show them."""
    for block in blocks:
        if isinstance(block, Drawing):
            yield from block.instead()
        elif not (isinstance(block, Paragraph) and (block.terminal_only or not block.text)):
            yield block


def name_columns(*headings: str) -> list[Column]:
    return [Column(heading, names=True) for heading in headings]


def number_columns(*headings: str) -> list[Column]:
    return [Column(heading, numbers=True) for heading in headings]


def notices(texts: Iterable[object]) -> list[Block]:
    return [Paragraph(f"Note: {text}", Tone.WARNING) for text in texts]


def skipped(
    files: Sequence[Skipped], counted: Container[str] = ROUTINE_REASONS, most: int | None = _PATHS_A_REASON
) -> Iterator[Block]:
    """By cause, with the `most` paths of each. Some causes are only `counted`."""
    if not files:
        return
    yield Heading(f"Skipped {count(len(files), 'file')}")
    causes = by_reason(files).items()
    yield Items(
        [Item(f"{cause}: {len(paths):,}") if cause in counted else Item(cause, paths, most) for cause, paths in causes]
    )
    if any(cause in counted or (most and len(paths) > most + 1) for cause, paths in causes):
        yield Paragraph("--json names them all.", Tone.QUIET)
