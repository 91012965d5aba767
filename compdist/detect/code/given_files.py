"""Files that came with the assignment or from a library. They join the base, once each, and are not compared.

A file is given if it is in the base, if most of the class holds it, or if those who hold a file of its name leave it
unedited while they do their own work elsewhere. The last finds other editions of the starter code.
"""

import hashlib
import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from compdist.detect.boilerplate import LARGEST_SMALL_RING, majority
from compdist.detect.code.columns import TokenColumns
from compdist.detect.code.parameters import CodeParameters
from compdist.detect.code.runs import RunIndex
from compdist.measure.shared import median
from compdist.model.plan import ComparisonPlan
from compdist.model.submissions import TokenizedFile
from compdist.model.tokens import Ints, Streams, Tokens

_LICENCE = re.compile(r"copyright\b|licen[cs]e\b|SPDX-", re.IGNORECASE)
_HEADER = 1500  # characters


@dataclass(eq=False)
class _Version:
    """The files that have the same tokens."""

    file: TokenizedFile
    streams: Streams
    shape: bytes  # the same for versions that differ only in names
    holders: dict[int, str] = field(default_factory=dict)  # the distinct submissions, each with its name for the file


class GivenFiles:
    def __init__(self, plan: ComparisonPlan, parameters: CodeParameters) -> None:
        self._plan, self._parameters = plan, parameters
        self._versions = _versions(plan)
        self.order = np.array(plan.content_order(), np.int32)
        self.representatives = self._representatives()
        for at in sorted(set(self.representatives.tolist())):
            for file, version in zip(plan.submissions[at].files, self._versions[at], strict=True):
                if version:
                    version.holders[at] = os.path.basename(file.path)

        versions = dict.fromkeys(version for own in self._versions for version in own if version)
        in_base = {tokens.forms.tobytes() for tokens in plan.base.code.files()}
        supplied = {version for version in versions if in_base and version.streams.code.forms.tobytes() in in_base}
        most = max(majority(len({at for version in versions for at in version.holders})), LARGEST_SMALL_RING)
        inferred = [version for version in versions if version not in supplied and len(version.holders) > most]
        self._given = {*supplied, *inferred}
        if any(len(own) > 1 for own in self._versions):
            inferred += self._unedited([version for version in versions if version.holders])
        self._given.update(inferred)
        self.base = Streams.join([plan.base, *(version.streams for version in dict.fromkeys(inferred))])
        # By file name, the submissions that hold a given file which the base lacks.
        self.inferred: dict[str, set[int]] = defaultdict(set)
        for version in inferred:
            for at, name in version.holders.items():
                self.inferred[name].add(at)

    def rest(self, submission: int) -> Streams:
        """A submission with its given files emptied."""
        streams, given = self._plan.submissions[submission].streams, self.of(submission)
        if not any(given):
            return streams
        files = zip(streams.code.files(), streams.comments.files(), given, strict=True)
        return Streams.join([Streams() if is_given else Streams(code, comments) for code, comments, is_given in files])

    def of(self, submission: int) -> list[bool]:
        """For each file of a submission: it is given."""
        return [version in self._given for version in self._versions[submission]]

    def _representatives(self) -> Ints:
        """For each submission, the one that stands for all that differ from it only in names and layout."""
        chosen: dict[frozenset[bytes], int] = {}
        representatives = np.empty(len(self.order), np.int32)
        for at in sorted(self.order.tolist(), key=lambda at: at >= self._plan.subjects):
            shapes = frozenset(version.shape for version in self._versions[at] if version)
            representatives[at] = chosen.setdefault(shapes, at)
        return representatives

    def _unedited(self, versions: Sequence[_Version]) -> Iterator[_Version]:
        parameters = self._parameters
        own, added, known = _counts(versions, self._plan.base.code, parameters)
        work: Counter[int] = Counter()
        for version in versions:
            work.update(dict.fromkeys(version.holders, own[version]))
        enough = max(parameters.independent_share * median(np.array([0, *work.values()])), parameters.edit_tokens)
        edited = {one for one in versions if added[one] > min(parameters.edit_tokens, len(one.streams.code) / 4)}
        # By file name, how many who have work of their own edit it, and how many do not.
        editors, keepers = Counter[str](), Counter[str]()
        for version in versions:
            names = [name for at, name in version.holders.items() if work[at] >= enough]
            (editors if version in edited else keepers).update(names)
        licensors = {at for version in edited if _has_licence(version) for at in version.holders}
        for version in versions:
            names = list(version.holders.values())
            if version in edited or any(editors[name] > parameters.editors_share * keepers[name] for name in names):
                continue
            independent = sum(work[at] >= enough for at in version.holders)
            is_familiar = known[version] >= parameters.edition_share * len(version.streams.code)
            is_edition = is_familiar and any(keepers[name] >= parameters.keepers for name in names)
            is_library = independent > 1 and _has_licence(version) and licensors.isdisjoint(version.holders)
            if is_edition or is_library or independent >= parameters.keepers:
                yield version


def _counts(versions: Sequence[_Version], base: Tokens, parameters: CodeParameters) -> Iterator[dict[_Version, int]]:
    """Each version's tokens that nobody else has, that it adds to files of its name, and that many others have."""
    columns = TokenColumns.of([*(version.streams.code for version in versions), base])
    counts = np.array([len(version.holders) for version in versions], np.int32)
    counts = np.append(counts, counts.max() + np.int32(parameters.keepers))
    runs = RunIndex(columns, columns.forms, parameters.given_run)
    holders = runs.holders(counts)
    known = runs.covered(holders >= counts.take(columns.submissions) + parameters.keepers)
    # Text that another holds in a file of another name is an addition too, or a copy could hide in a given file.
    names = {name: at for at, name in enumerate(sorted({min(version.holders.values()) for version in versions}))}
    salts = np.array([*(names[min(version.holders.values())] for version in versions), 0], np.int32)
    named = RunIndex(columns, columns.forms ^ salts.take(columns.submissions), parameters.given_run)
    for mask in ~runs.covered(holders > 1), ~known & ~named.covered(named.holders(counts) > 1), known:
        yield dict(zip(versions, np.bincount(columns.submissions[mask], minlength=len(counts)).tolist(), strict=False))


def _versions(plan: ComparisonPlan) -> list[list[_Version | None]]:
    """For each file of each submission; None if it has no code."""
    by_bytes: dict[tuple[bytes, str], _Version] = {}
    by_tokens: dict[bytes, _Version] = {}

    def version(file: TokenizedFile, streams: Streams, at: int) -> _Version | None:
        key = file.digest, file.language
        if key not in by_bytes:
            if not (code := streams.code.file(at)):
                return None
            found = _Version(file, Streams(code, streams.comments.file(at)), _digest(code.ids))
            by_bytes[key] = known = by_tokens.setdefault(_digest(code.forms), found)
            if file.digest < known.file.digest:
                known.file, known.streams = file, found.streams
        return by_bytes[key]

    return [[version(file, one.streams, at) for at, file in enumerate(one.files)] for one in plan.submissions]


def _digest(symbols: Ints) -> bytes:
    return hashlib.sha256(symbols.tobytes()).digest()


def _has_licence(version: _Version) -> bool:
    return bool(_LICENCE.search(version.file.document.text, 0, _HEADER))
