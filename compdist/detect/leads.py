"""What the detectors that give only leads have in common."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from compdist.detect.prose.boilerplate import readmes
from compdist.detect.prose.sections import in_sections
from compdist.model.plan import ComparisonPlan
from compdist.model.prose import uncounted_marks
from compdist.model.scores import Match, PairScores
from compdist.model.settings import Settings
from compdist.model.submissions import TokenizedSubmission
from compdist.model.tokens import Ints, Mask
from compdist.model.verdicts import LeadReason


class Lead(NamedTuple):
    """A stretch of the subject that follows the source. In a class, either may come first."""

    subject: int
    source: int
    bits: float
    chance_bits: float  # what it had to pass
    matches: list[Match]  # with the subject as `a`


def running_text(submission: TokenizedSubmission, settings: Settings) -> Mask:
    """For each token of its prose: it is not quoted, paratext, in a skipped section or in the README of a program."""
    counted: Mask = submission.streams.prose.marks & uncounted_marks(settings.count_quotes) == 0
    for start, end in readmes(submission):  # they all retell the task and the same steps to set it up
        counted[start:end] = False
    return counted & ~in_sections(submission, settings.skip_section) if settings.skip_section else counted


class LeadDetector:
    """A detector of prose that finds all its leads when it is fitted."""

    base_only_note = ""

    def __init__(self, plan: ComparisonPlan, settings: Settings, reason: LeadReason, leads: Iterable[Lead]) -> None:
        self._reason = reason
        self.too_short = self.base_only = np.zeros(len(plan.submissions), np.bool_)
        self._sizes = [len(prose) for prose in plan.tokens("prose")]
        # By a and then b: the clearest lead of the pair, with the passages of the others that overlap none of its own.
        self._leads: dict[int, dict[int, Lead]] = {}
        for lead in sorted(leads, key=lambda lead: -lead.bits / lead.chance_bits):
            if sum(match.a_end - match.a_start for match in lead.matches) < (settings.min_match or 0):
                continue
            a, b = sorted((lead.subject, lead.source))
            clearest = self._leads.setdefault(a, {}).setdefault(b, lead._replace(matches=[]))
            matches = lead.matches if lead.subject == a else map(Match.swapped, lead.matches)
            clearest.matches.extend([new for new in matches if not any(_overlap(new, old) for old in clearest.matches)])

    def score(self, rows: Ints) -> PairScores:
        first = int(rows[0])
        score, bits, chance, share_a, share_b = np.zeros((5, len(rows), len(self._sizes) - first), np.float32)
        reasons = np.zeros(score.shape, np.int8)
        for line, a in enumerate(rows.tolist()):
            for b, lead in self._leads.get(a, {}).items():
                cell = line, b - first
                reasons[cell], bits[cell], chance[cell] = self._reason.code, lead.bits, lead.chance_bits
                share_a[cell] = sum(match.a_end - match.a_start for match in lead.matches) / self._sizes[a]
                share_b[cell] = sum(match.b_end - match.b_start for match in lead.matches) / self._sizes[b]
        return PairScores(score, bits, chance, share_a, share_b, reasons)

    def locate(self, a: int, b: int) -> list[Match]:
        return self._leads[a][b].matches

    def discounted(self, submission: int) -> Mask:
        return np.zeros(self._sizes[submission], np.bool_)

    def notices(self, flags: Ints) -> Sequence[str]:
        return ()


def _overlap(x: Match, y: Match) -> bool:
    return (x.a_start < y.a_end and y.a_start < x.a_end) or (x.b_start < y.b_end and y.b_start < x.b_end)
