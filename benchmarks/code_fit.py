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
_HONEST_CLASS, _OTHER_TASK = 40, 6  # submissions

CANDIDATES = {
    "smaller_side": (0.8, 0.95),
    "ring_weight": (0.5, 0.9),
    "level_allowance": (1, 1.6),
    "margin": (0.3, 0.4),
    "margin_growth": (0.1, 0.2),
    "margin_power": (0.6, 0.8),
}
RULES = {
    "deep views alone": {"deep_agreement": 2},
    "ring support": {"ring_weight": 0},
    "outliers": {"outlier_level": 0},
    "the smallest margin": {"smallest_margin": 0},
    "near-identical pairs": {"near_identical": 1},
}


class Task(NamedTuple):
    submissions: Sequence[TokenizedSubmission]
    labels: np.ndarray  # [a, b]

    def among(self, members: Sequence[int]) -> "Task":
        return Task([self.submissions[at] for at in members], self.labels[np.ix_(members, members)])


class Outcome(NamedTuple):
    """Of the labelled pairs that are copies, flagged or near the top."""

    scores: np.ndarray
    copies: np.ndarray
    flagged: np.ndarray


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


def judge(task: Task, parameters: CodeParameters) -> tuple[np.ndarray, np.ndarray]:
    """The score of each pair [a, b] with a < b, and whether it is flagged."""
    count = len(task.submissions)
    detector = PerLanguageDetector(AllPairs(task.submissions, subjects=count), Settings(), serial_map, parameters)
    found, judged = detector.score(np.arange(count, dtype=np.int32)), ~detector.too_short & ~detector.base_only
    return found.score, np.triu((found.bits > found.chance_bits) & judged & judged[:, None], 1)


def run(task: Task, parameters: CodeParameters) -> Outcome:
    labelled = np.triu(task.labels != UNKNOWN, 1)
    scores, flagged = (values[labelled] for values in judge(task, parameters))
    copies = task.labels[labelled] == COPY
    kept = copies | flagged | (scores >= np.sort(scores)[-_RANKED:][0])
    return Outcome(scores[kept], copies[kept], flagged[kept])


def figures(outcomes: Mapping[str, Sequence[Outcome]]) -> fitting.Figures:
    found = {}
    for name, tasks in outcomes.items():
        pooled = Outcome(*map(np.concatenate, zip(*tasks, strict=True)))
        if not pooled.copies.any():
            found[f"{name} with a flag"] = fmean(task.flagged.any() for task in tasks)
            continue
        ranked = tasks if name in WHOLE_CLASSES else [pooled]
        found[f"{name} AP"] = fmean(ranking([*zip(one.scores, one.copies, strict=True)])[0] for one in ranked)
        found[f"{name} F1"] = 2 * (pooled.flagged & pooled.copies).sum() / (pooled.flagged.sum() + pooled.copies.sum())
    return found


def objective(found: fitting.Figures) -> float:
    return fmean(-value if name.endswith("with a flag") else value for name, value in found.items())


def honest_classes(classes: Sequence[Task]) -> dict[str, list[Task]]:
    """Samples of those whom neither a label nor a flag involves; and each sample with a few from another task."""
    rng, samples = random.Random(0), []
    for task in classes:
        involved = (task.labels == COPY) | judge(task, PARAMETERS)[1]
        pool = np.flatnonzero(~involved.any(0) & ~involved.any(1)).tolist()
        if len(pool) >= _HONEST_CLASS:
            samples.append(task.among(rng.sample(pool, _HONEST_CLASS)))
    honest = np.full((_HONEST_CLASS + _OTHER_TASK,) * 2, HONEST)
    mixed = [
        Task([*sample.submissions, *other.submissions[:_OTHER_TASK]], honest)
        for sample, other in zip(samples, samples[1:] + samples[:1], strict=True)
    ]
    return {"honest classes": samples, "honest classes on two tasks": mixed}


def problem(folder: Path) -> fitting.Problem:
    tasks = {
        name: [load(task, HONEST if name in WHOLE_CLASSES else UNKNOWN) for task in sorted((folder / name).iterdir())]
        for name in SETS
    }
    tasks |= honest_classes(tasks["classes"])
    return fitting.Problem(PARAMETERS, tasks, run, figures, objective, CANDIDATES, RULES)
