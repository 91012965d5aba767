"""`compdist course`."""

from typing import Annotated

import compdist
from compdist.cli.delivery import Delivery
from compdist.cli.options import ByWhat, Comparing, Roster, Running, VerdictOutput, argument


def course(
    folder: Annotated[str, argument("FOLDER", "It holds one folder, archive or LMS export for each assignment.")],
    *,
    by: ByWhat = None,
    roster: Roster = None,
    comparing: Comparing,
    output: VerdictOutput,
    running: Running,
) -> int:
    """Scan every assignment of a term, and find the pairs that are close again and again."""
    with Delivery(output, folder, roster, comparing.get("base"), comparing.get("allow")) as delivery:
        options = delivery.comparing(comparing, running, shows_text=delivery.needs_texts)
        if not delivery.needs_readings:
            options["passages"] = "none"  # its table shows neither passages nor shares
        return delivery.deliver(compdist.course(folder, by=by, roster=roster, **options))
