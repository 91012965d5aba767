"""How much of a text lies in passages, counted in the characters that a reader sees."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

import numpy as np

from compdist.analysis.line_map import LineMap
from compdist.analysis.verdict import DIGITS
from compdist.model.submissions import TokenizedFile, TokenizedSubmission
from compdist.model.tokens import Mask
from compdist.model.verdicts import PassageKind, SetAside
from compdist.results.pairs import Coverage, FileMatch, Passage, Span

SetAsideSpans = Sequence[tuple[int, int, SetAside]]  # of one file

_SAME_PASSAGE = 0.8  # a source of whose text this much is already explained adds no finding of its own
_BLANKS = [ord(blank) for blank in "\u00a0\u00ad\u3000"]  # besides ASCII's


class VisibleText:
    """The text of a submission, with its files end to end."""

    def __init__(self, submission: TokenizedSubmission) -> None:
        self.files: Mapping[str, TokenizedFile] = {file.path: file for file in submission.files}
        self.lines = [LineMap(file.path, file.document) for file in submission.files]
        self._bounds = np.cumsum([0, *(len(file.document.reading) for file in submission.files)]).tolist()
        self._starts = dict(zip(self.files, self._bounds, strict=False))

    @cached_property
    def printed(self) -> Mask:
        """For each character: it is neither white space nor markup."""
        text = "".join(file.document.reading for file in self.files.values())
        points = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")
        return (points > ord(" ")) & ~np.isin(points, _BLANKS)

    def covered(self, spans: Iterable[tuple[str, int, int]]) -> Mask:
        mask = np.zeros_like(self.printed)
        for file, start, end in spans:
            mask[self._starts[file] + start : self._starts[file] + end] = True
        return mask & self.printed

    def share(self, covered: Mask) -> float:
        return _share(covered, self.printed)

    def share_of_file(self, path: str, spans: Iterable[Span]) -> float:
        printed = self.printed[self._starts[path] :][: len(self.files[path].document.reading)]
        mask = np.zeros_like(printed)
        for span in spans:
            mask[span.start : span.end] = True
        return _share(mask & printed, printed)


def shares(a: VisibleText, b: VisibleText, passages: Sequence[Passage]) -> tuple[float, float]:
    in_a, in_b = a.covered(_offsets(one.a for one in passages)), b.covered(_offsets(one.b for one in passages))
    return a.share(in_a), b.share(in_b)


def file_matches(a: VisibleText, b: VisibleText, passages: Iterable[Passage]) -> tuple[FileMatch, ...]:
    """The pairs of files that these passages join, the one with the most bits first."""
    by_files: dict[tuple[str, str], list[Passage]] = {}
    for passage in passages:
        by_files.setdefault((passage.a.file, passage.b.file), []).append(passage)
    return tuple(
        FileMatch(
            a=ours,
            b=theirs,
            share_a=a.share_of_file(ours, (one.a for one in found)),
            share_b=b.share_of_file(theirs, (one.b for one in found)),
            identical=a.files[ours].digest == b.files[theirs].digest,
        )
        for (ours, theirs), found in sorted(by_files.items(), key=lambda item: -sum(one.bits for one in item[1]))
    )


def coverage(
    suspect: str, text: VisibleText, sources: Mapping[str, Sequence[Passage]], set_aside: Sequence[SetAsideSpans]
) -> Coverage:
    """`sources` come best first, and a character that several of them explain goes to the first."""
    owners = np.full(len(text.printed), -1)  # for each character, its index in `findings`
    verbatim = np.zeros_like(text.printed)
    findings: list[list[str]] = []
    added = []
    for source, passages in sources.items():
        covered = text.covered(_offsets(one.a for one in passages))
        verbatim |= text.covered(_offsets(one.a for one in passages if one.kind != PassageKind.REWORDED))
        earlier, new = owners[covered & (owners >= 0)], covered & (owners < 0)
        if len(earlier) > _SAME_PASSAGE * np.count_nonzero(covered):
            finding = int(np.bincount(earlier).argmax())
        else:
            finding = len(findings)
            findings.append([])
        findings[finding].append(source)
        owners[new] = finding
        added.append((source, text.share(new)))

    found, free, aside = owners >= 0, owners < 0, {}
    for reason in SetAside:
        spans = zip(text.files, set_aside, strict=True)
        mask = free & text.covered(
            (path, start, end) for path, some in spans for start, end, why in some if why == reason
        )
        aside[reason], free = text.share(mask), free & ~mask
    return Coverage(
        suspect=suspect,
        total=text.share(found),
        sources=tuple(added),
        verbatim=text.share(verbatim),
        reworded=text.share(found & ~verbatim),
        quoted=aside[SetAside.QUOTATION],
        references=aside[SetAside.REFERENCES],
        boilerplate=aside[SetAside.BOILERPLATE],
        findings=tuple(map(tuple, findings)),
    )


def _share(part: Mask, whole: Mask) -> float:
    return round(int(np.count_nonzero(part)) / max(int(np.count_nonzero(whole)), 1), DIGITS)


def _offsets(spans: Iterable[Span]) -> Iterable[tuple[str, int, int]]:
    return ((span.file, span.start, span.end) for span in spans)
