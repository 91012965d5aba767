"""Text files that came with the assignment, and that only some kept beside their code. They join the base.

The rule is that for files of code. But where many write a text of their own, under whatever name, a text that stands in
its place is a copied report.
"""

from collections.abc import Iterator
from dataclasses import replace

from compdist.detect.boilerplate import majority
from compdist.detect.code.parameters import PARAMETERS, CodeParameters
from compdist.detect.code.versions import Edits, Version, file_versions
from compdist.model.notes import Note
from compdist.model.plan import ComparisonPlan
from compdist.model.tokens import Streams

_NAMED_FILES = 6


def with_given_text(
    plan: ComparisonPlan, parameters: CodeParameters = PARAMETERS
) -> tuple[ComparisonPlan, tuple[str, ...]]:
    """The plan with such files added to its base, and a notice of that."""
    given = sorted(_given(plan, parameters), key=lambda version: version.file.digest)
    if not given:
        return plan, ()
    names = sorted({min(version.holders.values()) for version in given})
    listing = ", ".join(names[:_NAMED_FILES]) + (f" and {more} more" if (more := len(names[_NAMED_FILES:])) else "")
    notice = Note(
        f"Text files that several submissions keep unedited beside their own code were taken as given: {listing}. "
        "If they came with the assignment, --base with a clean copy settles it.",
        names=names[:_NAMED_FILES],
    )
    return replace(plan, base=Streams.join([plan.base, *(version.streams for version in given)])), (notice,)


def _given(plan: ComparisonPlan, parameters: CodeParameters) -> Iterator[Version]:
    programmers = plan.holds("code")
    if (programmers & plan.holds("prose")).sum() < parameters.keepers:
        return
    texts, count = _held_versions(plan, "prose"), int(programmers.sum())
    supplied = {tokens.forms.tobytes() for tokens in plan.base.prose.files()}
    # What most hold is boilerplate already.
    candidates = {
        text
        for text in texts
        if parameters.keepers <= len(text.holders) <= majority(count) and text.tokens.forms.tobytes() not in supplied
    }
    if not candidates:
        return
    edits = Edits(texts, plan.base.prose, parameters)
    independent = edits.independent() | Edits(_held_versions(plan, "code"), plan.base.code, parameters).independent()
    for text, keepers in edits.unedited(independent):
        if text in candidates:
            writers = {at for at, words in edits.work.items() if words >= parameters.report_share * len(text.tokens)}
            is_asked_for = len(writers) > parameters.editors_share * (count - len(writers))
            if edits.is_kept(text, independent & writers if is_asked_for else independent, keepers):
                yield text


def _held_versions(plan: ComparisonPlan, stream: str) -> list[Version]:
    versions = file_versions(plan, stream)
    for at, submission in enumerate(plan.submissions):
        for file, version in zip(submission.files, versions[at], strict=True):
            if version:
                version.holders[at] = file.name
    return list(dict.fromkeys(version for own in versions for version in own if version))
