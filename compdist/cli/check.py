"""`compdist check`."""

from typing import Annotated

import compdist
from compdist.cli.delivery import Delivery
from compdist.cli.options import INPUT, ByWhat, Comparing, Roster, Running, VerdictOutput, argument, option


def check(
    suspects: Annotated[list[str], argument("SUSPECT...", "Files, folders or archives; - is standard input.")],
    *,
    against: Annotated[
        list[str], option("--against", metavar="PATH", panel=INPUT, help="The collection to search. Repeatable.")
    ],
    by: ByWhat = None,
    roster: Roster = None,
    comparing: Comparing,
    output: VerdictOutput,
    running: Running,
) -> int:
    """Find the sources of each suspect in a collection."""
    with Delivery(output, suspects, against, roster, comparing.get("base"), comparing.get("allow")) as delivery:
        options = delivery.comparing(comparing, running)
        return delivery.deliver(compdist.check(suspects, against=against, by=by, roster=roster, **options))
