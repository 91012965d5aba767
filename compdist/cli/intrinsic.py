"""`compdist intrinsic`."""

from typing import Annotated

import compdist
from compdist.cli.delivery import Delivery
from compdist.cli.options import JUDGING, Exclude, Include, Language, Running, VerdictOutput, argument, option
from compdist.model.settings import IntrinsicMeasure


def intrinsic(
    paths: Annotated[list[str], argument("FILE...", "The documents, or folders of them; - is standard input.")],
    *,
    include: Include = None,
    exclude: Exclude = None,
    language: Language = None,
    measure: Annotated[
        IntrinsicMeasure, option("--measure", metavar="NAME", panel=JUDGING, help="phrases (default), ncd, cdm or fcd.")
    ] = IntrinsicMeasure.PHRASES,
    window: Annotated[
        int | None, option("--window", metavar="N", panel=JUDGING, help="Characters in a window. Default: 250 to 1000.")
    ] = None,
    step: Annotated[
        int | None, option("--step", metavar="N", panel=JUDGING, help="Move it by N. Default: a quarter of it.")
    ] = None,
    output: VerdictOutput,
    running: Running,
) -> int:
    """Find passages that do not fit their own document."""
    with Delivery(output, paths) as delivery:
        result = compdist.intrinsic(
            paths,
            measure=measure,
            window=window,
            step=step,
            language=language,
            exclude=exclude or (),
            include=include or (),
            texts=delivery.needs_readings,
            **delivery.running(running),
        )
        return delivery.deliver(result)
