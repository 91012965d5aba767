"""The stages that every comparison goes through."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from compdist.analysis.explain import Findings, explain
from compdist.analysis.score import Block, Scorer, blocks_of, measured_blocks
from compdist.analysis.select import Contenders, contenders, select
from compdist.analysis.verdict import apply_verdicts
from compdist.detect.boilerplate import with_boilerplate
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


def analyse(runtime: Runtime, plans: Sequence[ComparisonPlan], settings: Settings) -> list[Analysis]:
    """One plan is shared out among the cores; of several, each gets one core. A dry run compares nothing."""
    if settings.dry_run or not plans:
        return []
    measured = [
        None if settings.measure == Measure.SHARED else measured_blocks(runtime, plan, settings) for plan in plans
    ]
    if len(plans) == 1:
        return [Analysis(plans[0], _analyse(settings, runtime.spread, (plans[0], measured[0])))]
    tasks = [(plan, blocks and list(blocks)) for plan, blocks in zip(plans, measured, strict=True)]
    tokens = sum(submission.streams.size for plan in plans for submission in plan.submissions)
    seconds = len(plans) * _SECONDS_PER_PLAN + tokens * _SECONDS_PER_TOKEN
    findings = runtime.map(partial(_analyse, settings, serial_map), tasks, stage="Comparing", seconds=seconds)
    return [Analysis(*both) for both in zip(plans, findings, strict=True)]


def _analyse(
    settings: Settings, parallel: ParallelMap, task: tuple[ComparisonPlan, Iterable[Block] | None]
) -> Findings:
    scorer, blocks, notices = score_plan(task[0], settings, parallel, task[1])
    return explain(scorer, select(blocks, scorer.plan, settings), notices, settings, parallel)


def score_plan(
    plan: ComparisonPlan, settings: Settings, parallel: ParallelMap, measured: Iterable[Block] | None
) -> Scored:
    plan, notices = with_boilerplate(plan)
    scorer = Scorer(plan, settings, parallel)

    def best_of(block: Block) -> Contenders:
        return contenders(apply_verdicts(scorer.score(block), settings), plan, settings)

    seconds = plan.pair_count * _SECONDS_PER_PAIR
    kept = parallel(best_of, blocks_of(plan), seconds) if measured is None else map(best_of, measured)
    return Scored(scorer, kept, notices)
