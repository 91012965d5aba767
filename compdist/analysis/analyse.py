"""The stages that every comparison goes through."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from compdist.analysis.explain import Findings, explain
from compdist.analysis.pooling import Fitted, fit_together, pools
from compdist.analysis.score import Block, Scorer, blocks_of, measured_blocks
from compdist.analysis.select import Contenders, contenders, select
from compdist.analysis.verdict import apply_verdicts
from compdist.detect.boilerplate import with_boilerplate
from compdist.detect.given_text import with_given_text
from compdist.detect.protocol import ParallelMap, serial_map
from compdist.model.plan import ComparisonPlan
from compdist.model.settings import Measure, Settings
from compdist.runtime.runtime import Runtime

# Rough costs, which only decide how work is shared out.
_SECONDS_PER_PLAN = 2e-3
_SECONDS_PER_TOKEN = 5e-7
_SECONDS_PER_PAIR = 5e-8


class Analysis(NamedTuple):
    plan: ComparisonPlan
    findings: Findings


class Scored(NamedTuple):
    scorer: Scorer
    blocks: Iterable[Contenders]  # pairs pass through in blocks, so that memory does not grow with their number
    notices: Sequence[str]


class _Task(NamedTuple):
    plan: ComparisonPlan
    measured: Iterable[Block] | None
    fitted: Fitted | None = None


def analyse(runtime: Runtime, plans: Sequence[ComparisonPlan], settings: Settings) -> list[Analysis]:
    """One plan is shared out among the cores; of several, each gets one core. A dry run compares nothing."""
    if settings.dry_run or not plans:
        return []
    plans = with_meaning(runtime, plans, settings)
    measured = [
        None if settings.measure == Measure.SHARED else measured_blocks(runtime, plan, settings) for plan in plans
    ]
    findings: dict[int, Findings] = {}
    for pool in pools(plans):
        fitted = fit_together([plans[at] for at in pool], settings, runtime.spread)
        tasks = [_Task(plans[at], measured[at], own) for at, own in zip(pool, fitted, strict=True)]
        found = map(partial(_analyse, settings, serial_map), tasks)
        findings.update(zip(pool, runtime.reported(found, "Comparing", len(pool)), strict=True))

    rest = [at for at in range(len(plans)) if at not in findings]
    if len(rest) == 1:
        findings[rest[0]] = _analyse(settings, runtime.spread, _Task(plans[rest[0]], measured[rest[0]]))
    elif rest:
        tasks = [_Task(plans[at], (blocks := measured[at]) and list(blocks)) for at in rest]
        tokens = sum(submission.streams.size for task in tasks for submission in task.plan.submissions)
        seconds = len(tasks) * _SECONDS_PER_PLAN + tokens * _SECONDS_PER_TOKEN
        done = runtime.map(partial(_analyse, settings, serial_map), tasks, stage="Comparing", seconds=seconds)
        findings.update(zip(rest, done, strict=True))
    return [Analysis(plan, findings[at]) for at, plan in enumerate(plans)]


def with_meaning(runtime: Runtime, plans: Sequence[ComparisonPlan], settings: Settings) -> Sequence[ComparisonPlan]:
    """Under --meaning, with the neighbours of their sentences."""
    if not settings.meaning or plans[0].neighbours:  # a check has searched its whole collection for them
        return plans
    from compdist.analysis.meaning import SentenceModel

    return SentenceModel(runtime, settings).with_neighbours(plans)


def _analyse(settings: Settings, parallel: ParallelMap, task: _Task) -> Findings:
    scorer, blocks, notices = score_plan(task.plan, settings, parallel, task.measured, task.fitted)
    return explain(scorer, select(blocks, scorer.plan, settings), notices, settings, parallel)


def score_plan(
    plan: ComparisonPlan,
    settings: Settings,
    parallel: ParallelMap,
    measured: Iterable[Block] | None,
    fitted: Fitted | None = None,
) -> Scored:
    plan, on_boilerplate = with_boilerplate(plan)
    plan, on_files = with_given_text(plan)
    scorer = Scorer(plan, settings, parallel, fitted or {})

    def best_of(block: Block) -> Contenders:
        return contenders(apply_verdicts(scorer.score(block), settings), plan, settings)

    seconds = plan.pair_count * _SECONDS_PER_PAIR
    kept = parallel(best_of, blocks_of(plan), seconds) if measured is None else map(best_of, measured)
    return Scored(scorer, kept, (*on_boilerplate, *on_files))
