"""A class in several languages. The idioms and boilerplate of one language are rare only to the others.

So the submissions in one language are scored among themselves, and the whole class scores only pairs across languages.
"""

from collections import Counter
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from compdist.detect.boilerplate import majority
from compdist.detect.code.detector import CodeDetector
from compdist.detect.code.parameters import PARAMETERS, CodeParameters
from compdist.detect.protocol import ParallelMap
from compdist.model.notes import Note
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
        writers = _writers(plan, parameters)
        most = parameters.main_language_share * sum(map(len, writers.values()))
        apart = {name: some for name, some in writers.items() if 1 < len(some) < most and some[0] < plan.subjects}
        self._labels = np.full(len(plan.submissions), _NONE, np.int32)
        for label, members in enumerate(apart.values()):
            self._labels[members] = label
        self._whole = CodeDetector(plan, parallel, parameters, scored_apart=self._labels if apart else None)
        self._languages: list[_Language] = []
        for name, members in apart.items():
            subjects = sum(at < plan.subjects for at in members)
            own = replace(plan, submissions=[plan.submissions[at] for at in members], subjects=subjects)
            usual = self._whole.usual_addition() if len(members) <= majority(int(plan.holds("code").sum())) else 0
            detector = CodeDetector(own, parallel, parameters, usual_addition=usual)
            self._languages.append(_Language(name, np.array(members, np.int32), detector))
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

    def discounted_comments(self, submission: int) -> Mask:
        detector, submissions = self._detector_of(submission)
        return detector.discounted_comments(*submissions)

    def notices(self, flags: Ints) -> list[str]:
        notices = list(self._whole.notices(flags * (self._labels == _NONE)))
        for name, members, detector in self._languages:
            notices += [Note(f"{name}: {one}", names=Note(one).names) for one in detector.notices(flags[members])]
        return notices

    def _detector_of(self, *submissions: int) -> tuple[CodeDetector, list[int]]:
        """The detector that scores these submissions, and their indexes in its plan."""
        label, *others = set(self._labels[list(submissions)].tolist())
        if others or label == _NONE:
            return self._whole, list(submissions)
        language = self._languages[label]
        return language.detector, language.members.searchsorted(submissions).tolist()


def _writers(plan: ComparisonPlan, parameters: CodeParameters) -> dict[str, list[int]]:
    """The submissions by language. One in several languages goes with the one that most of the class also uses."""
    used: dict[int, list[str]] = {}
    for at, submission in enumerate(plan.submissions):
        if code := submission.streams.code:
            tokens: Counter[str] = Counter()
            for file, (start, end) in zip(submission.files, pairwise([*code.cuts, len(code)]), strict=True):
                name = file.language.partition(" and ")[0]
                tokens[_READ_ALIKE.get(name, name)] += end - start
            used[at] = [name for name, count in tokens.items() if count >= parameters.used_share * max(tokens.values())]
    users = Counter(name for names in used.values() for name in names)
    writers: dict[str, list[int]] = {}
    for at, names in used.items():
        writers.setdefault(max(names, key=lambda name: (users[name], name)), []).append(at)
    return writers
