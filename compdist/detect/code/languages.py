"""A class in several languages. The idioms and boilerplate of one language are rare only to the others.

So the submissions in one language are scored among themselves, and the whole class scores only pairs across languages.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from compdist.detect.code.detector import CodeDetector
from compdist.detect.code.parameters import PARAMETERS, CodeParameters
from compdist.detect.protocol import ParallelMap
from compdist.model.plan import ComparisonPlan
from compdist.model.scores import Match, PairScores
from compdist.model.settings import Settings
from compdist.model.tokens import Ints, Mask
from compdist.model.verdicts import Verdict

_READ_ALIKE = {"C++": "C", "TypeScript": "JavaScript"}
_NONE = -1


class _Language(NamedTuple):
    name: str
    members: Ints
    detector: CodeDetector


class PerLanguageDetector:
    base_only_note = Verdict.STARTER_ONLY.value

    def __init__(
        self, plan: ComparisonPlan, settings: Settings, parallel: ParallelMap, parameters: CodeParameters = PARAMETERS
    ) -> None:
        names = {at: one.language for at, one in enumerate(plan.submissions) if one.streams.code}
        writers: dict[str, list[int]] = {}
        for at, name in names.items():
            writers.setdefault(_READ_ALIKE.get(name, name), []).append(at)
        self._languages: list[_Language] = []
        self._labels = np.full(len(plan.submissions), _NONE, np.int32)
        for members in writers.values():
            if 1 < len(members) < parameters.main_language_share * len(names) and members[0] < plan.subjects:
                subjects = sum(at < plan.subjects for at in members)
                own = replace(plan, submissions=[plan.submissions[at] for at in members], subjects=subjects)
                self._labels[members] = len(self._languages)
                self._languages.append(
                    _Language(names[members[0]], np.array(members, np.int32), CodeDetector(own, parallel, parameters))
                )
        self._whole = CodeDetector(plan, parallel, parameters, scored_apart=self._labels if self._languages else None)
        self.too_short, self.base_only = self._whole.too_short.copy(), self._whole.base_only.copy()
        for language in self._languages:
            self.too_short[language.members] = language.detector.too_short
            self.base_only[language.members] = language.detector.base_only

    def score(self, rows: Ints) -> PairScores:
        scores = self._whole.score(rows)
        for label, (_, members, detector) in enumerate(self._languages):
            if len(lines := np.flatnonzero(self._labels[rows] == label)):
                inside = members.searchsorted(rows[lines]).astype(np.int32)
                for whole, own in zip(scores, detector.score(inside), strict=True):
                    whole[np.ix_(lines, members[inside[0] :] - rows[0])] = own
        return scores

    def locate(self, a: int, b: int) -> list[Match]:
        detector, submissions = self._detector_of(a, b)
        return detector.locate(*submissions)

    def discounted(self, submission: int) -> Mask:
        detector, submissions = self._detector_of(submission)
        return detector.discounted(*submissions)

    def notices(self, flags: Ints) -> list[str]:
        notices = list(self._whole.notices(flags * (self._labels == _NONE)))
        for name, members, detector in self._languages:
            notices += [f"{name}: {notice}" for notice in detector.notices(flags[members])]
        return notices

    def _detector_of(self, *submissions: int) -> tuple[CodeDetector, list[int]]:
        """The detector that scores these submissions, and their indexes in its plan."""
        label, *others = set(self._labels[list(submissions)].tolist())
        if others or label == _NONE:
            return self._whole, list(submissions)
        language = self._languages[label]
        return language.detector, language.members.searchsorted(submissions).tolist()
