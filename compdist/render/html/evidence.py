"""The texts and passages that a report carries, as data for its scripts, within a size that can be mailed."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from compdist.model.inputs import PROSE
from compdist.render import summary
from compdist.render.html.syntax import colours
from compdist.render.safe import visible
from compdist.render.sections import measures, strongest_links
from compdist.results.intrinsic import IntrinsicResult
from compdist.results.pairs import FileText, Pair, Result, Span

_MOST_BYTES = 6_000_000  # of texts and passages; with the overview, a report then stays under 10 MB
_MOST_ROWS = 2_000  # a table that still opens and sorts at once


@dataclass(frozen=True, slots=True)
class Shown:
    pairs: Sequence[Pair]  # the rows of the table, in the result's order
    numbers: Mapping[tuple[str, str], int]  # of the rows whose texts are carried
    data: Mapping[str, Any]
    cuts: Sequence[str]


class _Files:
    """The files that are carried so far."""

    def __init__(self, texts: Mapping[str, FileText], limit: float) -> None:
        self._texts, self.room = texts, limit
        self.index: dict[str, int] = {}
        self.records: list[dict[str, Any]] = []

    def add(self, paths: Iterable[str]) -> bool:
        """All or none. The first are always taken, however large."""
        new = {path: self._texts[path] for path in paths if path in self._texts and path not in self.index}
        if self.records and sum(len(text.text) for text in new.values()) > self.room:
            return False
        for path, text in new.items():
            self.index[path] = len(self.records)
            self.records.append(
                self.charge(
                    {
                        "path": visible(path),
                        "text": text.text,
                        "prose": text.language == PROSE,
                        "colours": colours(os.path.basename(path), text),
                        "grey": text.discounted,
                        "places": text.places,
                    }
                )
            )
        return True

    def charge(self, record: dict[str, Any]) -> dict[str, Any]:
        written = json.dumps(record, ensure_ascii=False, separators=(",", ":"))
        self.room -= len(written.encode(errors="replace")) + len("u003c") * written.count("<")
        return record


def of_pairs(result: Result) -> Shown:
    """When not all fit, each flagged submission's strongest link goes first, so that no finding is left out."""
    whole = result.settings.dossier
    links = set(map(id, strongest_links([pair for pair in result.pairs if pair.flagged])))
    urgent = sorted(enumerate(result.pairs), key=lambda row: (id(row[1]) not in links, not row[1].flagged))
    urgent = urgent if whole else urgent[:_MOST_ROWS]
    rows = [pair for _, pair in sorted(urgent, key=lambda row: row[0])]
    number_of = {id(pair): number for number, pair in enumerate(rows, 1)}

    files = _Files(result.texts, float("inf") if whole else _MOST_BYTES)
    paths = {entry.id: entry.files for entry in result.submissions}
    pairs: dict[int, dict[str, Any]] = {}
    for _, pair in urgent:
        if files.add((*paths[pair.a], *paths[pair.b])):
            pairs[number_of[id(pair)]] = files.charge(_pair(result, pair, paths, files.index))

    cuts = []
    if len(rows) < len(result.pairs):
        cuts.append(f"To stay quick, this table holds {len(rows):,} of the {len(result.pairs):,} listed pairs.")
    if len(pairs) < len(rows):
        cuts.append(f"To stay small, this report holds the texts of {len(pairs):,} of the table's {len(rows):,} pairs.")
    if cuts:
        cuts.append(
            "For any other, save the result with --json and run: compdist report RESULT.json --pair A B --html FILE"
        )
    numbers = {(pair.a, pair.b): number for number, pair in enumerate(rows, 1) if number in pairs}
    return Shown(rows, numbers, {"files": files.records, "pairs": pairs}, cuts)


def _pair(result: Result, pair: Pair, paths: Mapping[str, Sequence[str]], index: Mapping[str, int]) -> dict[str, Any]:
    def side(name: str) -> dict[str, Any]:
        missing = [visible(path) for path in paths[name] if path not in index]
        return {
            "id": visible(name),
            "files": [index[path] for path in paths[name] if path in index],
            "missing": missing,
        }

    def span(one: Span) -> tuple[int | None, int, int, str]:
        return index.get(one.file), one.start, one.end, visible(f"{os.path.basename(one.file)}, {summary.lines(one)}")

    return {
        "a": side(pair.a),
        "b": side(pair.b),
        "flagged": pair.flagged,
        "verdict": summary.verdict(pair),
        "why": summary.why(pair, "{a}", "{b}"),
        "measures": {name: f"{getattr(pair, name):.2f}" for name in measures(result)},
        "passages": [
            {
                "a": span(one.a),
                "b": span(one.b),
                "why": summary.why_passage(one, result),
                "counts": summary.counts(one, result),
            }
            for one in pair.passages
        ],
    }


def of_profiles(result: IntrinsicResult) -> dict[str, Any]:
    """Flagged documents come first, also when there is no room for every text."""
    files = _Files(result.texts, _MOST_BYTES)
    for profile in sorted(result.documents, key=lambda profile: not profile.flagged):
        files.add([profile.file])
    documents = [
        {"file": files.index.get(profile.file), "leads": [(lead.start, lead.end) for lead in profile.passages]}
        for profile in result.documents
    ]
    return {"files": files.records, "documents": documents}
