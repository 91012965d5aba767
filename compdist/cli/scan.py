"""`compdist scan`."""

from typing import Annotated

import compdist
from compdist.cli.delivery import Delivery
from compdist.cli.options import INPUT, ByWhat, Comparing, Roster, Running, VerdictOutput, argument, option


def scan(
    paths: Annotated[list[str], argument("PATH...", "Folders, archives or LMS exports that hold the submissions.")],
    *,
    against: Annotated[
        list[str] | None,
        option("--against", metavar="PATH", panel=INPUT, help="Also compare with past years. Repeatable."),
    ] = None,
    by: ByWhat = None,
    roster: Roster = None,
    comparing: Comparing,
    output: VerdictOutput,
    running: Running,
) -> int:
    """Compare all submissions of a class with each other."""
    with Delivery(output, paths, against, roster, comparing.get("base"), comparing.get("allow")) as delivery:
        options = delivery.comparing(comparing, running)
        return delivery.deliver(compdist.scan(paths, against=against or (), by=by, roster=roster, **options))
