"""Spare versions of a file that the class edits: `heap_textbook.c` or `heap-old.c` beside a student's own `heap.c`.

Students keep examples from the course or a book so. What lies only in such files is a lead, and never a flag.
"""

import os
import re
from collections import Counter
from collections.abc import Container
from typing import NamedTuple

import numpy as np

from compdist.detect.boilerplate import majority
from compdist.detect.code.collection import CodeCollection
from compdist.detect.code.columns import TokenColumns
from compdist.detect.code.parameters import CodeParameters
from compdist.detect.code.runs import RunIndex
from compdist.detect.code.views import OUTLINE_RUN
from compdist.model.plan import ComparisonPlan
from compdist.model.submissions import TokenizedSubmission
from compdist.model.tokens import Ints, Mask

_VARIANT = re.compile(r"(?<=.)[-_. (\d]")  # what may follow the name of the file that it is a version of


class Spare(NamedTuple):
    """For each token."""

    tokens: Mask  # it lies in a spare file
    only_kept: Mask  # and is neither in its holder's other files too, nor taken from the answer of one other


def in_spare_files(
    plan: ComparisonPlan, collection: CodeCollection, discounted: Mask, parameters: CodeParameters
) -> Spare:
    tokens, holders = collection.code.tokens, Counter(collection.file_names)
    count, files = int(collection.present.sum()), len(collection.file_names)
    asked_for = np.array([*(holders[name] > parameters.spare_share * count for name in collection.file_names), False])
    originals = _originals(plan, collection, asked_for, {name for name in holders if holders[name] > majority(count)})
    if not originals:
        return Spare(*np.zeros((2, len(discounted)), np.bool_))
    file_of = np.minimum(tokens.files, files)  # the base counts as one more
    work, is_spare = np.bincount(file_of, ~discounted, files + 1), np.zeros(files + 1, np.bool_)
    # Where the original is hardly begun, the other file is the answer.
    is_spare[list(originals)] = work[list(originals.values())] >= parameters.independent_tokens
    spare = is_spare[file_of] & ~discounted

    def found_elsewhere(columns: TokenColumns, places: Ints | slice, length: int) -> tuple[Mask, Mask]:
        """The tokens that their holder's other files or only one other's answer have, and the copied files."""
        runs, inside = RunIndex(columns, columns.bindings(), length), spare[places]
        held = runs.ids.astype(np.int64) << 32 | columns.submissions
        own, taken = np.zeros((2, len(inside)), np.bool_)
        own[inside] = np.isin(held[inside], held[~inside])
        rare = inside & ~own & (runs.holders(np.append(collection.distinct, np.int32(1))) <= 2)
        taken[rare] = np.isin(runs.ids[rare], runs.ids[asked_for[file_of[places]]])
        sizes, copied = (np.bincount(file_of[places], mask, files + 1) for mask in (inside, runs.covered(taken)))
        return runs.covered(own | taken), copied > parameters.taken_share * sizes

    in_answers, is_copy = found_elsewhere(tokens, slice(None), parameters.renamed.run)
    _, is_disguised = found_elsewhere(collection.code.outline.tokens, collection.code.outline.places, OUTLINE_RUN)
    spare &= ~(is_copy | is_disguised)[file_of]
    return Spare(spare, spare & ~in_answers)


def _originals(plan: ComparisonPlan, collection: CodeCollection, asked_for: Mask, usual: set[str]) -> dict[int, int]:
    """For each file that few hand in and that its program does not use, the usual file that it is named after."""
    originals, first = dict[int, int](), 0
    for submission in plan.submissions:
        names = {collection.file_names[at]: at for at in range(first, first + len(submission.files))}
        first += len(submission.files)
        variants = {}
        for name, at in names.items() if len(names) > 1 else ():
            stem, suffix = os.path.splitext(name)
            for found in () if asked_for[at] else _VARIANT.finditer(stem):
                if (original := stem[: found.start()] + suffix) in names and original in usual:
                    variants[name] = at, names[original]
        if variants:
            program = _program(submission, variants)
            originals.update(pair for name, pair in variants.items() if os.path.splitext(name)[0] not in program)
    return originals


def _program(submission: TokenizedSubmission, left_out: Container[str]) -> str:
    """The code of all other files, without comments: a comment that names a file does not use it."""
    parts: list[str] = []
    for file, code in zip(submission.files, submission.streams.code.files(), strict=True):
        if file.name not in left_out:
            text = file.document.text
            parts += (text[start:end] for start, end in zip(code.starts.tolist(), code.ends.tolist(), strict=True))
    return "".join(parts)
