"""What `refit.py` needs for `--meaning`, with the default model."""

from pathlib import Path

import leads_fit
from fitting import Problem

from compdist.analysis.meaning import SentenceModel
from compdist.detect.meaning.detector import MeaningDetector
from compdist.detect.meaning.parameters import DEFAULTS, MeaningParameters
from compdist.detect.protocol import serial_map
from compdist.model.settings import Settings
from compdist.runtime.runtime import Runtime


def run(task: leads_fit.Task, parameters: MeaningParameters) -> leads_fit.Outcome:
    return leads_fit.outcome(task, MeaningDetector(task.plan, Settings(), serial_map, parameters))


def problem(folder: Path) -> Problem:
    tasks = leads_fit.honest(folder)
    for name in "reworded", "translated":
        tasks[name] = list(leads_fit.checks(folder / name))
        tasks[f"{name} pairs"] = list(leads_fit.checks(folder / name, alone=True))
    with Runtime() as runtime:
        model = SentenceModel(runtime, Settings())
        for name, own in tasks.items():
            plans = model.with_neighbours([task.plan for task in own])
            tasks[name] = [task._replace(plan=plan) for task, plan in zip(own, plans, strict=True)]
    return Problem(
        parameters=DEFAULTS,
        tasks=tasks,
        run=run,
        figures=leads_fit.figures,
        objective=leads_fit.objective,
        candidates={
            "cut": (0.6, 0.8),
            "least_chance": (0.35, 0.5),
            "row_cost": (0.05, 0.2),
            "length_cost": (0.2, 0.4),
            "smallness_cost": (0.2, 0.8),
        },
        rules={
            "versions of the source": {"versions_gap": 1},
            "the discount for verbatim sentences": {"verbatim_discount": 0},
            "the cost of length": {"length_cost": 0},
            "the cost of a small collection": {"smallness_cost": 0},
        },
    )
