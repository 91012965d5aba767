"""What `refit.py` fits and ablates of the code detector. `code_accuracy.py` describes the sets."""

import random
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import fitting
import numpy as np
from code_accuracy import SETS, WHOLE_CLASSES, labels_of, ranking

from compdist.analysis.corpus import load_class
from compdist.analysis.options import prepare
from compdist.detect.code.languages import PerLanguageDetector
from compdist.detect.code.parameters import PARAMETERS, CodeParameters
from compdist.detect.protocol import serial_map
from compdist.model.plan import AllPairs
from compdist.model.settings import Settings
from compdist.model.submissions import TokenizedSubmission

COPY, HONEST, UNKNOWN = 1, 0, -1
_RANKED = 10_000  # pairs of a task
_HONEST_CLASS, _OTHER_TASK, _SAMPLES = 40, 6, 4

CANDIDATES = {"margin": (0.42, 0.5), "lead_margin": (0.16, 0.2), "ring_weight": (0.5, 0.9)}
RULES = {
    "deep views alone": {"deep_agreement": 2},
    "ring support": {"ring_weight": 0},
    "outliers": {"outlier_level": 0},
}


class Task(NamedTuple):
    submissions: Sequence[TokenizedSubmission]
    labels: np.ndarray  # [a, b]

    def among(self, members: Sequence[int]) -> "Task":
        return Task([self.submissions[at] for at in members], self.labels[np.ix_(members, members)])


class Outcome(NamedTuple):
    """Of the labelled pairs that are copies, raised or near the top."""

    scores: np.ndarray
    copies: np.ndarray
    flagged: np.ndarray
    leads: np.ndarray
    students: int


def load(task: Path, unlabelled: int) -> Task:
    settings, runtime = prepare({})
    with runtime:
        submissions = load_class(runtime, [str(task / "files")], [], None, None, settings).submissions
    places = {submission.id: at for at, submission in enumerate(submissions)}
    labels = np.full((len(places), len(places)), unlabelled, np.int8)
    for pair, copied in labels_of(task).items():
        if pair <= places.keys():
            a, b = (places[name] for name in pair)
            labels[a, b] = labels[b, a] = copied
    return Task(submissions, labels)


def judge(task: Task, parameters: CodeParameters) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The score of each pair [a, b] with a < b, whether it is flagged, and whether it is a lead."""
    count = len(task.submissions)
    detector = PerLanguageDetector(AllPairs(task.submissions, subjects=count), Settings(), serial_map, parameters)
    found, judged = detector.score(np.arange(count, dtype=np.int32)), ~detector.too_short & ~detector.base_only
    pairs = np.triu(judged & judged[:, None], 1)
    flagged = pairs & (found.bits > found.chance_bits)
    return found.score, flagged, pairs & ~flagged & (found.lead > 0)


def run(task: Task, parameters: CodeParameters) -> Outcome:
    labelled = np.triu(task.labels != UNKNOWN, 1)
    scores, flagged, leads = (values[labelled] for values in judge(task, parameters))
    copies = task.labels[labelled] == COPY
    kept = copies | flagged | leads | (scores >= np.sort(scores)[-_RANKED:][0])
    return Outcome(scores[kept], copies[kept], flagged[kept], leads[kept], len(task.submissions))


def figures(outcomes: Mapping[str, Sequence[Outcome]]) -> fitting.Figures:
    found = {}
    for name, tasks in outcomes.items():
        scores, copies, flagged, leads = map(np.concatenate, zip(*(task[:-1] for task in tasks), strict=True))
        students = sum(task.students for task in tasks)
        if not copies.any():
            own = {
                "with a flag": fmean(task.flagged.any() for task in tasks),
                "leads a student": leads.sum() / students,
            }
        else:
            own = {"flagged": flagged[copies].mean(), "found": (flagged | leads)[copies].mean()}
            if name in SETS:
                ranked = [task[:2] for task in tasks] if name in WHOLE_CLASSES else [(scores, copies)]
                own["AP"] = fmean(ranking([*zip(x.tolist(), y.tolist(), strict=True)])[0] for x, y in ranked)
            if name in (*WHOLE_CLASSES, "partial"):
                own["other flags a student"] = (flagged & ~copies).sum() / students
                own["leads a student"] = leads.sum() / students
            else:
                own["precision"] = copies[flagged].mean() if flagged.any() else 1
        found |= {f"{name} {figure}": float(value) for figure, value in own.items()}
    return found


def objective(found: fitting.Figures) -> float:
    return fmean(value for name, value in found.items() if name.endswith("AP"))


def honest_classes(classes: Sequence[Task]) -> dict[str, list[Task]]:
    """Samples of those whom neither a label nor a flag involves; and some of them with a few from another task."""
    rng, samples = random.Random(0), []
    for task in classes:
        involved = (task.labels == COPY) | judge(task, PARAMETERS)[1]
        pool = np.flatnonzero(~involved.any(0) & ~involved.any(1)).tolist()
        if len(pool) >= _HONEST_CLASS:
            samples += [task.among(rng.sample(pool, _HONEST_CLASS)) for _ in range(_SAMPLES)]
    honest = np.full((_HONEST_CLASS + _OTHER_TASK,) * 2, HONEST)
    mixed = [
        Task([*sample.submissions, *samples[at - _SAMPLES].submissions[:_OTHER_TASK]], honest)
        for at, sample in enumerate(samples)
    ]
    return {"honest classes": samples, "honest classes on two tasks": mixed[::2]}


def problem(folder: Path) -> fitting.Problem:
    tasks = {
        name: [
            load(task, HONEST if name in (*WHOLE_CLASSES, "partial") else UNKNOWN)
            for task in sorted((folder / name).iterdir())
        ]
        for name in (*SETS, "partial")
    }
    tasks |= honest_classes(tasks["classes"])
    return fitting.Problem(PARAMETERS, tasks, run, figures, objective, CANDIDATES, RULES)
