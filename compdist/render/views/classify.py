"""`classify`."""

from collections.abc import Iterator, Sequence

from compdist.model.words import count
from compdist.render import unread
from compdist.render.blocks import Block, Paragraph, Row, Table, Tone, name_columns, notices, number_columns, skipped
from compdist.results.classify import ClassifyResult

_COLUMNS = [*name_columns("File", "Class"), *number_columns("Ratio"), *name_columns("Next"), *number_columns("Margin")]
_KEY = "The lowest ratio names the class, even if none fits well. A small margin is a close call."


def blocks(result: ClassifyResult) -> Iterator[Block]:
    classes = count(len(result.classes), "class", "classes")
    yield Paragraph(f"Classified {count(len(result.documents), 'file')} among {classes}.", Tone.STRONG)
    yield from unread.blocks(result.unread)
    yield Table(
        _COLUMNS,
        [
            Row((one.file, one.nearest, f"{one.ratios[one.nearest]:.3f}", one.runner_up, f"{one.margin:.3f}"))
            for one in result.documents
        ],
    )
    yield Paragraph(_KEY, Tone.QUIET, spaced=True)
    yield from (*notices(result.notices), *skipped(result.skipped))


def rows(result: ClassifyResult) -> Iterator[Sequence[object]]:
    yield ("file", "class", "runner_up", "margin", *(f"ratio_{name}" for name in result.classes))
    for document in result.documents:
        yield (document.file, document.nearest, document.runner_up, document.margin, *document.ratios.values())
