"""Accuracy on code: on labelled sets, and on disguised copies of the installed standard library.

A set is a folder of tasks. A task has `files/`, and `labels.csv` with the columns a, b and label (1 for a copy).
"""

import ast
import csv
import math
import random
import sysconfig
import tempfile
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from statistics import fmean, median

from disguises import DISGUISES, Files, disguised

import compdist

Names = frozenset[str]

SETS = ("classes", "conplag", "soco", "irplag", "deadcode", "refactored", "rewritten")
WHOLE_CLASSES = ("classes", "soco")  # in these, a pair without a label is no copy
_LISTED = 10_000
_CLASS_SIZE, _COPIES = 40, 20
_LINES = {"up to 80 lines": (25, 80), "up to 1,500 lines": (100, 1500)}  # the fewest statements, and the most lines
_SAMPLE_SIZES, _SAMPLES = (2, 5, 15, 40), 15


def ranking(scored: list[tuple[float, bool]]) -> tuple[float, float]:
    """Average precision and the area under the ROC curve. Tied scores count as one threshold."""
    positives = sum(label for _, label in scored)
    negatives = len(scored) - positives
    hits = misses = 0
    precision = area = 0.0
    for _, tied in groupby(sorted(scored, reverse=True), lambda row: row[0]):
        labels = [label for _, label in tied]
        good, bad = sum(labels), len(labels) - sum(labels)
        area += good * (negatives - misses - bad / 2)
        hits, misses = hits + good, misses + bad
        precision += good * hits / (hits + misses)
    return precision / positives, area / positives / negatives


def labels_of(task: Path) -> dict[Names, bool]:
    with (task / "labels.csv").open(newline="", encoding="utf-8") as file:
        return {frozenset((row["a"], row["b"])): row["label"] == "1" for row in csv.DictReader(file)}


def labelled_set(folder: Path) -> str:
    tasks, flags, copies, leads = [], [], 0, 0
    for task in sorted(folder.iterdir()):
        labels, result = labels_of(task), compdist.scan(task / "files", top=_LISTED, passages=False)
        found = {frozenset((pair.a, pair.b)): pair for pair in result.pairs}
        judged = labels.keys() | found.keys() if folder.name in WHOLE_CLASSES else labels.keys()
        scored = [(found[pair].score if pair in found else -math.inf, labels.get(pair, False)) for pair in judged]
        if folder.name in WHOLE_CLASSES:
            scored += [(-math.inf, False)] * (result.total_pairs - len(scored))
        tasks.append(scored)
        flags += [labels.get(pair, False) for pair in judged if pair in found and found[pair].flagged]
        leads += sum(copied and pair in found and found[pair].lead for pair, copied in labels.items())
        copies += sum(labels.values())
    rankings = map(ranking, tasks if folder.name in WHOLE_CLASSES else [[row for task in tasks for row in task]])
    precision, area = map(fmean, zip(*rankings, strict=True))
    hits = sum(flags)
    return (
        f"AP {precision:.3f}, AUC {area:.3f}; {len(flags)} flags: precision {hits / max(len(flags), 1):.2f}, "
        f"recall {hits / copies:.2f}, with leads {(hits + leads) / copies:.2f}"
    )


def planted_functions(folder: Path) -> str:
    """Each labelled pair is a student who was given one function of a classmate."""
    planted, others, students = [], 0, 0
    for task in sorted(folder.iterdir()):
        labels, result = labels_of(task), compdist.scan(task / "files", passages=False)
        found = {frozenset((pair.a, pair.b)): pair for pair in result.pairs}
        planted += [(pair in found and found[pair].flagged, pair in found and found[pair].lead) for pair in labels]
        others += sum(pair.flagged for names, pair in found.items() if names not in labels)
        students += len(result.submissions)
    flagged, leads = map(fmean, zip(*planted, strict=True))
    return f"recall {flagged:.2f}, with leads {flagged + leads:.2f}; {others / students:.2f} other flags a student"


