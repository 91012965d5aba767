"""`compdist matrix`."""

from typing import Annotated

import compdist
from compdist.cli.delivery import Delivery
from compdist.cli.options import JUDGING, OUTPUT, Compressor, Exclude, Include, PageOutput, Running, argument, option
from compdist.model.settings import CompressorName, Measure


def matrix(
    paths: Annotated[list[str], argument("PATH...", "Files of any kind, or folders of them.")],
    *,
    include: Include = None,
    exclude: Exclude = None,
    measure: Annotated[
        Measure, option("--measure", metavar="NAME", panel=JUDGING, help="ncd (default), cdm, fcd or prdc.")
    ] = Measure.NCD,
    compressor: Compressor = None,
    raw: Annotated[
        bool, option("--raw/--tokens", panel=JUDGING, help="Measure the files' bytes (default), or their tokens.")
    ] = True,
    tree: Annotated[bool, option("--tree", panel=OUTPUT, help="Build the tree, and write it as Newick.")] = False,
    output: PageOutput,
    running: Running,
) -> int:
    """Measure the distances between files, and build their tree."""
    with Delivery(output, paths) as delivery:
        result = compdist.matrix(
            paths,
            measure=measure,
            compressor=compressor or CompressorName.ZSTD,
            tree=tree or delivery.needs_texts,
            raw=raw,
            exclude=exclude or (),
            include=include or (),
            **delivery.running(running),
        )
        return delivery.deliver(result)
