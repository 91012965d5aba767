"""What `refit.py` needs for both detectors that give only leads: their labelled sets, and the figures on them.

`reworded` and `translated` have `suspects/`, `sources/` and `labels.csv`. `essays` has a folder for each class of
honest essays, and `papers` has published papers in `collection/` and `manuscripts/`.
"""

import csv
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np
from fitting import Figures
from prose_fit import load

from compdist.detect.leads import LeadDetector
from compdist.detect.prose.detector import ProseDetector
from compdist.detect.protocol import serial_map
from compdist.model.plan import AllPairs, ComparisonPlan, OneAgainstMany
from compdist.model.settings import Settings

MOST_HONEST, MOST_PAPERS = 0.01, 0.2  # shares with a lead, beyond which the objective falls fast


class Task(NamedTuple):
    plan: ComparisonPlan
    flagged: np.ndarray  # [subjects, submissions], by the prose detector
    source: int | None  # the true one of a suspect


class Outcome(NamedTuple):
    found: bool | None  # None if all is honest
    raised: float  # the share of the subjects that are in a lead


def task(plan: ComparisonPlan, source: int | None = None) -> Task:
    scores = ProseDetector(plan, Settings(), serial_map).score(np.arange(plan.subjects, dtype=np.int32))
    return Task(plan, scores.bits > scores.chance_bits, source)


def checks(folder: Path, alone: bool = False) -> Iterator[Task]:
    """Each suspect against all the sources. If `alone`, against its own or else against one of them."""
    paths = sorted((folder / "sources").iterdir())
    with (folder / "labels.csv").open(encoding="utf-8") as labels:
        rows = sorted(csv.DictReader(labels), key=lambda row: row["kind"])  # so that each fold has every kind
    for at, row in enumerate(rows):
        source = folder / "sources" / row["b"] if row["label"] == "1" else None
        against = [source or paths[at % len(paths)]] if alone else paths
        plan = OneAgainstMany([load(folder / "suspects" / row["a"]), *map(load, against)])
        yield task(plan, against.index(source) + 1 if source else None)


def honest(folder: Path) -> dict[str, list[Task]]:
    papers = [load(path) for path in sorted(folder.glob("papers/*/*.pdf"))]
    classes = [[load(path) for path in sorted(one.iterdir())] for one in sorted((folder / "essays").iterdir())]
    return {
        "papers": [task(OneAgainstMany([one, *(other for other in papers if other is not one)])) for one in papers],
        "essays": [task(AllPairs(part, subjects=len(part))) for one in classes for part in (one[:50], one[50:100])],
    }


def outcome(task: Task, detector: LeadDetector) -> Outcome:
    """A flag of the prose detector counts as found, and hides a lead."""
    leads, flags = detector.score(np.arange(task.plan.subjects, dtype=np.int32)).lead > 0, task.flagged
    raised = np.unique(np.nonzero(leads & ~flags))
    found = None if task.source is None else bool((leads | flags)[0, task.source])
    return Outcome(found, np.count_nonzero(raised < task.plan.subjects) / task.plan.subjects)


def figures(outcomes: Mapping[str, Sequence[Outcome]]) -> Figures:
    result = {}
    for name, own in outcomes.items():
        if found := [one.found for one in own if one.found is not None]:
            result[f"{name} found"] = fmean(found)
        result[f"{name} raised"] = fmean(one.raised for one in own if one.found is None)
    return result


def objective(figures: Figures) -> float:
    found = fmean(value for name, value in figures.items() if name.endswith("found"))
    honest = fmean(value for name, value in figures.items() if name.endswith("raised") and name != "papers raised")
    return found - honest - 3 * max(honest - MOST_HONEST, 0) - max(figures["papers raised"] - MOST_PAPERS, 0)
