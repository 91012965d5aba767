"""Programs that were handed in compiled, without the source that could be compared."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from compdist.collect import kinds
from compdist.collect.nodes import Node
from compdist.model.formats import format_of
from compdist.model.inputs import File, Reason, Skipped, Submission, suffix_of

_MODULES = ("pyc", "pyo", "class", "o", "beam")  # each is made from one source file, and named after it
_PROGRAMS = ("exe", "jar", "war", "apk", "dll", "so", "dylib", "wasm")
_DECLARED = rb"\b(?:class|interface|enum|record|object|trait)\s+(\w+)"
_FEW, _FEW_SHARE = 3, 0.25  # a file that more submissions than both hold was handed out


def without_source(binaries: Sequence[Node], files: Sequence[File]) -> set[str]:
    """Their paths, if they may be much of the work. Builds also leave a few files whose source was renamed."""
    compiled = [node for node in binaries if suffix_of(node.name) in (*_MODULES, *_PROGRAMS)]
    if not compiled:
        return set()
    sources = [file for file in files if _may_be_source(os.path.basename(file.path))]
    if not sources:
        return {node.path for node in compiled}
    modules = [node for node in compiled if suffix_of(node.name) in _MODULES]
    known = {_module(os.path.basename(file.path)) for file in sources}
    if any(_module(node.name) not in known for node in modules):
        known |= {name.decode().lower() for file in sources for name in re.findall(_DECLARED, file.data)}
    orphans = [node for node in modules if _module(node.name) not in known]
    is_much = 2 * sum(node.size for node in orphans) > sum(len(file.data) for file in sources)
    return {node.path for node in orphans} if is_much else set()


def without_handed_out(submissions: Sequence[Submission]) -> list[Submission]:
    """Compiled files that many have beside their own source are the teacher's, and routine."""
    names = [{os.path.basename(file.path) for file in _compiled_beside_source(one)} for one in submissions]
    counts, few = Counter(name for own in names for name in own), max(_FEW, _FEW_SHARE * len(submissions))
    kept = []
    for submission, own in zip(submissions, names, strict=True):
        if own:
            given = {one for one in _compiled_beside_source(submission) if counts[os.path.basename(one.path)] > few}
            skipped = (Skipped(one.path, Reason.BINARY) if one in given else one for one in submission.skipped)
            submission = replace(submission, skipped=tuple(skipped))
        kept.append(submission)
    return kept


def _compiled_beside_source(submission: Submission) -> list[Skipped]:
    compiled = [one for one in submission.skipped if one.reason == Reason.COMPILED]
    has_source = compiled and any(_may_be_source(os.path.basename(file.path)) for file in submission.files)
    return compiled if has_source else []


def _may_be_source(name: str) -> bool:
    is_writing = format_of(name) or suffix_of(name) == "txt" or kinds.is_packaging(name)
    return not is_writing or suffix_of(name) in ("ipynb", "html")


def _module(name: str) -> str:
    """Of "Shop.java", "Shop$1.class", "ShopKt.class" and "shop.cpython-311.pyc" alike."""
    return re.split(r"(?:Kt)?[.$]", name)[0].lower()
