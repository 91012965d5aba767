"""`compdist report`."""

from typing import Annotated, Any

import compdist
from compdist.cli.delivery import Delivery
from compdist.cli.options import INPUT, Running, VerdictOutput, argument, option


def report(
    results: Annotated[list[str], argument("RESULT...", "Results saved with --json; - is standard input.")],
    *,
    pair: Annotated[
        tuple[str, str] | None,
        option("--pair", metavar="A B", panel=INPUT, help="Write the dossier of these two, and of nobody else."),
    ] = None,
    group: Annotated[
        str | None,
        option("--group", metavar="ID", panel=INPUT, help="Write the dossier of a group, by its number or a member."),
    ] = None,
    root: Annotated[
        str | None, option("--root", metavar="DIR", panel=INPUT, help="The folder in which the run was made.")
    ] = None,
    output: VerdictOutput,
    running: Running,
) -> int:
    """Draw a saved result again, or a dossier from it.

    Given several results, show the pairs that are flagged in more than one.
    """
    with Delivery(output, results) as delivery:
        options = delivery.running(running)
        if not output.get("anonymize") or (pair is None and group is None):
            return delivery.deliver(compdist.report(results, pair=pair, group=group, root=root, **options))
        from compdist.privacy.dossier import cut_down
        from compdist.results.members import members_of

        # An anonymized dossier has the pseudonyms of its class.
        whole: Any = compdist.report(results, root=root, **options)
        whole = whole.term if len(results) > 1 else whole
        return delivery.deliver(cut_down(whole, members_of(whole, pair, group)), whole)
