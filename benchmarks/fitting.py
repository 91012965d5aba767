"""Fit a detector's parameters to labelled tasks, validate the fit, and show what each rule buys."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

Figures = dict[str, float]

_FOLDS = 2
_LEAST_GAIN = 0.001  # of the objective; a smaller gain is noise, and moves no parameter
_SHOWN_CHANGE = 0.0005


@dataclass(frozen=True)
class Problem:
    parameters: Any  # the detector's frozen record, as it stands
    tasks: Mapping[str, Sequence[Any]]  # by set
    run: Callable[[Any, Any], Any]  # (task, parameters) -> a small outcome
    figures: Callable[[Mapping[str, Sequence[Any]]], Figures]  # from the outcomes, by set
    objective: Callable[[Figures], float]  # higher is better
    candidates: Mapping[str, Sequence[Any]]  # the values to try for each fitted parameter
    rules: Mapping[str, Mapping[str, Any]]  # for each special rule, the values that switch it off
    _outcomes: dict[Any, dict[str, list[Any]]] = field(default_factory=dict)

    def measure(self, parameters: Any, folds: Sequence[int] = range(_FOLDS)) -> Figures:
        """The figures on some folds. A set with too few tasks to split is in every fold."""
        if parameters not in self._outcomes:
            self._outcomes[parameters] = {
                name: [self.run(task, parameters) for task in tasks] for name, tasks in self.tasks.items()
            }
        return self.figures(
            {
                name: [one for at, one in enumerate(outcomes) if at % _FOLDS in folds or len(outcomes) < _FOLDS]
                for name, outcomes in self._outcomes[parameters].items()
            }
        )


def fit(problem: Problem, folds: Sequence[int] = range(_FOLDS)) -> Any:
    """One pass of coordinate ascent from the present values."""
    best = problem.parameters
    for name, values in problem.candidates.items():
        trials = [best, *(replace(best, **{name: value}) for value in values)]
        merits = [problem.objective(problem.measure(trial, folds)) for trial in trials]
        if max(merits) > merits[0] + _LEAST_GAIN:
            best = trials[merits.index(max(merits))]
    return best


def show_figures(problem: Problem) -> None:
    figures = problem.measure(problem.parameters)
    print(f"Present parameters: objective {problem.objective(figures):.3f}")
    print(*(f"  {name} {value:.3f}" for name, value in figures.items()), sep="\n", flush=True)


def show_ablation(problem: Problem) -> None:
    present = problem.measure(problem.parameters)
    for rule, values in problem.rules.items():
        without = problem.measure(replace(problem.parameters, **values))
        print(f"Without {rule}: {_differences(present, without)}", flush=True)


def show_fit(problem: Problem) -> None:
    for left_out in range(_FOLDS):
        fitted = fit(problem, [fold for fold in range(_FOLDS) if fold != left_out])
        before, after = (problem.measure(parameters, [left_out]) for parameters in (problem.parameters, fitted))
        print(f"Fitted without fold {left_out + 1}: {_moves(problem, fitted)}")
        print(f"  on that fold: objective {problem.objective(before):.3f} -> {problem.objective(after):.3f}")
        print(f"  {_differences(before, after)}", flush=True)
    fitted = fit(problem)
    print(f"Fitted on all tasks: {_moves(problem, fitted)}")
    print(f"  {_differences(problem.measure(problem.parameters), problem.measure(fitted))}")


def _moves(problem: Problem, fitted: Any) -> str:
    values = ((name, getattr(problem.parameters, name), getattr(fitted, name)) for name in problem.candidates)
    return ", ".join(f"{name} {old} -> {new}" for name, old, new in values if new != old) or "no parameter moves"


def _differences(before: Figures, after: Figures) -> str:
    changed = (name for name in before if abs(after[name] - before[name]) >= _SHOWN_CHANGE)
    return ", ".join(f"{name} {before[name]:.3f} -> {after[name]:.3f}" for name in changed) or "no figure changes"
