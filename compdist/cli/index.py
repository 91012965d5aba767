"""`compdist index`."""

from typing import Annotated

import compdist
from compdist.cli.delivery import Delivery
from compdist.cli.options import Exclude, Include, Language, Meaning, Model, Output, Running, argument


def index(
    paths: Annotated[list[str], argument("PATH...", "The collections that will be given to check --against.")],
    *,
    include: Include = None,
    exclude: Exclude = None,
    language: Language = None,
    meaning: Meaning = False,
    model: Model = None,
    output: Output,
    running: Running,
) -> int:
    """Index a large collection ahead of its first check."""
    with Delivery(output, paths) as delivery:
        options = delivery.running(running)
        return delivery.deliver(
            compdist.index(
                paths,
                exclude=exclude or (),
                include=include or (),
                language=language,
                meaning=meaning,
                model=model,
                **options,
            )
        )
