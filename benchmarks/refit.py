"""Refit the detectors' parameters, validate on tasks that were left out, and show what each special rule buys.

It prints the values, and changes no file. Take a value into `parameters.py` only if the left-out tasks gain too.
"""

import argparse
import importlib
from pathlib import Path

import fitting

# The module `<detector>_fit` has `problem(folder) -> fitting.Problem`, or a `main(folder)` with a method of its own.
DETECTORS = ("code", "prose", "reworded", "meaning", "intrinsic")
STEPS = {"figures": fitting.show_figures, "ablation": fitting.show_ablation, "fit": fitting.show_fit}


def refit(folder: Path, detector: str, steps: list[str]) -> None:
    module = importlib.import_module(f"{detector}_fit")
    if not hasattr(module, "problem"):
        module.main(folder)
        return
    problem = module.problem(folder)
    for step in steps:
        STEPS[step](problem)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds one folder for each labelled set")
    parser.add_argument("detector", nargs="?", choices=DETECTORS, help="default: all")
    parser.add_argument("--only", choices=STEPS, help="do just this step")
    arguments = parser.parse_args()
    for detector in [arguments.detector] if arguments.detector else DETECTORS:
        print(f"== {detector}", flush=True)
        refit(arguments.folder, detector, [arguments.only] if arguments.only else list(STEPS))
