"""`compdist classify`."""

from typing import Annotated

import compdist
from compdist.cli.delivery import Delivery
from compdist.cli.options import INPUT, Exclude, Include, Output, Running, argument, option


def classify(
    paths: Annotated[list[str], argument("FILE...", "The files to classify, or folders of them; - is standard input.")],
    *,
    classes: Annotated[
        str, option("--classes", metavar="DIR", panel=INPUT, help="Each subfolder holds the examples of one class.")
    ],
    include: Include = None,
    exclude: Exclude = None,
    raw: Annotated[bool, option("--raw", panel=INPUT, help="Measure the files' bytes, not their text.")] = False,
    output: Output,
    running: Running,
) -> int:
    """Name the nearest author, language or topic of each file."""
    with Delivery(output, paths, classes) as delivery:
        options = delivery.running(running)
        return delivery.deliver(
            compdist.classify(paths, classes=classes, raw=raw, exclude=exclude or (), include=include or (), **options)
        )
