"""What `check`, `scan` and `compare` return. Field names are the JSON's keys."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from compdist.model.inputs import Section, Skipped
from compdist.model.verdicts import PassageKind, Verdict


@dataclass(frozen=True, slots=True)
class Span:
    file: str
    start: int
    end: int
    start_line: int
    end_line: int
    place: str | None = None  # "page 3", "cell 7"


@dataclass(frozen=True, slots=True)
class Passage:
    a: Span
    b: Span
    bits: float
    kind: PassageKind = PassageKind.COPY


@dataclass(frozen=True, slots=True)
class Pair:
    a: str
    b: str
    score: float
    flagged: bool
    verdict: Verdict
    ncd: float
    cdm: float
    fcd: float
    shared: float  # the score under `shared`, whatever ranks the pairs
    bits: float
    chance_bits: float
    share_a: float
    share_b: float
    allowed: bool = False  # on the allow-list: shown, but does not fail the run
    passages: tuple[Passage, ...] = ()


@dataclass(frozen=True, slots=True)
class Entry:
    """A submission as a result lists it."""

    id: str
    files: tuple[str, ...]
    notes: tuple[str, ...] = ()
    sha256: tuple[str, ...] = ()  # of each file's bytes
    languages: tuple[str, ...] = ()  # of each file
    names: tuple[str, ...] = ()  # of its authors, where an export or a roster gives them
    earlier: bool = False  # it came with --against


@dataclass(frozen=True, slots=True)
class Coverage:
    """How much of a suspect lies in the passages of its flagged sources. No token counts twice."""

    suspect: str
    total: float
    sources: tuple[tuple[str, float], ...]


@dataclass(frozen=True, slots=True)
class Text:
    """A file as it is shown."""

    text: str
    language: str
    discounted: tuple[tuple[int, int], ...] = ()  # spans that are no evidence: starter code, quotations
    places: tuple[tuple[int, str], ...] = ()  # where each page or cell starts
    sections: tuple[Section, ...] = ()


@dataclass(frozen=True, slots=True)
class Result:
    command: str
    version: str
    settings: Mapping[str, object]  # those that shape the result, as JSON values
    unit: str  # what was taken to be one submission
    total_pairs: int
    total_flagged: int
    submissions: tuple[Entry, ...]
    pairs: tuple[Pair, ...]
    groups: tuple[tuple[str, ...], ...] = ()
    skipped: tuple[Skipped, ...] = ()
    uncompared: tuple[str, ...] = ()  # ids left with nothing to compare, and those on the roster who handed in nothing
    notices: tuple[str, ...] = ()
    histogram: tuple[int, ...] = ()
    coverage: tuple[Coverage, ...] = ()
    total_allowed: int = 0  # flagged pairs that are on the allow-list
    total_subjects: int = 0  # the submissions of the class, or the suspects
    total_others: int = 0  # those that came with --against; `check` lists only the ones that it compared in full
    texts: Mapping[str, Text] = field(default_factory=dict)  # by path, for the listed pairs; never in the JSON

    @property
    def failed(self) -> bool:
        """A pair is flagged, listed or not, that the allow-list does not excuse."""
        return self.total_flagged > self.total_allowed


@dataclass(frozen=True, slots=True)
class CacheInfo:
    """Sizes are in bytes."""

    path: str
    entries: int
    size: int
    limit: int
    indexes: int
    index_size: int


@dataclass(frozen=True, slots=True)
class IndexInfo:
    documents: int
    added: int  # files that had to be indexed, being new or changed
    skipped: tuple[Skipped, ...]
    size: int  # bytes on disk
