"""`compdist check`."""

from typing import Annotated

import compdist
from compdist.cli.authors import ForAuthors, files_for_authors
from compdist.cli.delivery import Delivery
from compdist.cli.options import INPUT, ByWhat, Comparing, Roster, Running, VerdictOutput, argument, option
from compdist.model.errors import CompdistError


def check(
    suspects: Annotated[list[str], argument("SUSPECT...", "Files, folders or archives; - is standard input.")],
    *,
    against: Annotated[
        list[str], option("--against", metavar="PATH", panel=INPUT, help="The collection to search. Repeatable.")
    ],
    by: ByWhat = None,
    roster: Roster = None,
    for_authors: ForAuthors = None,
    comparing: Comparing,
    output: VerdictOutput,
    running: Running,
) -> int:
    """Find the sources of each suspect in a collection."""
    if for_authors and output.get("anonymize"):
        raise CompdistError("--for-authors names the sources, so it cannot go with --anonymize")
    with Delivery(output, suspects, against, roster, comparing.get("base"), comparing.get("allow")) as delivery:
        options = delivery.comparing(comparing, running) | ({"passages": True, "texts": True} if for_authors else {})
        result = compdist.check(suspects, against=against, by=by, roster=roster, **options)
        more = files_for_authors(for_authors, result, comparing.get("allow"), running) if for_authors else {}
        return delivery.deliver(result, more=more)
