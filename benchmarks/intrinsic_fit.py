"""What `refit.py` needs for `intrinsic`: the set `intrinsic`, and documents spliced from `pan13/sources`.

The feature weights are a logistic regression of "this stretch is exactly a foreign passage". It learns from half of
the spliced hosts, and all figures come from the other half.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np
from fitting import Figures, Problem
from prose_accuracy import pan_measures
from scipy.optimize import minimize
from scipy.special import expit
from splicing import splice

from compdist.detect.intrinsic import features
from compdist.detect.intrinsic.detector import examine
from compdist.detect.intrinsic.parameters import DEFAULTS, FeatureWeights, IntrinsicParameters
from compdist.detect.intrinsic.parts import RunningText
from compdist.detect.intrinsic.sentences import running_prose
from compdist.detect.intrinsic.stretches import Stretches
from compdist.model.settings import IntrinsicMeasure
from compdist.normalize.prose.tokenizer import tokenize_prose

Spans = list[tuple[int, int]]
Task = list[tuple[str, Spans]]  # texts that must stay in one fold, each with its foreign passages

SEEDS = 3
HIT, MISS = 0.8, 0.6  # of the overlap with a passage over the union; stretches in between teach nothing
DRAWN = 30  # about so many of a document's other stretches, by their prior
RIDGE = 150  # the features overlap, and weights that offset each other would not carry over to other texts


class Example(NamedTuple):
    stretches: Stretches
    matrix: np.ndarray
    overlaps: np.ndarray


def examples(folder: Path) -> Iterator[Example]:
    for one in (one for seed in range(SEEDS) for one in splice(folder, held_out=False, seed=seed)):
        for text, passages in ((one.mixed, one.passages), (one.clean, [])):
            words = tokenize_prose(text)
            prose = RunningText(text, words, running_prose(text, words))
            if len(parts := list(prose.parts(DEFAULTS.part_letters))) != 1 or not len(
                (stretches := Stretches.of(parts[0], DEFAULTS)).prior
            ):
                continue
            starts, ends = prose.sentences.starts[stretches.firsts], prose.sentences.ends[stretches.lasts - 1]
            overlaps = np.zeros(len(starts))
            for start, end in passages:
                own = (ends.clip(max=end) - starts.clip(min=start)) / (ends.clip(min=end) - starts.clip(max=start))
                overlaps = np.maximum(overlaps, np.where(own == own.max(), own, own.clip(max=HIT)))
            yield Example(
                stretches, features.feature_matrix(parts[0], stretches, DEFAULTS).astype(np.float32), overlaps
            )


def regress(found: list[Example], weights: np.ndarray) -> np.ndarray:
    """The features' weights and then the two costs. The weights so far say how uneven each document is."""
    chance = np.random.default_rng(0)
    rows, offsets, hits = [], [], []
    for stretches, matrix, overlaps in found:
        drawn = np.minimum(DRAWN * stretches.prior + 0.002, 1)
        kept = (overlaps > HIT) | (overlaps < MISS) & (chance.random(len(drawn)) < drawn)
        costs = np.c_[np.ones(len(drawn)), np.log(stretches.lasts - stretches.firsts)]
        rows.append(
            np.c_[matrix / features.unevenness(stretches, matrix @ weights, DEFAULTS.usual_spread), -costs][kept]
        )
        offsets.append(np.log(stretches.prior / drawn)[kept])
        hits.append(overlaps[kept] > HIT)
    design, offset, hit = map(np.concatenate, (rows, offsets, hits))
    ridge = np.r_[RIDGE * design[:, : len(weights)].var(axis=0), 0, 0]

    def loss(trial: np.ndarray) -> tuple[float, np.ndarray]:
        odds = design @ trial + offset
        value = np.logaddexp(0, odds).sum() - odds @ hit + ridge @ trial**2 / 2
        return value, design.T @ (expit(odds) - hit) + ridge * trial

    return minimize(loss, np.zeros(design.shape[1]), jac=True).x


def run(task: Task, parameters: IntrinsicParameters) -> list[tuple[Spans, Spans]]:
    found = (examine(text, tokenize_prose(text), IntrinsicMeasure.PHRASES, None, None, parameters) for text, _ in task)
    return [
        (true, [(passage.start, passage.end) for passage in one.passages])
        for (_, true), one in zip(task, found, strict=True)
    ]


def figures(outcomes: Mapping[str, Sequence[list[tuple[Spans, Spans]]]]) -> Figures:
    result = {}
    for name, tasks in outcomes.items():
        documents = [document for task in tasks for document in task]
        mixed = {(name, str(at)): document for at, document in enumerate(documents) if document[0]}
        true, found = (
            {key: [(range(*span),) * 2 for span in one[side]] for key, one in mixed.items()} for side in (0, 1)
        )
        result[f"{name} plagdet"] = pan_measures(true, found, mixed)["plagdet"]
        result[f"{name} clean flagged"] = fmean(bool(found) for true, found in documents if not true)
    return result


def problem(folder: Path) -> Problem:
    learnt = list(examples(folder / "pan13/sources"))
    first = regress(learnt, np.zeros(len(DEFAULTS.weights)))
    *weights, passage_cost, length_cost = regress(learnt, first[:-2]).round(1).tolist()
    truth = json.loads((folder / "intrinsic/truth.json").read_bytes())
    labelled = [((folder / "intrinsic/files" / name).read_bytes().decode(), spans) for name, spans in truth.items()]
    mixed, clean = ([one for one in labelled if bool(one[1]) is kind] for kind in (True, False))
    spliced = splice(folder / "pan13/sources", held_out=True)
    return Problem(
        DEFAULTS,
        {
            "intrinsic": [list(pair) for pair in zip(mixed, clean, strict=True)],
            "spliced": [[(one.mixed, one.passages), (one.clean, [])] for one in spliced],
        },
        run,
        figures,
        lambda figures: fmean(value if "plagdet" in name else -value / 2 for name, value in figures.items()),
        {
            "weights": [FeatureWeights(*weights)],
            "passage_cost": [passage_cost],
            "length_cost": [length_cost],
            "length_exponent": [0.2, 0.4],
            "usual_letters": [300, 550],
            "least_log_odds": [-1.5, -0.5],
            "least_chance": [0.1, 0.2],
        },
        {
            "the layout prior": {"layout_shares": (0, 0, 0, 1)},
            "smoothing": {"smoothing_letters": 1},
        },
    )
