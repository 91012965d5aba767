"""`cache info`."""

from rich.console import Console

from compdist.render.safe import visible
from compdist.render.words import byte_size
from compdist.results.pairs import CacheInfo


def draw(info: CacheInfo, console: Console) -> None:
    console.print(f"Folder   {visible(info.path)}", soft_wrap=True)
    console.print(f"Entries  {info.entries:,} ({byte_size(info.size)} of at most {byte_size(info.limit)})")
    console.print(f"Indexes  {info.indexes:,} ({byte_size(info.index_size)})")
