"""`index`."""

from collections.abc import Sequence

from rich.console import Console

from compdist.render import markup, terminal
from compdist.render.words import byte_size, count
from compdist.results.pairs import IndexInfo


def draw(info: IndexInfo, console: Console) -> None:
    terminal.say(console, _sentence(info))
    terminal.draw_skipped(console, info.skipped)


def rows(info: IndexInfo) -> list[Sequence[object]]:
    return [("documents", "added", "skipped", "size"), (info.documents, info.added, len(info.skipped), info.size)]


def markdown(info: IndexInfo) -> str:
    return markup.document("index", [_sentence(info), markup.skipped(info.skipped)])


def _sentence(info: IndexInfo) -> str:
    return (
        f"The index holds {count(info.documents, 'document')} in {byte_size(info.size)}; {info.added:,} new or changed."
    )