def honest_samples(folder: Path) -> Iterator[str]:
    """Small classes, drawn from the students whom neither the labels nor a scan of the whole class involve."""
    rng, pools = random.Random(0), []
    for task in sorted(folder.iterdir()):
        groups = compdist.scan(task / "files", passages=False).groups
        involved = set().union(*groups, *(pair for pair, copied in labels_of(task).items() if copied))
        pools.append([path for path in sorted((task / "files").iterdir()) if path.name not in involved])
    for size in _SAMPLE_SIZES:
        samples = [rng.sample(pool, size) for pool in pools if len(pool) >= size for _ in range(_SAMPLES)]
        results = [compdist.scan(sample, passages=False) for sample in samples]
        flags = [result.total_flagged for result in results]
        yield (
            f"{size} students: {sum(map(bool, flags))} of {len(flags)} classes have a flag, "
            f"{sum(flags)} of {len(flags) * math.comb(size, 2)} pairs; "
            f"{fmean(result.total_leads for result in results):.1f} leads a class"
        )


def _library(fewest: int, most: int) -> list[str]:
    """From each module of the standard library, its first run of definitions that has this many lines."""
    sources = []
    for path in sorted(Path(sysconfig.get_path("stdlib")).glob("[a-z]*.py")):
        source = path.read_text(encoding="utf-8")
        lines, chosen = source.splitlines(keepends=True), ""
        for node in ast.parse(source).body:
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                longer = chosen + "".join(lines[node.lineno - 1 : node.end_lineno])
                chosen = longer if longer.count("\n") <= most else chosen
        if sum(isinstance(node, ast.stmt) for node in ast.walk(ast.parse(chosen))) >= fewest:
            sources.append(chosen)
    return sources


def _scan(works: dict[str, Files]) -> compdist.Result:
    with tempfile.TemporaryDirectory() as folder:
        for name, files in works.items():
            Path(folder, name).mkdir()
            for file, text in files.items():
                Path(folder, name, file).write_text(text, encoding="utf-8")
        return compdist.scan(folder, by="folder", top=0, passages=False, no_cache=True)


def disguised_library(fewest: int, most: int) -> Iterator[str]:
    """Each disguise comes on top of renaming, in a class in which half of the works have one copy."""
    rng = random.Random(0)
    sources = _library(fewest, most)
    rng.shuffle(sources)
    originals, paddings = sources[:_CLASS_SIZE], sources[_CLASS_SIZE:]
    for name, disguises in {**{name: ["renamed", name] for name in DISGUISES}, "all at once": DISGUISES}.items():
        works = {f"{at}": {"main.py": source} for at, source in enumerate(originals)}
        for at in range(_COPIES):
            works[f"{at}-copy"] = disguised(originals[at], disguises, paddings[at], rng)
        pairs = _scan(works).pairs
        copies = [pair for pair in pairs if pair.b == f"{pair.a}-copy"]
        found, leads = sum(pair.flagged for pair in copies), sum(pair.lead for pair in copies)
        yield (
            f"{name}: {found} of {_COPIES} flagged, {leads} leads, "
            f"median score {median(pair.score for pair in copies):.2f}; "
            f"{sum(pair.flagged for pair in pairs) - found} other flags"
        )


def main(folder: Path | None) -> None:
    for name in SETS:
        if folder and (folder / name).is_dir():
            print(f"{name}: {labelled_set(folder / name)}", flush=True)
    if folder and (folder / "partial").is_dir():
        print(f"partial: {planted_functions(folder / 'partial')}", flush=True)
    if folder and (folder / "classes").is_dir():
        print("Honest classes", *honest_samples(folder / "classes"), sep="\n  ", flush=True)
    for name, lines in _LINES.items():
        print(f"Disguised standard library, {name}", *disguised_library(*lines), sep="\n  ", flush=True)
