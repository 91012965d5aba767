"""Blocks as Markdown."""

from collections.abc import Iterator
from functools import cache

from compdist.model.words import listed
from compdist.render.blocks import Block, Heading, Item, Items, Paragraph, Table, Tone, Verbatim, for_documents
from compdist.render.safe import markdown_name, markdown_text, visible
from compdist.render.views import command_of, view_of


def to_markdown(result: object) -> bytes:
    parts = [f"## compdist {command_of(result)}", *map(_block, for_documents(view_of(result).blocks(result)))]
    return ("\n\n".join(parts) + "\n").encode("utf-8", "backslashreplace")


def _block(block: Block) -> str:
    match block:
        case Heading(text, name):
            return f"### {name and markdown_name(name) + ': '}{markdown_text(text)}"
        case Paragraph(text, tone):
            return markdown_text(text) if tone in (Tone.PLAIN, Tone.QUIET) else f"**{markdown_text(text)}**"
        case Items(items):
            return "\n".join(map(_item, items))
        case Table():
            return "\n".join(f"| {' | '.join(cells)} |" for cells in _table(block))
        case Verbatim(text):
            return f"    {visible(text)}"  # indented, as no name can close that kind of code block
    raise TypeError(block)


def _item(item: Item) -> str:
    names = listed([markdown_name(name) for name in item.names], item.most)
    return "- " + ": ".join(filter(None, [markdown_text(item.label), names]))


def _table(table: Table) -> Iterator[list[str]]:
    name, words = cache(markdown_name), cache(markdown_text)
    escapes = [name if column.names else words for column in table.columns]
    explained = any(row.why for row in table.rows)
    yield [words(column.heading) for column in table.columns] + ["why"] * explained
    yield ["---:" if column.numbers else "---" for column in table.columns] + ["---"] * explained
    for row in table.rows:
        cells = [cell and escape(cell) for escape, cell in zip(escapes, row.cells, strict=True)]
        if row.tone == Tone.FLAG:
            cells[-1] = f"**{cells[-1]}**"
        yield cells + [words(row.why)] * explained
