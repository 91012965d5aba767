"""`compdist cache`."""

from typing import Annotated

import typer

import compdist
from compdist.cli.command import Command
from compdist.cli.delivery import Delivery
from compdist.cli.options import option
from compdist.cli.streams import write_result
from compdist.model.words import byte_size, count

cache = typer.Typer(rich_markup_mode=None, help="Show or empty the cache.")


@cache.command(cls=Command)
def info(json: Annotated[bool, option("--json", help="Write JSON.")] = False) -> int:
    """Show where the cache is and how much it holds."""
    return Delivery({"json": json}).deliver(compdist.cache_info())


@cache.command(cls=Command)
def clear() -> None:
    """Remove the cache and all indexes. They are built again when needed."""
    held = compdist.cache_clear()
    removed = f"{count(held.entries, 'entry', 'entries')} and {count(held.indexes, 'index', 'indexes')}"
    write_result(f"Removed {removed}: {byte_size(held.size + held.index_size)}.\n".encode())
