"""How many submissions must hold a text for it to be boilerplate, and the boilerplate that no one detector can see.

A detector sees code or prose. To it, a README or a notebook's instructions that nobody has touched make a class of
identical essays, and only the differing code beside them shows that they were given. So too a script beside essays.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from compdist.detect.code.parameters import PARAMETERS, CodeParameters
from compdist.measure.masks import covered
from compdist.measure.ngrams import ngrams
from compdist.model.plan import ComparisonPlan
from compdist.model.tokens import Mask, Tokens

# So few may be a ring, even where they are most of the class. What more of them hold was given to them.
LARGEST_SMALL_RING = 6
_SAMPLED = 100  # submissions


def majority(submissions: int) -> int:
    """What more than this many hold is boilerplate, unless they may be a ring."""
    return submissions // 2


def largest_ring(submissions: int) -> int:
    """In the smallest classes, two thirds."""
    return min(LARGEST_SMALL_RING, -(-2 * submissions // 3))


class _CommonRuns(NamedTuple):
    texts: Sequence[Tokens]
    common: Sequence[Mask]  # of each text, for each run
    parameters: CodeParameters

    def untouched(self) -> list[int]:
        return [
            at for at, runs in enumerate(self.common) if len(runs) and runs.mean() >= self.parameters.untouched_share
        ]

    def are_own(self, submissions: Sequence[int]) -> bool:
        """Most of these submissions have text that is not common."""
        return 2 * sum(int((~self.common[at]).sum()) >= self.parameters.own_runs for at in submissions) > len(
            submissions
        )

    def boilerplate(self, submissions: Sequence[int]) -> Tokens:
        """The common part of the submission that has most of it."""
        fullest = max(submissions, key=lambda at: np.count_nonzero(self.common[at]))
        text = self.texts[fullest]
        return Tokens(
            text.table.compress(
                covered(np.flatnonzero(self.common[fullest]), self.parameters.given_run, len(text)), axis=1
            )
        )


def with_boilerplate(
    plan: ComparisonPlan, parameters: CodeParameters = PARAMETERS
) -> tuple[ComparisonPlan, tuple[str, ...]]:
    """The plan with what was given added to its base, and a notice of that."""
    submissions = [one.streams for one in plan.submissions[:: len(plan.submissions) // _SAMPLED + 1]]
    if sum(bool(submission.code and submission.prose) for submission in submissions) <= 2:
        return plan, ()
    # A handful with one README were given it; a handful with one program may have copied it.
    code = _common_runs([submission.code for submission in submissions], LARGEST_SMALL_RING, parameters)
    prose = _common_runs([submission.prose for submission in submissions], largest_ring(len(submissions)), parameters)
    base, notices = plan.base, []
    if (holders := prose.untouched()) and code.are_own(holders):
        notices += [] if base.prose else ["Text that most submissions hold beside their own code is taken as given."]
        base = replace(base, prose=Tokens.join([base.prose, prose.boilerplate(holders)]))
    if (holders := code.untouched()) and prose.are_own(holders):
        notices += [] if base.code else ["Code that most submissions hold beside their own text is taken as given."]
        base = replace(base, code=Tokens.join([base.code, code.boilerplate(holders)]))
    return replace(plan, base=base), tuple(notices)


def _common_runs(texts: Sequence[Tokens], ring: int, parameters: CodeParameters) -> _CommonRuns:
    runs = [ngrams(text.forms, parameters.given_run) for text in texts]
    held = np.sort(np.concatenate([np.unique(own) for own in runs]))
    # Some will have deleted the file, so it is enough that most of those who have any hold it.
    most = max(majority(sum(map(bool, texts))), ring)
    return _CommonRuns(
        texts, [held.searchsorted(own, "right") - held.searchsorted(own) > most for own in runs], parameters
    )
