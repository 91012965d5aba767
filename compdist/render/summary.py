"""What a result of `scan`, `check` or `compare` says in words, the same in every format."""

from collections.abc import Sequence

from compdist.model.verdicts import PassageKind, Verdict
from compdist.render.words import count, listed, percent
from compdist.results.pairs import Comparison, Coverage, Pair, Passage, Result, Span

CAVEAT = "A flag is a reason to read the evidence. It does not show who copied, or that anyone did."
_KINDS = {
    PassageKind.COPY: "a close match",
    PassageKind.REWORDED: "the same content in changed words or order",
    PassageKind.QUOTATION: "a marked quotation",
    PassageKind.BIBLIOGRAPHY: "part of the bibliography",
}


def opening(result: Result) -> str:
    """The first line: what was taken to be a submission, and how many there were."""
    subjects, others = result.total_subjects, result.total_others
    pairs = "" if result.settings.dry_run else f", {count(result.total_pairs, 'pair')}"
    if result.settings.dossier:
        among = f"{subjects + others:,} that were compared in {count(result.total_pairs, 'pair')}"
        return f"This dossier concerns {count(len(result.submissions), 'submission')} of the {among}."
    if result.command == Comparison.SCAN:
        earlier = f" and {count(others, 'earlier one')}" if others else ""
        return f"Each {result.unit} is one submission: {count(subjects, 'submission')}{earlier}{pairs}."
    if result.command == Comparison.CHECK:
        return f"Each {result.unit} is one document: {count(subjects, 'suspect')} against {count(others, 'document')}."
    return f"Each path is one submission: {count(subjects, 'submission')}{pairs}."


def headline(result: Result) -> str:
    flagged, threshold = result.total_flagged, result.settings.threshold
    if result.settings.dry_run:
        return "Dry run: nothing was compared."
    if not flagged:
        verdicts = {pair.verdict for pair in result.pairs}
        if verdicts in ({Verdict.TOO_SHORT}, {Verdict.STARTER_ONLY}):
            return f"Nothing stands out: {verdicts.pop()}."
        return "Nothing stands out" + ("." if threshold is None else f": no score reaches {threshold}.")
    noun = "source" if result.command == Comparison.CHECK and result.total_subjects == 1 else "pair"
    sentence = f"{count(flagged, f'{noun} stands', f'{noun}s stand')} out"
    if threshold is not None:
        sentence += f" with a score of {threshold} or more"
    if result.command == Comparison.SCAN and flagged > 1 and not result.settings.dossier:
        sentence += f", in {count(len(result.groups), 'group')}"
    allowed = f"; {count(result.total_allowed, 'is', 'are')} on the allow-list" if result.total_allowed else ""
    return f"{sentence}{allowed}."


def verdict(pair: Pair) -> str:
    return f"{pair.verdict}, allowed" if pair.flagged and pair.allowed else str(pair.verdict)


def why(pair: Pair, a: str | None = None, b: str | None = None) -> str:
    """`a` and `b` are what to call the two sides, if not by their ids."""
    shares = f"{percent(pair.share_a)} of {a or pair.a} and {percent(pair.share_b)} of {b or pair.b} is shared"
    return f"{shares}: {pair.bits:,.0f} bits, where chance gives {pair.chance_bits:,.0f}."


def why_passage(passage: Passage, result: Result) -> str:
    kind = _KINDS[passage.kind]
    if not counts(passage, result):
        return f"Not counted: {kind}."
    a, b = (quoted(span, result) for span in (passage.a, passage.b))
    if passage.kind == PassageKind.COPY and a and b:
        same = a.splitlines() == b.splitlines()
        kind = "identical" if same else "identical but for spacing" if _solid(a) == _solid(b) else kind
    return f"Saves {passage.bits:,.0f} bits: {kind}."


def counts(passage: Passage, result: Result) -> bool:
    return passage.kind in (PassageKind.COPY, PassageKind.REWORDED) or result.settings.count_quotes


def quoted(span: Span, result: Result) -> str:
    return result.texts[span.file].text[span.start : span.end] if span.file in result.texts else ""


def _solid(text: str) -> str:
    return "".join(text.split())


def lines(span: Span) -> str:
    """As in "page 3, lines 40-52"."""
    numbers = (
        f"line {span.start_line}" if span.start_line == span.end_line else f"lines {span.start_line}-{span.end_line}"
    )
    return f"{span.place}, {numbers}" if span.place else numbers


def covered(coverage: Coverage) -> str:
    sources = sum(share > 0 for _, share in coverage.sources)
    return f"{percent(coverage.total)} of it is found in {count(sources, 'source')}" if sources else ""


def shares(result: Result) -> dict[str, dict[str, float]]:
    """By suspect and source."""
    return {one.suspect: dict(one.sources) for one in result.coverage}


def covered_by(coverage: Coverage) -> str:
    """Empty for a lone source, whose share is the total."""
    shares = [f"{percent(share)} by {name}" for name, share in coverage.sources if share > 0]
    return f"Covered, with no text counted twice: {listed(shares)}." if len(shares) > 1 else ""


def uncompared(names: Sequence[str]) -> str:
    """Everyone is named, however many: nobody may drop out unseen."""
    return f"NOT COMPARED ({len(names):,}), with nothing handed in that can be read: {listed(names)}"


def cut(result: Result) -> str:
    """Empty if every pair is listed."""
    if len(result.pairs) >= result.total_pairs or result.settings.dossier:
        return ""
    unlisted = result.total_flagged - sum(pair.flagged for pair in result.pairs)
    flagged = f", which leaves out {unlisted:,} flagged" if unlisted > 0 else ""
    return f"The result lists {len(result.pairs):,} of {count(result.total_pairs, 'pair')}{flagged}; --top 0 lists all."


def legend(result: Result) -> str:
    measure = result.settings.measure
    score = "shared information" if measure == "shared" else f"by {measure}"
    return f"score ({score}): higher is more alike. ncd, cdm, fcd: lower is."


def notes(result: Result) -> dict[str, list[str]]:
    """The ids that each note is about."""
    about: dict[str, list[str]] = {}
    for entry in result.submissions:
        for note in entry.notes:
            # "essay.docx: hidden text" is the same note for every student who has one file.
            about.setdefault(note.remark if len(entry.files) == 1 else note, []).append(entry.id)
    return about


def files(result: Result) -> list[tuple[str, str, str]]:
    """The id, path and language of every file that counts."""
    return [
        (entry.id, path, language)
        for entry in result.submissions
        for path, language in zip(entry.files, entry.languages, strict=False)
    ]
